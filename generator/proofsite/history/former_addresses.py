"""The old addresses that `renamed` alone tells of, for a site that has no earlier report."""

from collections.abc import Iterable, Iterator
from itertools import product

from msgspec.structs import replace

from proofsite.history.matching import Renames
from proofsite.model import addresses
from proofsite.model.grouping import grouped
from proofsite.model.published import LostGroup, Published, PublishedItem


def pages_before_renames(report: Published) -> Iterator[tuple[PublishedItem, str]]:
    """Yield each renamed item with the page of an old id."""
    if not report.renamed:
        return
    renames = Renames(report)
    for rename in report.renamed:
        if item := renames.target(rename.source, rename.group, rename.old):
            folder = addresses.folder_of(addresses.group_page(item.source, rename.group or item.group))
            yield item, f"{folder}/{addresses.slug(rename.old)}.md"


def pages_before_moves(report: Published, groups: Iterable[LostGroup]) -> Iterator[tuple[PublishedItem, str]]:
    """Yield each item of a renamed source or group with its page under an old address of its group."""
    folders = grouped(groups, lambda group: (group.source, group.name.casefold()))
    for item in report.items if folders else ():
        for group in folders.get(item.identity[:2], ()):
            yield item, f"{addresses.folder_of(group.page)}/{addresses.item_page_of(item.url).rpartition('/')[2]}"


def groups_before_moves(report: Published, groups: Iterable[LostGroup]) -> Iterator[LostGroup]:
    """Yield some sources and groups at every address that its old names gave it."""
    of_sources = grouped([move for move in report.moves if not move.group], lambda move: move.to)
    of_groups = grouped([move for move in report.moves if move.group], lambda move: (move.source, move.to.casefold()))
    for group in groups:
        sources = [move.source for move in of_sources.get(group.source, ())]
        names = [move.group for move in of_groups.get((group.source, group.name.casefold()), ())]
        for source, name in product([group.source, *sources], [group.name, *names]):
            if (page := replace(group, source=source, name=name).page_by_name) != group.page:
                yield replace(group, page=page)
