"""The pages about the whole report: overview, findings, trace, changes, and the two that scripts fill."""

from collections.abc import Iterator

from proofsite.kinds.view import Variables
from proofsite.model import addresses
from proofsite.pages import timeline
from proofsite.pages.links import Links
from proofsite.pages.overview import overview
from proofsite.pages.page import Page
from proofsite.pages.renderer import Renderer
from proofsite.pages.rule_findings import findings_by_rule
from proofsite.pages.trace_page import trace_page

MOST_FINDINGS = 200
DETAILED_RUNS = 30
MOST_CHANGES = 100
MOST_UNFOLDED = 8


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


def _findings(links: Links) -> Variables:
    return {
        "crumbs": links.crumbs(),
        "rules": findings_by_rule(links.renderer),
        "most": MOST_FINDINGS,
    }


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
        "most_unfolded": MOST_UNFOLDED,
    }


def _scripted(links: Links) -> Variables:
    return {"crumbs": links.crumbs(), "sources": links.renderer.report.sources, "report_json": addresses.REPORT_JSON}
