"""The pages about the whole report: overview, findings, trace, changes, and the two that scripts fill."""

from collections.abc import Iterator
from typing import NamedTuple

from proofsite.kinds.view import Variables
from proofsite.model import addresses
from proofsite.model.findings import Finding
from proofsite.model.grouping import grouped
from proofsite.model.report import Group
from proofsite.model.verdicts import MEANINGS
from proofsite.pages import timeline
from proofsite.pages.links import Links
from proofsite.pages.page import Page
from proofsite.pages.renderer import Renderer
from proofsite.pages.trace_page import trace_page
from proofsite.rules.catalog import rules_of

MOST_FINDINGS = 200
MOST_ON_OVERVIEW = 8
MOST_WEAK_GROUPS = 5
DETAILED_RUNS = 30
MOST_CHANGES = 100


class RuleFindings(NamedTuple):
    """What one rule found."""

    name: str
    severity: str
    summary: str
    findings: list[Finding]
    waived: int
    # Whether the explorer can list them: it knows items only.
    about_items: bool


def summary_pages(renderer: Renderer) -> Iterator[Page]:
    """Yield the pages that are about no one source."""
    yield overview(renderer, addresses.OVERVIEW)
    if not renderer.merges:
        yield Page(addresses.FINDINGS, "Findings", "pages/findings.md", _findings)
    if renderer.site:
        if renderer.report.claims:
            yield trace_page()
        yield Page(addresses.EXPLORER, "Explorer", "pages/explorer.md", _scripted)
        yield Page(addresses.CHANGES, "Changes", "pages/changes.md", _changes)
        yield Page(addresses.GO, "Find an id", "pages/go.md", _scripted)


def overview(renderer: Renderer, path: str) -> Page:
    """Return the overview, to stand at some path. A site with no home page has it there too."""
    return Page(path, renderer.report.title, "pages/overview.md", _overview)


def _overview(links: Links) -> Variables:
    renderer, report = links.renderer, links.renderer.report
    last_run = len(renderer.history.runs) - 1 if renderer.site else 0
    counted = [source for source in report.sources if renderer.has_totals(source)]
    return {
        "views": list(renderer.views.values()),
        "failed": [item for source in counted for item in source.items if item.verdict == "failed"],
        "breaks": report.breaks,
        "rules": _by_rule(renderer),
        "weakest": _weakest_groups([group for source in counted for group in source.groups]),
        "has_past": last_run > 0,
        "span": renderer.span(last_run) if renderer.site else None,
        "steps": timeline.steps_by_run(renderer, last_run).get(last_run, []),
        "meanings": MEANINGS,
        "most": MOST_ON_OVERVIEW,
        "overview_page": addresses.OVERVIEW,
        "findings_page": addresses.FINDINGS,
        "has_trace": bool(report.claims),
        "trace_page": addresses.TRACE,
        "changes_page": addresses.CHANGES,
        "releases": renderer.site.releases if renderer.site else None,
        "release_list": addresses.RELEASE_LIST,
    }


def _weakest_groups(groups: list[Group]) -> list[Group]:
    """Return the groups with the most failures, and then those with the smallest share verified."""

    def strength(group: Group) -> tuple[int, float, int]:
        tally = group.tally
        return -tally.failed, tally.verified / tally.counted, -tally.counted

    unfinished = [group for group in groups if group.tally.verified < group.tally.counted]
    return sorted(unfinished, key=strength)[:MOST_WEAK_GROUPS]


def _by_rule(renderer: Renderer) -> list[RuleFindings]:
    report = renderer.report
    summaries = {rule.name: rule.summary for rule in rules_of(renderer.project.config)}
    rules = []
    for name, findings in grouped(renderer.stated_findings, lambda finding: finding.rule).items():
        waived = sum(finding.waived for finding in findings)
        about_items = all(finding.key in report.by_key for finding in findings)
        rules.append(RuleFindings(name, findings[0].severity, summaries[name], findings, waived, about_items))
    return rules


def _findings(links: Links) -> Variables:
    return {"crumbs": links.crumbs(), "rules": _by_rule(links.renderer), "most": MOST_FINDINGS}


def _changes(links: Links) -> Variables:
    history = links.renderer.history
    newest_first = list(reversed(list(enumerate(history.runs))))
    recent = newest_first[:DETAILED_RUNS]
    steps = timeline.steps_by_run(links.renderer, len(history.runs) - DETAILED_RUNS)
    return {
        "crumbs": links.crumbs(),
        "recent": [(number, links.renderer.span(number), steps.get(number, [])) for number, _ in recent],
        "earlier": [run for _, run in newest_first[DETAILED_RUNS:]],
        "late": history.late_runs,
        "most": MOST_CHANGES,
    }


def _scripted(links: Links) -> Variables:
    return {"crumbs": links.crumbs(), "sources": links.renderer.report.sources, "report_json": addresses.REPORT_JSON}
