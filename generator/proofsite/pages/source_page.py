"""The page of one source."""

from collections.abc import Iterator
from functools import partial

from proofsite.kinds.view import Variables, View
from proofsite.model import addresses
from proofsite.model.report import Group, Source
from proofsite.pages import trend
from proofsite.pages.id_map import id_map
from proofsite.pages.links import Links
from proofsite.pages.page import Page, Part, split
from proofsite.pages.renderer import Renderer

GROUPS_PER_PAGE = 200
MOST_LISTED = 100


def source_pages(renderer: Renderer, view: View) -> Iterator[Page]:
    """Yield the pages that list a source's groups, or the one that says it has no results in this run."""
    source = view.source
    if source.presence == "absent":
        yield Page(source.page, source.label, "pages/absent.md", partial(_absent, source))
        return
    groups = renderer.order_of(source).groups() if renderer.merges else view.order.groups
    for part in split(renderer, source.page, groups, GROUPS_PER_PAGE):
        yield Page(part.path, source.label, view.source_template, partial(_context, view, part))


def _context(view: View, part: Part[Group], links: Links) -> Variables:
    source = view.source
    return {
        "view": view,
        "source": source,
        "part": part,
        "totals": links.renderer.has_totals(source),
        "crumbs": links.crumbs(),
        "figures": view.figures(),
        "rows": [(group, view.figures(group)) for group in part.entries],
        "trend": trend.trend_of(links.renderer, source.name),
        "environment_trends": trend.trends_by_environment(links.renderer, source) if part.number == 1 else {},
        "id_map": id_map(view.order, links) if links.site and part.number == 1 else None,
        "badge": addresses.badge_of(source.page),
        "files": links.files(source.files, source),
        "most": MOST_LISTED,
        **view.source_context(),
    }


def _absent(source: Source, links: Links) -> Variables:
    history = links.renderer.history
    whole, seen = None, None
    groups = []
    for group in history.lost_groups:
        if group.source != source.name or group.away.removed is not None:
            continue
        if group.name:
            groups.append(group)
        else:
            whole, seen = group, history.runs[group.away.seen]
    return {
        "crumbs": links.crumbs(),
        "whole": whole,
        "seen": seen,
        "groups": groups,
        "trend": trend.trend_of(links.renderer, source.name),
    }
