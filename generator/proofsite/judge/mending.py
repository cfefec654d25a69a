"""Whether a failure from before this run still stands. It does until a later pass of that test takes its place."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import timedelta
from functools import cached_property

from msgspec.structs import replace

from proofsite.kinds.catalog import kind_named
from proofsite.kinds.kind import Inside
from proofsite.model.digests import digest
from proofsite.model.facts import CONTESTED, SIGN_OFF, Key, Precedes, Recorded, Result
from proofsite.model.moves import Move
from proofsite.model.report import JudgedItem, Source

# Runners write their local day.
_TIME_ZONES = timedelta(days=1)

# The tests of each of a claim's links, by the key that its records know it by.
Gate = Mapping[str, Sequence[Key]]


def mends(result: Result, failure: Result, precedes: Precedes) -> bool:
    """Tell whether a result of a test takes the place of its earlier failure.

    It must be a sound pass in the same environment, and come later both by the clock and in git.
    """
    run, failed = result.run, failure.run
    if result.outcome != "verified" or not run.is_sound or run.environment != failed.environment:
        return False
    if CONTESTED in failure.flags and run.source not in ("", failed.source):
        return False
    return _is_later(result, failure) and not precedes(run.commit, failed.commit)


def _is_later(result: Result, failure: Result) -> bool:
    """Tell whether a result came after a failure. One of this run's did, unless its date says otherwise."""
    time, failure_time = result.run.time, failure.run.time
    if result.run.is_earlier:
        return bool(time and failure_time and time > failure_time)
    if time and failure_time and time < failure_time:
        return False
    return not (result.day and failure.day) or result.day + _TIME_ZONES >= failure.day


class Mending:
    """Holds the failures on record against the passes of runs.

    No record mends another. `record` takes out a failure as it writes the pass, so one that is left came from a
    merge, and whoever recorded the pass never saw it.
    """

    def __init__(self, sources: Sequence[Source], precedes: Precedes, moves: Sequence[Move] = ()) -> None:
        self._precedes = precedes
        self._moves = moves
        self._sources = [source for source in sources if not source.has_claims]

    def standing(self, records: Sequence[Recorded], gate: Gate) -> tuple[Recorded, ...]:
        """Return a claim's records with only the failures that stand, and with one sign-off at most."""
        kept = [self._without_mended(record, gate) for record in records if record.check != SIGN_OFF]
        if sign_offs := [record for record in records if record.check == SIGN_OFF]:
            kept.append(max(sign_offs, key=lambda each: (each.outcome == "failed", not each.lapse, each.run.time)))
        return tuple(kept)

    def doubts_that_stand(self, record: Recorded) -> set[str]:
        """Return a record's expected failures and partial rows that no run has passed since."""
        return {key for key in record.doubtful if not self._has_passed(self._by_digest.get(key, ()), record, None)}

    def _without_mended(self, record: Recorded, gate: Gate) -> Recorded:
        if record.outcome != "failed":
            return record
        # While the gate names the tests, a namesake outside it is another test.
        within = set(gate[record.link_key]) if record.link_key in gate else None
        failed = tuple(
            name for name in record.failed if not self._has_passed(self._by_name.get(name, ()), record, within)
        )
        not_run = [name for name in record.failed_to_run if not self._has_passed(self._in(name), record, within)]
        mended = tuple(sorted(set(record.failed).difference(failed)))
        record = replace(record, failed=failed, failed_to_run=tuple(not_run), mended=mended)
        if failed or not_run:
            return record
        return replace(record, outcome="verified" if record.passed else "unverified")

    def _has_passed(self, tests: Iterable[JudgedItem], failure: Recorded, within: set[Key] | None) -> bool:
        for test in tests:
            results = test.ruling.by_environment or test.checks
            own = [result for result in results if result.run.environment == failure.run.environment]
            if (
                own
                and (within is None or test.key in within)
                and all(mends(each, failure, self._precedes) for each in own)
            ):
                return True
        return False

    @cached_property
    def _by_name(self) -> dict[str, list[JudgedItem]]:
        by_name: dict[str, list[JudgedItem]] = {}
        for source in self._sources:
            for test in source.items:
                for name in self._names_of(test):
                    by_name.setdefault(name, []).append(test)
        return by_name

    def _names_of(self, test: JudgedItem) -> set[str]:
        """Return what a record may know a check by, also from before its source or group was renamed."""
        sources, groups = [test.source], [test.group]
        for move in self._moves:
            if not move.group and move.to == test.source:
                sources.append(move.source)
            elif move.source == test.source and move.to.casefold() == test.group.casefold():
                groups.append(move.group)
        if len(sources) == len(groups) == 1:
            return {test.check_name}
        return {replace(test, source=source, group=group).check_name for source in sources for group in groups}

    @cached_property
    def _by_digest(self) -> dict[str, list[JudgedItem]]:
        return {digest(name): tests for name, tests in self._by_name.items()}

    def _in(self, module: str) -> Iterator[JudgedItem]:
        """Yield the tests whose pass shows that a module or class runs again. That has no pass of its own."""
        for inside in self._contents:
            yield from inside(module)

    @cached_property
    def _contents(self) -> list[Inside]:
        return [kind_named(source.kind).contents_of(source.items) for source in self._sources]
