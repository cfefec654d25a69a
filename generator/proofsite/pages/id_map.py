"""A source's map: a small cell for each id, in a block for each group."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from markupsafe import Markup

from proofsite.model.reading_order import ReadingOrder
from proofsite.model.report import Group, JudgedItem
from proofsite.model.verdicts import RANK
from proofsite.pages import escaping
from proofsite.pages.links import Links

MOST_CELLS = 2000
MOST_BLOCKS = 200


class Block(NamedTuple):
    """The cells of one group or, where there is one or too many to name, of the whole source."""

    group: Group | None
    cells: Markup


class IdMap(NamedTuple):
    """The map of one source."""

    blocks: list[Block]
    ids_per_cell: int


def id_map(order: ReadingOrder, links: Links) -> IdMap:
    """Return the map of all of a source's ids. In a large one, a cell stands for a run of them."""
    size = math.ceil(len(order.all_items) / MOST_CELLS) or 1
    if not 1 < len(order.groups) <= MOST_BLOCKS:
        return IdMap([Block(None, _cells(order.all_items, size, links))], size)
    groups = [group for group in order.groups if group.items]
    return IdMap([Block(group, _cells(order.items(group), size, links)) for group in groups], size)


def _cells(items: Sequence[JudgedItem], size: int, links: Links) -> Markup:
    return Markup("".join(_cell(items[start : start + size], links) for start in range(0, len(items), size)))


def _cell(items: Sequence[JudgedItem], links: Links) -> str:
    """Return a cell that shows, and opens, the worst of some items. Keyboards reach them all through their group."""
    worst = min(items, key=lambda item: RANK[item.verdict])
    label = f"{worst.id}: {worst.verdict}"
    if len(items) > 1:
        label += f", the worst of {len(items)} from {items[0].id} on"
    title = escaping.attribute(label)
    return f'<a class="ps-{worst.verdict}" href="{links.url(worst.page)}" title="{title}" tabindex="-1"></a>'
