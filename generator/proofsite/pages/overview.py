"""The overview: what is broken, what got worse, and how each source stands."""

from collections.abc import Sequence

from proofsite.kinds.view import Variables
from proofsite.model import addresses
from proofsite.model.report import Group, Source
from proofsite.model.verdicts import MEANINGS
from proofsite.pages import timeline
from proofsite.pages.failures import failures_of, most_telling, other_errors
from proofsite.pages.links import Links
from proofsite.pages.page import Page
from proofsite.pages.renderer import Renderer
from proofsite.pages.rule_findings import findings_by_rule
from proofsite.pages.setbacks import setbacks_of
from proofsite.pages.trend import trend_of

# So few fit on a phone's first screen, above the sources.
MOST_AT_TOP = 3
MOST_IN_TABLE = 25
MOST_LISTED = 8
MOST_WEAK_GROUPS = 5


def overview(renderer: Renderer, path: str) -> Page:
    """Return the overview, to stand at some path. A site with no home page has it there too."""
    return Page(path, renderer.report.title, "pages/overview.md", _context)


def _context(links: Links) -> Variables:
    renderer, report = links.renderer, links.renderer.report
    counted = [source for source in report.sources if renderer.has_totals(source)]
    return {
        "views": list(renderer.views.values()),
        "failures": failures_of(renderer),
        "breaks": report.breaks,
        "rules": findings_by_rule(renderer),
        "weakest": _weakest_groups([group for source in counted for group in source.groups]),
        "meanings": MEANINGS,
        "most": MOST_LISTED,
        "most_in_table": MOST_IN_TABLE,
        "overview_page": addresses.OVERVIEW,
        "findings_page": addresses.FINDINGS,
        **(_site_context(renderer) if renderer.site else {}),
    }


def _site_context(renderer: Renderer) -> Variables:
    assert renderer.site
    report = renderer.report
    last_run = len(renderer.history.runs) - 1
    return {
        "errors": other_errors(renderer),
        "not_run": [source for source in report.sources if source.presence != "present"],
        "is_all_verified": _is_all_verified(report.sources),
        "on_word": sum(claim.ruling.basis == "word" for claim in report.claims.values()),
        "setbacks": setbacks_of(renderer),
        "trends": {source.name: trend_of(renderer, source.name) for source in report.sources},
        "most_telling": most_telling,
        "most_at_top": MOST_AT_TOP,
        "has_past": last_run > 0,
        "span": renderer.span(last_run),
        "steps": timeline.steps_by_run(renderer, last_run).get(last_run, []),
        "has_trace": bool(report.claims),
        "trace_page": addresses.TRACE,
        "changes_page": addresses.CHANGES,
        "releases": renderer.site.releases,
        "release_list": addresses.RELEASE_LIST,
    }


def _is_all_verified(sources: Sequence[Source]) -> bool:
    """Tell whether every source has something to count in this run, and all of that is verified."""
    for source in sources:
        if source.presence != "present" or not 0 < source.tally.verified == source.tally.counted:
            return False
    return bool(sources)


def _weakest_groups(groups: list[Group]) -> list[Group]:
    """Return the groups with the most failures, and then those with the smallest share verified."""

    def strength(group: Group) -> tuple[int, float, int]:
        tally = group.tally
        return -tally.failed, tally.verified / tally.counted, -tally.counted

    unfinished = [group for group in groups if group.tally.verified < group.tally.counted]
    return sorted(unfinished, key=strength)[:MOST_WEAK_GROUPS]
