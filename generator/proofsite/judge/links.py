"""Finding what the name in each link stands for."""

from collections.abc import Mapping, Sequence
from functools import cached_property

from msgspec.structs import replace

from proofsite.judge.mending import Mending, mends
from proofsite.judge.repeats import Row
from proofsite.judge.weighing import targets_of, weighed
from proofsite.kinds.catalog import KINDS
from proofsite.kinds.kind import Finder, Found
from proofsite.model.facts import UNANSWERED, Facts, GroupFacts, Item, Link, Precedes, Recorded, Result, Targets
from proofsite.model.lapses import Lapse
from proofsite.model.report import JudgedItem, Source


class ProofLinks:
    """Resolves `verified-by` links against some judged sources, a claim's records, and an earlier report's failures."""

    def __init__(self, sources: Sequence[Source], facts: Facts) -> None:
        self._sources = sources
        self._project_files = facts.project_files
        # A run that could have had results for a link did not finish.
        self.has_broken_run = bool(facts.breaks) or any(source.breaks for source in sources)
        self._mending = Mending(sources, facts.project_files.precedes)
        self._found: dict[str, Found] = {}
        self._shared: dict[tuple[str, tuple[Lapse, ...]], Targets] = {}

    def resolved(self, item: Item) -> Item:
        """Return an item whose `verified-by` links have their targets, and whose records have no mended failure."""
        if not item.links and not item.records:
            return item
        if item.records:
            gate = {
                link.key: [test.key for test in self._found_for(link).items] for link in item.links_of("verified-by")
            }
            item = replace(item, records=self._mending.standing(item.records, gate))
        return replace(item, links=tuple(self._resolved_link(link, item) for link in item.links))

    def _resolved_link(self, link: Link, item: Item) -> Link:
        if link.relation != "verified-by":
            return link
        records = [record for record in item.records if record.link_key == link.key]
        targets = self._targets(link, records, item.lapses) if records else self._without_records(link, item)
        if failures := _unmended(link.earlier_results, targets, self._project_files.precedes):
            targets = _with_failures(targets, failures)
        return replace(link, targets=targets)

    def _without_records(self, link: Link, item: Item) -> Targets:
        """Return a link's targets by the runs alone. Thousands of claims may share them."""
        key = link.private_name, item.lapses
        if key not in self._shared:
            self._shared[key] = self._targets(link, (), item.lapses)
        return self._shared[key]

    def _targets(self, link: Link, records: Sequence[Recorded], lapses: Sequence[Lapse]) -> Targets:
        found = self._found_for(link)
        outcomes = weighed(found.items, records, lapses, self._project_files.precedes)
        targets = targets_of(tuple(test.key for test in found.items), outcomes)
        lacks_results = not outcomes or any(result.run.is_earlier for result in targets.origins)
        may_have_failed = found.may_have_failed or (lacks_results and self.has_broken_run)
        return replace(targets, may_have_failed=may_have_failed, hint="" if outcomes else found.hint)

    def _found_for(self, link: Link) -> Found:
        if link.private_name not in self._found:
            self._found[link.private_name] = self._find(link)
        return self._found[link.private_name]

    def _find(self, link: Link) -> Found:
        findings = [find(link.private_name) for find in self._finders]
        tests = [test for found in findings for test in found.items]
        tests = list({test.key: test for test in (*tests, *self._by_link_key.get(link.key, ()))}.values())
        if tests:
            return Found(tests)
        hint = max((found.hint for found in findings), default="")
        return Found((), any(found.may_have_failed for found in findings), hint)

    @cached_property
    def _by_link_key(self) -> dict[str, list[JudgedItem]]:
        """The carried tests that a name stood for, where the fields that told so were hidden and are not kept."""
        tests: dict[str, list[JudgedItem]] = {}
        for source in self._sources:
            for test in source.items:
                for key in test.link_keys:
                    tests.setdefault(key, []).append(test)
        return tests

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


def _unmended(failures: Sequence[Result], targets: Targets, precedes: Precedes) -> list[Result]:
    """Return the earlier failures of a link that stand. One whose suite has fallen silent stands until any pass."""
    return [each for each in failures if UNANSWERED not in each.flags or not _is_answered(each, targets, precedes)]


def _is_answered(failure: Result, targets: Targets, precedes: Precedes) -> bool:
    """Tell whether a link has failed again or has passed. A pass on record must be newer than the failure."""
    for result in targets.origins:
        if isinstance(result, Recorded):
            anywhere = replace(failure, run=replace(failure.run, environment=result.run.environment))
            if mends(result, anywhere, precedes):
                return True
        elif result.outcome == "verified":
            return True
    return bool(targets.failed)


def _with_failures(targets: Targets, failures: Sequence[Result]) -> Targets:
    sources = {failure.run.source for failure in failures}
    if targets.failed:
        sources.update(targets.sources)
    return replace(
        targets,
        results=(*targets.results, *failures),
        origins=(*targets.origins, *failures),
        failed=targets.failed + len(failures),
        sources=tuple(sorted(sources)),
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
