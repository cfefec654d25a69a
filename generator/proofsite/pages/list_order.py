"""The order of lists that must merge. Entries that are apart in the data must be apart on the page, and stay put."""

from collections.abc import Sequence
from functools import cached_property

from proofsite.config.project import Project
from proofsite.model.addresses import natural_order
from proofsite.model.report import Group, JudgedItem, Source


class ListOrder:
    """Orders the groups and items of one source."""

    def __init__(self, project: Project, source: Source) -> None:
        self._options = project.config.sources.get(source.name)
        self._source = source

    def groups(self) -> Sequence[Group]:
        """Return the source's groups."""
        groups = self._source.groups
        if self._source.has_tests:
            return sorted(groups, key=lambda group: min(map(_place_of, group.items)))
        if self._is_joined:
            return sorted(groups, key=lambda group: natural_order(group.name))
        return sorted(groups, key=lambda group: group.position)

    def items(self, group: Group) -> Sequence[JudgedItem]:
        """Return a group's items."""
        if self._source.has_tests:
            return sorted(group.items, key=_place_of)
        if self._is_joined:
            return sorted(group.items, key=lambda item: natural_order(item.id))
        return group.items

    @cached_property
    def _is_joined(self) -> bool:
        """Whether items are put together from several files, so that one would move as it gains a row in another."""
        if self._options and self._options.all_paths != self._options.path:
            return True
        return any(len({result.place.file for result in item.results}) > 1 for item in self._source.items)


def _place_of(item: JudgedItem) -> tuple[str, int, tuple[str, str]]:
    return item.place.file, item.place.line or 0, natural_order(item.place.record)
