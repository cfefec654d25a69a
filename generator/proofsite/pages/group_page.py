"""The page of a domain, a subsystem or any other group."""

from collections.abc import Iterator
from functools import partial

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
    for part in split(renderer, group.page, order.items(group), view.items_per_page):
        yield Page(part.path, group.label, view.group_template, partial(_context, view, group, neighbours, part))
    for path, ids in group.clashes.items():
        yield Page(path, " or ".join(ids), "pages/clash.md", partial(_clash, view, group, ids))


def _context(view: View, group: Group, neighbours: Neighbours, part: Part[JudgedItem], links: Links) -> Variables:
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
        "figures": view.figures(group),
        "failed": [item for item in view.order.items(group) if item.verdict == "failed"],
        "has_titles": any(item.title for item in part.entries),
        "findings": links.renderer.findings_about(group),
        "files": links.files(_files_of(group), source),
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
