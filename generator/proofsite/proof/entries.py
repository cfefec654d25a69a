"""The lines of a record: what this run showed of each check, and what is left of the earlier ones."""

from collections.abc import Sequence
from datetime import datetime

from msgspec.structs import replace

from proofsite.files.record_files import Entry
from proofsite.judge.linked import checks_of
from proofsite.kinds.catalog import kind_named
from proofsite.model.digests import digest
from proofsite.model.facts import DOUBTFUL, Link, Recorded, Result
from proofsite.model.grouping import grouped
from proofsite.model.report import ROW, Report


class Outcomes:
    """How the tests of one link went in one environment."""

    def __init__(self, link: Link) -> None:
        self.link = link
        self.results: list[Result] = []
        self._passed: set[str] = set()
        self._skipped: set[str] = set()
        # Expected failures, passes in doubt and partial rows. They count as skips do, and also speak against a pass.
        self.doubtful: set[str] = set()
        self._rows: set[str] = set()
        self._failed: set[str] = set()
        self._failed_to_run: set[str] = set()

    @property
    def has_failures(self) -> bool:
        """Whether any test failed, or could not be run."""
        return bool(self._failed or self._failed_to_run)

    @property
    def shows_something(self) -> bool:
        """Whether any test has an outcome other than a skip."""
        return bool(self._passed or self.has_failures or self.doubtful)

    def add(self, name: str, results: Sequence[Result], stands_for: str) -> None:
        """Take in the results of one test, or of one that stands for a whole module. The worst one counts."""
        self.results += results
        outcomes = {result.outcome for result in results}
        if results[0].check == ROW:
            self._rows.add(digest(name))
        if any(DOUBTFUL in result.flags or result.outcome == "partial" for result in results):
            self.doubtful.add(digest(name))
        if "failed" in outcomes and stands_for:
            self._failed_to_run.add(stands_for)
        elif "failed" in outcomes:
            self._failed.add(name)
        elif outcomes == {"verified"}:
            self._passed.add(digest(name))
        else:
            self._skipped.add(digest(name))

    def filled_into(self, entry: Entry) -> Entry:
        """Return a line with these outcomes. A skip in one source yields to a pass in another."""
        failed = set(map(digest, self._failed))
        passed = self._passed - failed - self.doubtful
        skipped = self._skipped - passed - failed
        entry = replace(entry, doubtful=" ".join(self.doubtful), rows=" ".join(self._rows))
        return _with_tests(entry, passed, skipped, sorted(self._failed), sorted(self._failed_to_run))


def outcomes_by_environment(report: Report, gate: Sequence[Link]) -> dict[str, list[Outcomes]]:
    """Return the outcomes of each link that has more than skips, in each environment.

    Beside those, a test that has passed nowhere is kept even as a skip, or the others would pass for its whole link.
    """
    found: dict[str, dict[str, Outcomes]] = {}
    for link in gate:
        for test in checks_of(report, link):
            source = report.by_name[test.source]
            # A ledger that is committed is its own record, and must be able to take a pass back.
            if test.verdict == "excluded" or not (source.per_run or source.has_tests):
                continue
            stands_for = kind_named(source.kind).stands_for(test)
            for environment, own in grouped(test.checks, lambda result: result.run.environment).items():
                outcomes = found.setdefault(environment, {}).setdefault(link.key, Outcomes(link))
                outcomes.add(test.check_name, own, stands_for)
                # A row holds only if it does everywhere, so its pass is as old and as sure as its others.
                if test.verdict == "verified" and not test.ruling.is_of_runs:
                    outcomes.results += test.checks
    showing = {key for own in found.values() for key, each in own.items() if each.shows_something}
    if not showing:
        return {}
    shown = {name: [each for each in found[name].values() if _is_worth_recording(each, showing)] for name in found}
    return {name: shown[name] for name in sorted(shown) if shown[name]}


def _is_worth_recording(outcomes: Outcomes, showing: set[str]) -> bool:
    link = outcomes.link
    # A name with no line has no result, and holds its claim back by that. Only results tell of tags.
    return outcomes.shows_something or bool(link.targets.skipped and (link.owner or link.key in showing))


def adds_nothing(new: Entry, doubtful: set[str], current: Sequence[Entry], fresh_from: datetime) -> bool:
    """Tell whether the lines that hold for a check already say all that a new one does, and are not stale."""
    recent = [old for old in current if old.date >= min(fresh_from, new.date)]
    passed = {key for old in recent for key in old.passed.split()}
    skipped = {key for old in recent for key in old.skipped.split()}
    in_doubt = {key for old in recent for key in old.doubtful.split()}
    failures = {name for old in recent for name in (*old.failed, *old.failed_to_run)}
    test_files = {path for old in recent for path in old.test_files}
    return (
        passed.issuperset(new.passed.split())
        and passed.isdisjoint(doubtful)
        and in_doubt.issuperset(new.doubtful.split())
        and in_doubt.isdisjoint(new.passed.split())
        and (passed | skipped).issuperset(new.skipped.split())
        and failures == {*new.failed, *new.failed_to_run}
        and test_files.issuperset(new.test_files)
    )


def without_passes(entry: Entry, tests: set[str]) -> Entry:
    """Return a line without the passes of some tests."""
    return replace(entry, passed=" ".join(key for key in entry.passed.split() if key not in tests))


def left_of(
    old: Entry, standing: Recorded, new: Entry | None, answered: set[str], may_have_lost_tests: bool
) -> Entry | None:
    """Return an earlier line without the tests that a new one answers for, or None if that leaves nothing.

    `standing` has those of its failures that no pass has mended, and `answered` more tests that leave it. Others
    that the new line lacks are kept, since a run may have picked only some, unless they may be gone.
    """
    passed, skipped = set(old.passed.split()), set(old.skipped.split())
    failed, failed_to_run = set(standing.failed), set(standing.failed_to_run)
    passed, skipped = passed - answered, skipped - answered
    if new:
        answered = {*new.passed.split(), *map(digest, new.failed)}
        # A skip does not answer for a test that ran and did not pass.
        repeated = set(new.skipped.split()).difference(old.doubtful.split()).union(new.doubtful.split())
        passed, skipped = passed - answered, skipped - answered - repeated
        failed, failed_to_run = failed - set(new.failed), failed_to_run - set(new.failed_to_run)
    if may_have_lost_tests:
        still_there = set(new.skipped.split() if new else ())
        passed, skipped = passed & still_there, skipped & still_there
    if not (passed or skipped or failed or failed_to_run):
        return None
    return _with_tests(old, passed, skipped, sorted(failed), sorted(failed_to_run))


def _with_tests(entry: Entry, passed: set[str], skipped: set[str], failed: list[str], not_run: list[str]) -> Entry:
    entry = replace(entry, passed=" ".join(sorted(passed)), skipped=" ".join(sorted(skipped)))
    entry = replace(entry, doubtful=" ".join(sorted(skipped.intersection(entry.doubtful.split()))))
    entry = replace(entry, rows=" ".join(sorted(passed.intersection(entry.rows.split()))))
    entry = replace(entry, failed=tuple(failed), failed_to_run=tuple(not_run))
    if failed or not_run:
        return replace(entry, outcome="failed")
    return replace(entry, outcome="partly passed" if skipped else "passed")
