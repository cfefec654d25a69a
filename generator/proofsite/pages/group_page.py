"""The page of a domain, a subsystem or any other group."""

from collections.abc import Callable, Iterator
from functools import cache, partial

from proofsite.kinds.view import Variables, View
from proofsite.model import addresses
from proofsite.model.reading_order import Neighbours
from proofsite.model.report import Group, JudgedItem
from proofsite.pages.links import Links
from proofsite.pages.page import Page, Part, split
from proofsite.pages.renderer import Renderer


def group_pages(renderer: Renderer, view: View, group: Group, neighbours: Neighbours) -> Iterator[Page]:
    """Yield the pages that list a group's items, and one for each address that several of its ids would share."""
    order = renderer.order_of(view.source) if renderer.merges else view.order
    whole = partial(_of_whole_group, view, group)
    parts = list(split(renderer, group.page, order.items(group), view.items_per_page))
    # It looks at every item of the group, so the parts of a large one share it.
    context = partial(_context, view, group, neighbours, cache(whole) if len(parts) > 1 else whole)
    for part in parts:
        yield Page(part.path, group.label, view.group_template, partial(context, part))
    for path, ids in group.clashes.items():
        yield Page(path, " or ".join(ids), "pages/clash.md", partial(_clash, view, group, ids))


def _context(
    view: View,
    group: Group,
    neighbours: Neighbours,
    of_whole_group: Callable[[], Variables],
    part: Part[JudgedItem],
    links: Links,
) -> Variables:
    source = view.source
    return {
        "view": view,
        "source": source,
        "group": group,
        "part": part,
        "totals": links.renderer.has_totals(source),
        "crumbs": links.crumbs((source.label, source.page)),
        "stepper": links.stepper(view.group_noun, neighbours),
        "badge": addresses.badge_of(group.page),
        "has_titles": any(item.title for item in part.entries),
        "findings": links.renderer.findings_about(group),
        "files": links.renderer.pieces.get(("files of", group.page), lambda: links.files(_files_of(group), source)),
        **of_whole_group(),
    }


def _of_whole_group(view: View, group: Group) -> Variables:
    return {
        "figures": view.figures(group),
        "failed": [item for item in view.order.items(group) if item.verdict == "failed"],
        **view.group_context(group),
    }


def _files_of(group: Group) -> list[str]:
    if group.facts:
        return [group.facts.place.file]
    return sorted({item.place.file for item in group.items})


def _clash(view: View, group: Group, ids: list[str], links: Links) -> Variables:
    source = view.source
    return {
        "crumbs": links.crumbs((source.label, source.page), (group.label, group.page)),
        "items": [view.report.by_key[source.name, group.name, name] for name in ids],
    }
