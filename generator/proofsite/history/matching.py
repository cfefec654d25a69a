"""Which item of an earlier report is which item of a later one, through moves and renames."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from proofsite.config.project import CONFIG_FILE
from proofsite.model.grouping import grouped
from proofsite.model.problems import quoted, refusal
from proofsite.model.published import Published, PublishedItem
from proofsite.model.wording import listed

_Name = tuple[str, str]  # source, id


class Pair(NamedTuple):
    """An item of the earlier report, and what it is now, if anything."""

    old: PublishedItem
    new: PublishedItem | None
    # The earlier report already had it as removed.
    was_removed: bool = False


def match(old: Published, new: Published) -> list[Pair]:
    """Return a pair for every item that the earlier report has or remembers."""
    pairs = _by_identity(old, new)
    matched = [pair for pair in pairs if pair.new is not None]
    missing = [pair for pair in pairs if pair.new is None]
    if not missing:
        return pairs
    missing = _follow_renames(missing, new)
    taken = {pair.new.identity for pair in (*matched, *missing) if pair.new}
    arrivals = _by_name(item for item in new.items if item.identity not in taken)
    return matched + list(_follow_moves(missing, arrivals))


class Renames:
    """The `renamed:` entries of a report."""

    def __init__(self, report: Published) -> None:
        self._items = _by_name(report.items)
        self._next = {(rename.source, rename.group.casefold(), rename.old): rename for rename in report.renamed}

    def target(self, source: str, group: str, name: str) -> PublishedItem | None:
        """Return the first id along the chain of renames that exists now."""
        group = group.casefold()
        seen = set()
        while name not in seen:
            seen.add(name)
            rename = self._next.get((source, group, name)) or self._next.get((source, "", name))
            if rename is None:
                return None
            name = rename.to
            group = rename.to_group.casefold() or group
            if found := self._items.get((source, name)):
                candidates = _preferring_group(found, group)
                _refuse_ambiguous(candidates, "to_group")
                return candidates[0]
        return None


def _preferring_group(items: list[PublishedItem], group: str) -> list[PublishedItem]:
    """Return the items that are in a group or, if none is, all of them."""
    in_group = [item for item in items if item.group.casefold() == group]
    return in_group or items


def _by_identity(old: Published, new: Published) -> list[Pair]:
    current = {item.identity: item for item in new.items}
    pairs = [Pair(item, current.get(item.identity)) for item in old.items]
    if old.history is None:
        return pairs
    for timeline in old.history.timelines:
        # An item that the earlier report no longer had lives on in its timeline.
        if timeline.away and timeline.last:
            was_removed = timeline.away.removed is not None
            pairs.append(Pair(timeline.last, current.get(timeline.identity), was_removed))
    return pairs


def _by_name(items: Iterable[PublishedItem]) -> dict[_Name, list[PublishedItem]]:
    return grouped(items, lambda item: (item.source, item.id))


def _follow_renames(missing: list[Pair], new: Published) -> list[Pair]:
    if not new.renamed:
        return missing
    vanished = _by_name(pair.old for pair in missing if not pair.was_removed)
    for rename in new.renamed:
        if not rename.group:
            _refuse_ambiguous(vanished.get((rename.source, rename.old), []), "group")
    renames = Renames(new)
    return [Pair(old, renames.target(old.source, old.group, old.id), was_removed) for old, _, was_removed in missing]


def _refuse_ambiguous(items: list[PublishedItem], key: str) -> None:
    if len(items) > 1:
        groups = listed([item.group for item in items])
        problem = f"under `renamed`, the id {quoted(items[0].id)} is ambiguous: it stands in {groups}"
        raise refusal(CONFIG_FILE, problem, f"add `{key}:` to that entry")


def _follow_moves(pairs: list[Pair], arrivals: dict[_Name, list[PublishedItem]]) -> Iterator[Pair]:
    """Yield the pairs with their moves. An id moved if it left exactly one group and arrived in exactly one."""
    yield from (pair for pair in pairs if pair.new)
    gone = [pair for pair in pairs if pair.new is None]
    for name, departures in grouped(gone, lambda pair: (pair.old.source, pair.old.id)).items():
        mover = _only_departure(departures)
        arrived = arrivals.get(name, [])
        for pair in departures:
            if pair is mover and len(arrived) == 1:
                yield Pair(pair.old, arrived[0], pair.was_removed)
            else:
                yield pair


def _only_departure(departures: list[Pair]) -> Pair | None:
    """Return the one item with some id that left. Those removed in earlier runs count only if none left just now."""
    just_left = [pair for pair in departures if not pair.was_removed]
    candidates = just_left or departures
    if len(candidates) == 1:
        return candidates[0]
    return None
