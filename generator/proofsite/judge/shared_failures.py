"""A failure on the record of one claim is a failure of that test, and so of every claim that rests on it."""

from collections.abc import Iterable, Iterator, Sequence, Set
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from msgspec.structs import asdict, replace

from proofsite.judge.finding import Checks
from proofsite.judge.mending import Mending, mends
from proofsite.judge.whole_skips import home_keys
from proofsite.kinds.catalog import KINDS, kind_named
from proofsite.kinds.kind import Finder
from proofsite.model import tags
from proofsite.model.digests import digest
from proofsite.model.facts import Facts, Key, Link, Recorded
from proofsite.model.grouping import grouped
from proofsite.model.report import JudgedItem, Ruling

_FAILED = Ruling(verdict="failed", claim="", reason="", is_of_runs=True)

# The digest of a test's name, and an environment.
FailureKey = tuple[str, str]


class _Failure(NamedTuple):
    """One failure on a record, even an expected one."""

    # The digest of the name of its test, or of the module that could not be run.
    key: str
    # The record, with nothing else left on it.
    record: Recorded


class SharedFailures:
    """The failures that stand on all records. Two branches may each be right alone, and meet in a merge."""

    def __init__(self, facts: Facts, checks: Checks, mending: Mending) -> None:
        self._facts = facts
        self._checks = checks
        self._mending = mending
        self._kinds = {source.name: kind_named(source.kind) for source in facts.sources}
        self._of_link: dict[tuple[str, Key | None], set[str]] = {}

    def for_link(self, link: Link, own: Sequence[Recorded], known: Set[FailureKey]) -> list[Recorded]:
        """Return the failures of a link's tests that only the records of other claims have.

        `own` has the link's records, and `known` the failures on all those of its claim.
        """
        if not self._by_key:
            return []
        keys = self._keys_by_name_or_run(link).union(*[_keys_on(record) for record in own])
        records = []
        for key in sorted(keys & self._by_key.keys()):
            for failure in self._by_key[key]:
                is_known = (key, failure.record.run.environment) in known
                if not is_known and not any(self._answers(record, failure) for record in own):
                    records.append(replace(failure.record, link_key=link.record_key))
        if not records:
            return []
        gate = {link.record_key: [test.key for test in self._checks.of(link).items]}
        return [each for each in self._mending.standing(records, gate) if each.outcome == "failed" or each.doubtful]

    def _answers(self, own: Recorded, failure: _Failure) -> bool:
        """Tell whether a claim's own record has a later pass of a test, or shows that it has only a namesake."""
        if _are_of_other_files(own, failure.record):
            return True
        has_passed = failure.key in own.passed or (bool(own.passed) and failure.key in own.homes)
        precedes = self._facts.project_files.precedes
        return has_passed and mends(replace(own, outcome="verified"), failure.record, precedes)

    def _keys_by_name_or_run(self, link: Link) -> set[str]:
        """Return the keys of the failures that a link's name or its results lead to. Many claims may share them."""
        if (link.private_name, link.owner) not in self._of_link:
            keys = set(self._by_link_key.get(link.record_key, ()))
            tests = self._checks.of(link).items
            for test in tests:
                keys.update([digest(test.check_name)], home_keys(self._kinds[test.source], test))
            # A file that skips itself has no results for its tests either.
            if not link.owner and all(self._kinds[test.source].stands_for(test) for test in tests):
                keys.update(digest(test.id) for find in self._finders for test in find(link.private_name).items)
            self._of_link[link.private_name, link.owner] = keys & self._by_key.keys()
        return self._of_link[link.private_name, link.owner]

    @cached_property
    def _failures(self) -> list[_Failure]:
        failures: list[_Failure] = []
        claims = (
            item for source in self._facts.sources if self._kinds[source.name].has_claims for item in source.items
        )
        for claim in claims:
            if any(record.outcome == "failed" or record.doubtful for record in claim.records):
                for record in self._mending.standing(claim.records, self._checks.gate_of(claim)):
                    failures += _failures_on(record)
        return failures

    @cached_property
    def _by_key(self) -> dict[str, list[_Failure]]:
        """The failures of each test: the newest of each sort and environment, however many records have it."""
        newest: dict[tuple[str, str, str], list[_Failure]] = {}
        for failure in sorted(self._failures, key=lambda each: str(each.record.run.time)):
            record = failure.record
            alike = newest.setdefault((failure.key, record.run.environment, record.outcome), [])
            alike[:] = [*[older for older in alike if _are_of_other_files(older.record, record)], failure]
        return grouped(chain.from_iterable(newest.values()), lambda failure: failure.key)

    @cached_property
    def _by_link_key(self) -> dict[str, set[str]]:
        """The keys of the failures under each name in `test_names`."""
        keys: dict[str, set[str]] = {}
        for failure in self._failures:
            if failure.record.link_key not in tags.RECORD_KEYS:
                keys.setdefault(failure.record.link_key, set()).add(failure.key)
        return keys

    @cached_property
    def _finders(self) -> list[Finder]:
        """What finds the failed tests by any name for them, as it would if they had failed in this run."""
        records = [failure.record for own in self._by_key.values() for failure in own]
        finders = []
        for kind in KINDS:
            if kind.index and kind.failures_on:
                tests = [test for record in records for test in kind.failures_on(record)]
                judged = [JudgedItem(**asdict(test), page="", ruling=_FAILED) for test in tests]
                finders.append(kind.index(judged, self._facts.project_files))
        return finders


def failure_keys(records: Iterable[Recorded]) -> set[FailureKey]:
    """Return the failures on some records."""
    return {(each.key, record.run.environment) for record in records for each in _failures_on(record)}


def _are_of_other_files(one: Recorded, other: Recorded) -> bool:
    """Tell whether two records surely share no test, so that the same name on both is that of namesakes."""
    return bool(one.test_files and other.test_files and one.test_files.isdisjoint(other.test_files))


def _keys_on(record: Recorded) -> Iterable[str]:
    return record.passed | record.skipped | record.homes


def _failures_on(record: Recorded) -> Iterator[_Failure]:
    if not (record.failed or record.failed_to_run or record.doubtful):
        return
    nothing: frozenset[str] = frozenset()
    blank = replace(record, passed=nothing, skipped=nothing, doubtful=nothing, wholes=frozenset(), homes=nothing)
    blank = replace(blank, failed=(), failed_to_run=(), mended=(), lapse=None)
    for name in record.failed:
        yield _Failure(digest(name), replace(blank, failed=(name,)))
    for name in record.failed_to_run:
        yield _Failure(digest(name), replace(blank, failed_to_run=(name,)))
    for key in sorted(record.doubtful):
        yield _Failure(key, replace(blank, outcome="unverified", skipped=frozenset([key]), doubtful=frozenset([key])))
