"""Finding what the name in each link stands for."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cached_property

from msgspec.structs import replace

from proofsite.judge.repeats import Row
from proofsite.kinds.catalog import KINDS
from proofsite.kinds.kind import Finder
from proofsite.model.facts import DOUBTFUL, Facts, GroupFacts, Item, Key, Link, Result, Targets
from proofsite.model.report import JudgedItem, Source


class ProofLinks:
    """Resolves `verified-by` links against some judged sources, and against results from an earlier report."""

    def __init__(self, sources: Sequence[Source], facts: Facts) -> None:
        self._sources = sources
        self._project_files = facts.project_files
        # A run that could have had results for a link did not finish.
        self.has_broken_run = bool(facts.breaks) or any(source.breaks for source in sources)
        self._targets: dict[str, Targets] = {}

    def resolved(self, item: Item) -> Item:
        """Return an item whose `verified-by` links have their targets."""
        if not item.links:
            return item
        return replace(item, links=tuple(map(self._resolved_link, item.links)))

    def _resolved_link(self, link: Link) -> Link:
        if link.relation != "verified-by":
            return link
        targets = self._named(link.private_name)
        if link.earlier_results:
            targets = _counted(targets.items, [*targets.results, *link.earlier_results])
        return replace(link, targets=targets)

    def _named(self, name: str) -> Targets:
        if name not in self._targets:
            self._targets[name] = self._find(name)
        return self._targets[name]

    def _find(self, name: str) -> Targets:
        findings = [find(name) for find in self._finders]
        items: list[JudgedItem] = []
        for found in findings:
            items += found.items
        if not items:
            may_have_failed = self.has_broken_run or any(found.may_have_failed for found in findings)
            return Targets(may_have_failed=may_have_failed, hint=max((found.hint for found in findings), default=""))
        results: list[Result] = []
        for item in items:
            results += item.ruling.rests_on()
        return _counted(tuple(item.key for item in items), results)

    @cached_property
    def _finders(self) -> list[Finder]:
        """One finder for each kind that links can name, over the items of all its sources."""
        finders = []
        for kind in KINDS:
            items: list[JudgedItem] = []
            for source in self._sources:
                if source.kind == kind.name:
                    items += source.items
            if kind.index and items:
                finders.append(kind.index(items, self._project_files))
        return finders


def _counted(items: tuple[Key, ...], results: list[Result]) -> Targets:
    outcomes = Counter(result.outcome for result in results)
    passed, failed = outcomes["verified"], outcomes["failed"]
    deciding = results
    if failed:
        deciding = [result for result in results if result.outcome == "failed"]
    doubtful = sum(DOUBTFUL in result.flags for result in results)
    unsound = [result for result in results if not result.run.is_sound]
    return Targets(
        items=items,
        results=tuple(results),
        passed=passed,
        failed=failed,
        skipped=len(results) - passed - failed - doubtful,
        doubtful=doubtful,
        sources=tuple(sorted({result.run.source for result in deciding})),
        unsound=max(unsound, key=lambda result: bool(result.run.breaks), default=None),
        day=min(filter(None, (result.day for result in results)), default=None),
    )


class Dependencies:
    """Resolves the `needs` links within one source. They decide no verdict."""

    def __init__(self, source: str, groups: Mapping[str, Sequence[Row]]) -> None:
        self._source = source
        self._groups = groups
        self._group_names = {name.casefold(): name for name in groups}

    def of_item(self, item: Item, group: str) -> tuple[Link, ...]:
        """Return an item's links, with the item or else the group that each `needs` link names."""
        links = []
        for link in item.links:
            if link.relation == "needs":
                link = replace(link, targets=self._item_or_group(link.private_name, group))
            links.append(link)
        return tuple(links)

    def of_group(self, facts: GroupFacts) -> GroupFacts:
        """Return a group's facts, with the group that each of its links names."""
        links = tuple(replace(link, targets=self._group(link.private_name)) for link in facts.links)
        return replace(facts, links=links)

    def _item_or_group(self, name: str, own_group: str) -> Targets:
        """Find the item with that id in the asker's own group, or else the only one in the source."""
        homes = self._homes.get(name, [])
        if own_group in homes:
            return Targets(items=((self._source, own_group, name),))
        if len(homes) == 1:
            return Targets(items=((self._source, homes[0], name),))
        return self._group(name)

    def _group(self, name: str) -> Targets:
        return Targets(group=self._group_names.get(name.casefold(), ""))

    @cached_property
    def _homes(self) -> dict[str, list[str]]:
        """The groups that each id stands in."""
        homes: dict[str, list[str]] = {}
        for name, rows in self._groups.items():
            for row in rows:
                homes.setdefault(row.item.id, []).append(name)
        return homes
