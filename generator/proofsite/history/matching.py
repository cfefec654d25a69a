"""Which item of an earlier report is which item of a later one, through moves and renames."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from proofsite.config.project import CONFIG_FILE
from proofsite.model.problems import quoted, refusal
from proofsite.model.published import Published, PublishedItem
from proofsite.model.wording import listed

_Name = tuple[str, str]  # source, id


class Pair(NamedTuple):
    old: PublishedItem
    new: PublishedItem | None
    # The earlier report already had it as removed.
    was_removed: bool = False


def match(old: Published, new: Published) -> list[Pair]:
    """A pair for every item that the earlier report has or remembers."""
    current = {item.identity: item for item in new.items}
    pairs = [Pair(item, current.get(item.identity)) for item in old.items]
    for trail in old.history.trails if old.history else ():
        if trail.away and trail.last:
            pairs.append(Pair(trail.last, current.get(trail.identity), trail.away.removed is not None))
    missing = [pair for pair in pairs if pair.new is None]
    if not missing:
        return pairs
    matched = [pair for pair in pairs if pair.new is not None]
    taken = {pair.old.identity for pair in matched}
    renamed = _follow_renames(missing, new)
    taken.update(pair.new.identity for pair in renamed if pair.new)
    arrivals = _by_name(item for item in new.items if item.identity not in taken)
    return matched + list(_follow_moves(renamed, arrivals))


def _by_name(items: Iterable[PublishedItem]) -> dict[_Name, list[PublishedItem]]:
    found = defaultdict(list)
    for item in items:
        found[item.source, item.id].append(item)
    return dict(found)


def _follow_renames(missing: list[Pair], new: Published) -> list[Pair]:
    if not new.renamed:
        return missing
    vanished = _by_name(pair.old for pair in missing if not pair.was_removed)
    for rename in new.renamed:
        if not rename.group:
            _only(vanished.get((rename.source, rename.old), []), "group")
    renames = Renames(new)
    return [pair._replace(new=renames.target(pair.old.source, pair.old.group, pair.old.id)) for pair in missing]


class Renames:
    def __init__(self, report: Published) -> None:
        self._items = _by_name(report.items)
        self._next = {(each.source, each.group.casefold(), each.old): each for each in report.renamed}

    def target(self, source: str, group: str, name: str) -> PublishedItem | None:
        """The first id along the chain of renames that exists now."""
        group, seen = group.casefold(), set()
        while name not in seen:
            seen.add(name)
            following = self._next.get((source, group, name)) or self._next.get((source, "", name))
            if following is None:
                return None
            name, group = following.to, following.to_group.casefold() or group
            if found := self._items.get((source, name)):
                return _only([item for item in found if item.group.casefold() == group] or found, "to_group")
        return None


def _only(items: list[PublishedItem], key: str) -> PublishedItem | None:
    if len(items) > 1:
        groups = listed([item.group for item in items])
        problem = f"under `renamed`, the id {quoted(items[0].id)} is ambiguous: it stands in {groups}"
        raise refusal(CONFIG_FILE, problem, f"add `{key}:` to that entry")
    return items[0] if items else None


def _follow_moves(pairs: list[Pair], arrivals: dict[_Name, list[PublishedItem]]) -> Iterator[Pair]:
    """An id moved if it left exactly one group and arrived in exactly one."""
    departures: defaultdict[_Name, list[Pair]] = defaultdict(list)
    for pair in pairs:
        if pair.new:
            yield pair
        else:
            departures[pair.old.source, pair.old.id].append(pair)
    for name, left in departures.items():
        latest = [pair for pair in left if not pair.was_removed] or left
        arrived = arrivals.get(name, [])
        for pair in left:
            yield pair._replace(new=arrived[0]) if latest == [pair] and len(arrived) == 1 else pair
