"""Every page of a report."""

from collections.abc import Iterator

from proofsite.pages.group_page import group_pages
from proofsite.pages.item_page import item_page
from proofsite.pages.page import Page
from proofsite.pages.renderer import Edition
from proofsite.pages.source_page import source_pages
from proofsite.pages.summary_pages import summary_pages


def pages_of(edition: Edition) -> Iterator[Page]:
    yield from summary_pages(edition)
    for source in edition.report.sources:
        if source.presence == "present" or edition.site:
            yield from source_pages(edition, source)
        for group in source.groups:
            yield from group_pages(edition, source, group)
            yield from (item_page(source, group, item) for item in group.items)
