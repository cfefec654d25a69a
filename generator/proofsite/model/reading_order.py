"""The order in which pages list groups and ids, and step through them: as people count, so 12.1.2 before 12.1.10."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple, TypeVar

from proofsite.model.addresses import natural_order
from proofsite.model.report import Group, JudgedItem, Source

Entry = TypeVar("Entry", bound=Group | JudgedItem)


class Neighbours(NamedTuple):
    """What stands before and after an entry of a list."""

    before: Group | JudgedItem | None
    after: Group | JudgedItem | None


class ReadingOrder:
    """Orders the groups and items of one source."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._items: dict[str, Sequence[JudgedItem]] = {}

    @cached_property
    def groups(self) -> Sequence[Group]:
        """The source's groups."""
        return self._ordered(self._source.groups)

    def items(self, group: Group) -> Sequence[JudgedItem]:
        """Return a group's items."""
        if group.name not in self._items:
            self._items[group.name] = self._ordered(group.items)
        return self._items[group.name]

    @cached_property
    def all_items(self) -> list[JudgedItem]:
        """The source's items, group by group."""
        return [item for group in self.groups for item in self.items(group)]

    @property
    def items_across_groups(self) -> Sequence[JudgedItem]:
        """The source's items in one list, in which their groups may take turns."""
        return self._ordered(self._source.items)

    def _ordered(self, entries: Sequence[Entry]) -> Sequence[Entry]:
        """Sort some entries by name, unless an author chose their order. A program's sort by letter is no choice."""
        if self._source.keeps_order and not _is_sorted_by_letter([name_of(entry) for entry in entries]):
            return entries
        return sorted(entries, key=lambda entry: natural_order(name_of(entry)))


def name_of(entry: Group | JudgedItem) -> str:
    """Return a group's name, or an item's id."""
    return entry.name if isinstance(entry, Group) else entry.id


def neighbours_in(entries: Sequence[Group | JudgedItem]) -> Iterator[Neighbours]:
    """Yield the neighbours of each entry of a list."""
    padded = [None, *entries, None]
    for before, after in zip(padded, padded[2:], strict=False):
        yield Neighbours(before, after)


def _is_sorted_by_letter(names: list[str]) -> bool:
    return all(first <= second for first, second in pairwise(names))
