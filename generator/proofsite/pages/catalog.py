"""Every page of a report."""

from collections.abc import Iterator

from proofsite.model.reading_order import neighbours_in
from proofsite.pages.group_page import group_pages
from proofsite.pages.item_page import item_page
from proofsite.pages.page import Page
from proofsite.pages.renderer import Renderer
from proofsite.pages.source_page import source_pages
from proofsite.pages.summary_pages import summary_pages


def pages_of(renderer: Renderer) -> Iterator[Page]:
    """Yield the summary pages, and then those of each source, its groups and its items."""
    yield from summary_pages(renderer)
    for view in renderer.views.values():
        if view.source.presence == "present" or renderer.site:
            yield from source_pages(renderer, view)
        items_around = neighbours_in(view.order.all_items)
        for group, groups_around in zip(view.order.groups, neighbours_in(view.order.groups), strict=True):
            yield from group_pages(renderer, view, group, groups_around)
            for item in view.order.items(group):
                yield item_page(view, group, item, next(items_around))
