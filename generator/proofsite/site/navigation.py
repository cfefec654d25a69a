"""The report's section of the nav. It holds no group or id, since Material's cost is quadratic in the nav."""

from collections.abc import Iterator
from itertools import pairwise

from mkdocs.structure import StructureItem
from mkdocs.structure.nav import Navigation, Section
from mkdocs.structure.pages import Page

MOST_SOURCES = 20


def add_report(nav: Navigation, pages: list[Page]) -> Section | None:
    """Put the report's pages in the nav, and return the section that they are in. `pages` starts with the overview.

    A nav that lists only the overview gets the whole section in that place. One that lists more is left as it is.
    """
    overview = pages[0]
    files_in_nav = {page.file for page in nav.pages}
    listed = [page for page in pages if page.file in files_in_nav]
    if listed not in ([], [overview]):
        return listed[0].parent
    section = Section("Report", list[StructureItem](pages))
    section.parent = overview.parent
    siblings = overview.parent.children if overview.parent else nav.items
    if listed:
        # The name that the nav gives the overview goes to the section, and the page falls back on its own.
        section.title = vars(overview).pop("title", None) or section.title
        siblings[siblings.index(overview)] = section
    else:
        siblings.append(section)
    for page in pages:
        page.parent = section
    nav.pages = list(_pages_in(nav.items))
    for earlier, later in pairwise(nav.pages):
        earlier.next_page = later
        later.previous_page = earlier
    return section


def _pages_in(items: list[StructureItem]) -> Iterator[Page]:
    for item in items:
        if isinstance(item, Page):
            yield item
        # A plugin may make one item both.
        if isinstance(item, Section):
            yield from _pages_in(item.children)
