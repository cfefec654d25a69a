"""Whether a failure from before this run still stands. It does until a later pass takes its place."""

from collections.abc import Iterable, Sequence
from datetime import timedelta
from functools import cached_property

from msgspec.structs import replace

from proofsite.model.claims import name_of_test
from proofsite.model.digests import digest
from proofsite.model.facts import CONTESTED, SIGN_OFF, Link, Recorded, Result
from proofsite.model.grouping import grouped
from proofsite.model.report import JudgedItem

# Runners write their local day.
_TIME_ZONES = timedelta(days=1)


def is_later(result: Result, failure: Result) -> bool:
    """Tell whether a result came after an earlier failure. One of this run's did, unless its date says otherwise."""
    time, failure_time = result.run.time, failure.run.time
    if result.run.is_earlier:
        return bool(time and failure_time and time > failure_time)
    if time and failure_time and time < failure_time:
        return False
    return not (result.day and failure.day) or result.day + _TIME_ZONES >= failure.day


def mends(result: Result, failure: Result) -> bool:
    """Tell whether a pass of a test takes the place of its failure. One in another environment says nothing of it."""
    if not result.run.is_sound or failure.run.environment not in ("", result.run.environment):
        return False
    if CONTESTED in failure.flags and not isinstance(result, Recorded):
        return False
    return is_later(result, failure)


class Mending:
    """Holds earlier failures against the passes of all tests. A gate may have been rewritten since they failed."""

    def __init__(self, tests: Sequence[JudgedItem]) -> None:
        self._tests = tests

    def is_mended(self, name: str, failure: Result, records: Iterable[Recorded]) -> bool:
        """Tell whether the test of some name has passed since it failed: in a run, or on one of some records."""
        passes = [record for record in records if digest(name) in record.passed]
        return any(mends(result, failure) for result in (*self._passes_of(name), *passes))

    def standing(self, records: Sequence[Recorded], gate: Sequence[Link]) -> tuple[Recorded, ...]:
        """Return a claim's records with only the failures that stand, and only the latest of its sign-offs."""
        of_runs = [record for record in records if record.check != SIGN_OFF]
        kept = [self._without_mended(record, of_runs, gate) for record in of_runs]
        if sign_offs := [record for record in records if record.check == SIGN_OFF]:
            kept.append(max(sign_offs, key=lambda record: (record.run.time, record.outcome == "failed")))
        return tuple(kept)

    def _without_mended(self, record: Recorded, records: Sequence[Recorded], gate: Sequence[Link]) -> Recorded:
        if record.outcome != "failed":
            return record
        failed = tuple(name for name in record.failed if not self.is_mended(name, record, records))
        failed_to_run = () if _runs_again(record, gate) else record.failed_to_run
        if failed or failed_to_run:
            return replace(record, failed=failed, failed_to_run=failed_to_run)
        # The other tests of a module that could not be loaded are unknown, so what is left proves only its own passes.
        return replace(record, failed=(), failed_to_run=(), outcome="verified" if record.passed else "unverified")

    def _passes_of(self, name: str) -> list[Result]:
        passes: list[Result] = []
        for test in self._by_name.get(name, ()):
            if test.verdict == "verified":
                passes += test.ruling.results
        return passes

    @cached_property
    def _by_name(self) -> dict[str, list[JudgedItem]]:
        return grouped(self._tests, lambda test: name_of_test(test.group, test.id))


def _runs_again(record: Recorded, gate: Sequence[Link]) -> bool:
    """Tell whether tests pass again where a module could not be run. That has no pass of its own."""
    own = [link for link in gate if link.key == record.link_key]
    for link in own or gate:
        if any(result.outcome == "verified" and mends(result, record) for result in link.targets.results):
            return True
    return False
