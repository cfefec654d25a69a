"""The page of one source."""

from collections.abc import Iterator
from functools import partial

from proofsite.model import addresses
from proofsite.model.report import Group, Source
from proofsite.model.verdicts import RANK
from proofsite.pages import plan_map, timeline, trend
from proofsite.pages.figures import GROUP_NOUNS, Figures, status_line
from proofsite.pages.page import Context, Page, Part, split
from proofsite.pages.renderer import Edition
from proofsite.pages.widgets import Pen

GROUPS_PER_PAGE = 200
MOST_MATRIX_ROWS = 120
MOST_LISTED = 100


def source_pages(edition: Edition, source: Source) -> Iterator[Page]:
    if source.presence == "absent":
        yield Page(source.page, source.name, "pages/absent.md", partial(_absent, source))
        return
    template = {"plan": "pages/plan.md", "validation": "pages/validation.md"}.get(source.kind, "pages/source.md")
    for path, part in split(edition, source.page, source.groups, GROUPS_PER_PAGE):
        yield Page(path, source.name, template, partial(_context, source, part))


def _context(source: Source, part: Part[Group], pen: Pen) -> Context:
    context: Context = {
        "source": source,
        "part": part,
        "crumbs": pen.crumbs(),
        "figures": Figures.of(source),
        "status_line": status_line(source),
        "group_noun": GROUP_NOUNS[source.kind] if source.native else "group",
        "rows": [(group, Figures.of(source, group)) for group in part.entries],
        "trend": trend.trend_of(pen.edition, source.name),
        "badge": addresses.badge_of(source.page),
        "files": pen.files(source.files, source.name),
        "most": MOST_LISTED,
    }
    if source.kind == "plan":
        context["waves"] = plan_map.waves(pen.edition, source) if pen.site and part.number == 1 else []
        context["unmapped"] = max(0, len(source.groups) - plan_map.MOST_CARDS)
        context["dark"] = [group for group in source.groups if group.system and group.system.dark]
        context["cancelled"] = [item for item in source.items if item.verdict == "excluded"]
    if source.kind == "validation":
        context["matrix"] = sorted(source.items, key=lambda item: RANK[item.verdict])[:MOST_MATRIX_ROWS]
    return context


def _absent(source: Source, pen: Pen) -> Context:
    history = pen.edition.site.history if pen.edition.site else None
    lost = (
        [each for each in history.lost_groups if each.source == source.name and each.away.removed is None]
        if history
        else []
    )
    whole = next((each for each in lost if not each.name), None)
    return {
        "crumbs": pen.crumbs(),
        "whole": whole,
        "seen": timeline.when(pen.edition, whole.away.seen) if whole else None,
        "groups": [each for each in lost if each.name],
        "trend": trend.trend_of(pen.edition, source.name),
    }
