"""The pages about the whole report: overview, findings, changes, and the two that scripts fill."""

from collections.abc import Iterator
from typing import NamedTuple

from proofsite.model import addresses
from proofsite.model.report import Finding
from proofsite.model.verdicts import MEANINGS
from proofsite.pages import timeline
from proofsite.pages.figures import Figures, status_line
from proofsite.pages.page import Context, Page
from proofsite.pages.renderer import Edition, grouped
from proofsite.pages.widgets import Pen
from proofsite.rules.catalog import rules_of

MOST_FINDINGS = 200
MOST_ON_OVERVIEW = 8
DETAILED_RUNS = 30
MOST_CHANGES = 100


class RuleFindings(NamedTuple):
    name: str
    severity: str
    summary: str
    findings: list[Finding]
    waived: int
    # Whether the explorer can list them: it knows items only.
    about_items: bool


def summary_pages(edition: Edition) -> Iterator[Page]:
    yield overview(edition, addresses.OVERVIEW)
    yield Page(addresses.FINDINGS, "Findings", "pages/findings.md", _findings)
    if edition.site:
        yield Page(addresses.EXPLORER, "Explorer", "pages/explorer.md", _tool)
        yield Page(addresses.CHANGES, "Changes", "pages/changes.md", _changes)
        yield Page(addresses.GO, "Find an id", "pages/go.md", _tool)


def overview(edition: Edition, path: str) -> Page:
    return Page(path, edition.report.title, "pages/overview.md", _overview)


def _overview(pen: Pen) -> Context:
    edition, report = pen.edition, pen.edition.report
    groups = [
        group for source in report.sources for group in source.groups if group.tally.verified < group.tally.counted
    ]
    groups.sort(
        key=lambda group: (-group.tally.failed, group.tally.verified / group.tally.counted, -group.tally.counted)
    )
    last_run = len(edition.site.history.runs) - 1 if edition.site else 0
    return {
        "sources": [(source, Figures.of(source), status_line(source)) for source in report.sources],
        "failed": [item for item in report.items if item.verdict == "failed"],
        "rules": _by_rule(edition),
        "weakest": groups[:5],
        "has_past": last_run > 0,
        "moments": timeline.moments_by_run(edition, last_run).get(last_run, []),
        "meanings": MEANINGS,
        "most": MOST_ON_OVERVIEW,
        "findings_page": addresses.FINDINGS,
        "changes_page": addresses.CHANGES,
    }


def _by_rule(edition: Edition) -> list[RuleFindings]:
    summaries = {rule.name: rule.summary for rule in rules_of(edition.project.config)}
    return [
        RuleFindings(
            name,
            findings[0].severity,
            summaries[name],
            findings,
            sum(finding.waiver is not None and finding.waived for finding in findings),
            all(finding.key in edition.report.by_key for finding in findings),
        )
        for name, findings in grouped((finding.rule, finding) for finding in edition.report.findings).items()
    ]


def _findings(pen: Pen) -> Context:
    return {"crumbs": pen.crumbs(), "rules": _by_rule(pen.edition), "most": MOST_FINDINGS}


def _changes(pen: Pen) -> Context:
    assert pen.edition.site
    runs = list(enumerate(pen.edition.site.history.runs))[::-1]
    moments = timeline.moments_by_run(pen.edition, len(runs) - DETAILED_RUNS)
    return {
        "crumbs": pen.crumbs(),
        "recent": [(number, run, moments.get(number, [])) for number, run in runs[:DETAILED_RUNS]],
        "earlier": [run for _, run in runs[DETAILED_RUNS:]],
        "late": pen.edition.site.history.late_runs,
        "most": MOST_CHANGES,
    }


def _tool(pen: Pen) -> Context:
    return {"crumbs": pen.crumbs(), "sources": pen.edition.report.sources, "report_json": addresses.REPORT_JSON}
