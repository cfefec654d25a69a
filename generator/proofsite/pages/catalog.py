"""Every page of a report."""

from collections.abc import Iterator

from proofsite.model.reading_order import with_neighbours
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
        for group, groups_around in with_neighbours(view.order.groups):
            yield from group_pages(renderer, view, group, groups_around)
            for item, items_around in with_neighbours(view.order.items(group)):
                yield item_page(view, group, item, items_around)
