"""Finding what the name in each link stands for."""

from collections.abc import Mapping, Sequence
from functools import cached_property

from msgspec.structs import replace

from proofsite.judge.doubts import Doubt, about_break
from proofsite.judge.finding import Checks
from proofsite.judge.linked import as_linked
from proofsite.judge.mending import Mending, mends
from proofsite.judge.repeats import Row
from proofsite.judge.shared_failures import SharedFailures, failure_keys
from proofsite.judge.tagged import Tagged, tag_links
from proofsite.judge.weighing import Scales
from proofsite.kinds.claims.records import takes_a_sign_off
from proofsite.kinds.claims.wording import required_environments
from proofsite.model.digests import digest
from proofsite.model.facts import UNANSWERED, Facts, GroupFacts, Item, Key, Link, Precedes, Recorded, Result, Targets
from proofsite.model.grouping import grouped
from proofsite.model.lapses import Lapse
from proofsite.model.problems import quoted
from proofsite.model.report import Source
from proofsite.model.runs import all_breaks


class _Records:
    """The records of one claim, which may have thousands of links."""

    def __init__(self, claim: Item) -> None:
        self._by_link = grouped(claim.records, lambda record: record.link_key)
        self.doubtful = [record for record in claim.records if record.doubtful]
        self.failures = failure_keys(claim.records) if claim.records else frozenset()

    def of_link(self, link: Link) -> list[Recorded]:
        return list(self._by_link.get(link.record_key, ())) if self._by_link else []


class ProofLinks:
    """Resolves `verified-by` links against some judged sources, a claim's records, and an earlier report's failures."""

    def __init__(self, sources: Sequence[Source], tagged: Tagged, facts: Facts) -> None:
        self._facts = facts
        self._precedes = facts.project_files.precedes
        self._tagged = tagged
        self._checks = Checks(sources, tagged, facts.project_files)
        # A run that could have had results for a link did not finish.
        self._breaks = all_breaks([facts.breaks, *[source.breaks for source in sources]])
        self.has_broken_run = bool(self._breaks)
        self.environments = sorted({name for source in sources for name in source.environments})
        self._mending = Mending(sources, self._precedes, facts.moves)
        self._failures_elsewhere = SharedFailures(facts, self._checks, self._mending)
        self._shared: dict[tuple[str, tuple[Lapse, ...], str], Targets] = {}

    def resolved(self, claim: Item, identity: Key) -> Item:
        """Return a claim with the links that its tags make, the targets of all, and no mended failure on record."""
        links = (*claim.links, *[link for link in tag_links(identity) if self._is_in_use(link, claim)])
        if claim.records:
            claim = replace(claim, records=self._mending.standing(claim.records, self._checks.gate_of(claim)))
        if not links:
            return claim
        records = _Records(claim)
        return replace(claim, links=tuple(self._resolved_link(link, claim, records) for link in links))

    def doubt_about(self, claim: Item) -> Doubt | None:
        """Return a doubt if tests may be tagged with a claim that never reported. Only a result tells of its tags."""
        gates = claim.links_of("verified-by")
        has_tags = any(link.owner for link in gates)
        is_by_a_person_or_its_children = not gates and (takes_a_sign_off(claim) or claim.children)
        if not has_tags and (is_by_a_person_or_its_children or not self._tagged.is_in_use):
            return None
        if self.has_broken_run:
            return about_break("Tests that never ran may be tagged with this id, as a run broke.", self._breaks[0])
        if self._checks.unloaded:
            name = quoted(self._checks.unloaded[0].id)
            reason = f"{name} stands for tests that could not be run, and those may be tagged with this id."
            return Doubt(reason, f"Mend {name}, and run the tests again.")
        return None

    def _is_in_use(self, link: Link, claim: Item) -> bool:
        """Tell whether a link that tags would make has results: in a run, on record or in an earlier report."""
        if self._checks.of(link).items or link.key_in_history in self._facts.earlier_failures:
            return True
        return any(record.link_key == link.record_key for record in claim.records)

    def _resolved_link(self, link: Link, claim: Item, all_records: _Records) -> Link:
        if link.relation != "verified-by":
            return link
        records = all_records.of_link(link)
        elsewhere = self._failures_elsewhere.for_link(link, records, all_records.failures)
        records += self._doubts_of_other_links(link, records, all_records.doubtful) + elsewhere
        targets = self._targets(link, records, claim) if records or link.owner else self._shared_targets(link, claim)
        if failures := _unmended(self._facts.earlier_failures.get(link.key_in_history, ()), targets, self._precedes):
            targets = _with_failures(targets, failures)
        return replace(link, targets=targets)

    def _doubts_of_other_links(self, link: Link, own: Sequence[Recorded], doubtful: list[Recorded]) -> list[Recorded]:
        """Return the expected failures of a link's tests that are on record only under another name for them."""
        others = [record for record in doubtful if record.link_key != link.record_key]
        if not others:
            return []
        tests = {digest(test.check_name) for test in self._checks.of(link).items}
        tests.update(key for record in own for key in (*record.passed, *record.skipped))
        doubts = []
        for record in others:
            known = [each.doubtful for each in own if each.run.environment == record.run.environment]
            if keys := record.doubtful.intersection(tests).difference(*known):
                doubts.append(_with_only_doubts(record, keys))
        return doubts

    def _shared_targets(self, link: Link, claim: Item) -> Targets:
        """Return a link's targets by the runs alone. Thousands of claims may share them."""
        key = link.private_name, claim.lapses, claim.private("environments")
        if key not in self._shared:
            self._shared[key] = self._targets(link, (), claim)
        return self._shared[key]

    def _targets(self, link: Link, records: Sequence[Recorded], claim: Item) -> Targets:
        found = self._checks.of(link)
        items = found.items
        if link.owner and records:
            # A test that breaks early may not get to write its tag, and its pass on record must not outweigh that.
            untagged = self._checks.bad_news_among(sorted({key for record in records for key in record.passed}))
            items = list({item.key: item for item in (*untagged, *items)}.values())
        excused: tuple[Key, ...] = ()
        if records:
            skips = self._checks.whole_skips
            others = skips.without_answered(items, records)
            excused = tuple(sorted({item.key for item in items} - {item.key for item in others}))
            items = others
            records = skips.answered_on(records, items)
        if for_others := self._tagged.for_others(link):
            items = as_linked(items, for_others)
        targets = Scales(claim.lapses, required_environments(claim), self._precedes).weighed(items, records)
        if for_others or excused:
            targets = replace(targets, for_others=for_others, excused=excused)
        lacks_results = not targets.results or any(result.run.is_earlier for result in targets.origins)
        if found.may_have_failed or (lacks_results and self.has_broken_run and not targets.is_set_aside):
            targets = replace(targets, may_have_failed=True)
        if found.hint and not targets.results:
            targets = replace(targets, hint=found.hint)
        return targets


def _with_only_doubts(record: Recorded, keys: frozenset[str]) -> Recorded:
    record = replace(record, passed=frozenset(), failed=(), failed_to_run=(), homes=frozenset(), lapse=None)
    return replace(record, outcome="unverified", skipped=keys, doubtful=keys)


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
        holder=targets.holder if targets.failed else "",
        is_set_aside=False,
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
        if (own_group, name) in self._places:
            return Targets(items=((self._source, own_group, name),))
        if len(homes) == 1:
            return Targets(items=((self._source, homes[0], name),))
        return self._group(name)

    def _group(self, name: str) -> Targets:
        return Targets(group=self._group_names.get(name.casefold(), ""))

    @cached_property
    def _places(self) -> set[tuple[str, str]]:
        return {(group, name) for name, groups in self._homes.items() for group in groups}

    @cached_property
    def _homes(self) -> dict[str, list[str]]:
        """The groups that each id stands in."""
        homes: dict[str, list[str]] = {}
        for name, rows in self._groups.items():
            for row in rows:
                homes.setdefault(row.item.id, []).append(name)
        return homes
