"""What is left of a record's earlier lines, once a run has given it new ones."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from functools import cache, cached_property

from msgspec.structs import replace

from proofsite.files.record_files import Entry, RecordFile
from proofsite.files.working_tree import GONE
from proofsite.judge.linked import checks_of
from proofsite.judge.mending import Mending
from proofsite.judge.whole_skips import home_keys, unopened
from proofsite.kinds.catalog import kind_named
from proofsite.model import tags
from proofsite.model.claims import Claim
from proofsite.model.digests import digest
from proofsite.model.facts import Precedes, Recorded
from proofsite.model.report import JudgedItem, Report
from proofsite.proof.entries import with_tests
from proofsite.proof.fingerprints import Fingerprints
from proofsite.proof.records import as_fact, holds


class ThisRun:
    """What a run tells of all tests, whichever claims they are linked to now."""

    def __init__(self, report: Report, prints: Fingerprints, precedes: Precedes) -> None:
        self.report = report
        self.prints = prints
        self.mending = Mending(report.sources, precedes)
        self.passed_in = cache(self._passed_in)
        self.unopened_in = cache(self._unopened_in)
        self._results: dict[str, list[JudgedItem]] = {}
        for source in report.sources:
            if not source.has_claims:
                self._results.setdefault(source.kind, []).extend(source.items)

    def _passed_in(self, environment: str) -> frozenset[str]:
        """Return the digests of all that passed in an environment, and of their classes and modules."""
        keys: set[str] = set()
        for kind, item in self._passes.get(environment, ()):
            keys.update([digest(item.check_name)], home_keys(kind_named(kind), item))
        return frozenset(keys)

    @cached_property
    def _passes(self) -> dict[str, list[tuple[str, JudgedItem]]]:
        """What passed in each environment, with its kind."""
        passes: dict[str, list[tuple[str, JudgedItem]]] = {}
        for kind, items in self._results.items():
            for item in items:
                for environment in {each.run.environment for each in item.checks if each.outcome == "verified"}:
                    passes.setdefault(environment, []).append((kind, item))
        return passes

    def _unopened_in(self, environment: str) -> frozenset[str]:
        """Return the digests of the files and classes that were skipped in an environment, or did not load."""
        wholes = set()
        for kind, items in self._results.items():
            wholes |= unopened(kind_named(kind), items, environment)
        return frozenset(map(digest, wholes))


class Renewal:
    """Joins the new lines of one claim's record in one environment to its earlier ones."""

    def __init__(self, run: ThisRun, item: JudgedItem, claim: Claim, environment: str) -> None:
        self._run = run
        self._prints = run.prints
        self._claim = claim
        self._environment = environment
        self._gate = item.links_of("verified-by")
        self._names = {link.private_name for link in self._gate}
        self._named_tests = {link.record_key: link.targets.items for link in self._gate if not link.owner}

    def lines(self, old: Sequence[tuple[RecordFile, Entry]], new: Sequence[Entry], fresh_from: datetime) -> list[Entry]:
        """Return the new lines that add something, and what is left of the earlier ones."""
        current = [entry for _, entry in old if holds(entry, self._claim, self._prints)]
        doubtful = {key for entry in new for key in entry.doubtful.split()}
        added = {}
        for entry in new:
            own = [earlier for _, earlier in old if earlier.check == entry.check]
            if not (all(each in current for each in own) and _adds_nothing(entry, doubtful, own, fresh_from)):
                added[entry.check] = entry
        lines = list(added.values())
        for file, entry in old:
            if left := self._left_of(file, _without_passes(entry, doubtful), entry in current, added):
                lines.append(left)
        return sorted(lines, key=lambda entry: (entry.check, entry.date))

    def _left_of(self, file: RecordFile, old: Entry, is_current: bool, added: Mapping[str, Entry]) -> Entry | None:
        new, record = added.get(old.check), as_fact(file, old)
        answered: set[str] = set()
        has_lost_tests = old.check not in self._names
        if not is_current and old.check in (tags.TAGGED, tags.PARTLY_TAGGED):
            # Tags gather tests from any files, so each test leaves the line by itself.
            answered |= self._run.passed_in(self._environment) & (record.passed | record.skipped | record.homes)
            has_lost_tests = self._has_seen_all_files(old, new)
        elif not is_current and new:
            has_lost_tests = self._all_files_changed(file, old)
        has_lost_tests = has_lost_tests and not self._may_hide_tests(record, new)
        if record.wholes:
            answered |= record.skips_of(self._run.passed_in(self._environment))
        (standing,) = self._run.mending.standing([record], self._named_tests)
        standing = replace(standing, doubtful=self._doubts_of(record, has_lost_tests, added))
        if old.check not in self._names:
            answered |= {whole.key for whole in record.wholes}
        return _without_answered(old, standing, new, answered, has_lost_tests)

    def _doubts_of(self, record: Recorded, has_lost_tests: bool, added: Mapping[str, Entry]) -> frozenset[str]:
        """Return a line's expected failures that are not mended, gone, or told again on a new line."""
        doubts = self._run.mending.doubts_that_stand(record)
        for entry in added.values():
            doubts.difference_update(entry.doubtful.split(), map(digest, entry.failed))
        if doubts and has_lost_tests:
            tests = [test for link in self._gate for test in checks_of(self._run.report, link)]
            doubts.intersection_update(digest(test.check_name) for test in tests)
        return frozenset(doubts)

    def _may_hide_tests(self, old: Recorded, new: Entry | None) -> bool:
        """Tell whether a line's tests may only seem to be gone, since their file was skipped or did not load."""
        if new and new.failed_to_run:
            return True
        return not old.homes.isdisjoint(self._run.unopened_in(self._environment))

    def _all_files_changed(self, file: RecordFile, old: Entry) -> bool:
        """Tell whether all of a line's test files changed. A test that did not run may be in one that has not."""
        changes = self._prints.changed_files(old.test_files, file.details, commit="")
        return bool(old.test_files) and sum(change.part == "test" for change in changes) == len(old.test_files)

    def _has_seen_all_files(self, old: Entry, new: Entry | None) -> bool:
        """Tell whether each of a line's test files is gone, or has tests on a new line."""
        seen = new.test_files if new else ()
        return bool(old.test_files) and all(
            path in seen or self._prints.tree.hash(path) == GONE for path in old.test_files
        )


def _adds_nothing(new: Entry, doubtful: set[str], current: Sequence[Entry], fresh_from: datetime) -> bool:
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
        and {home for old in recent for home in old.homes.split()}.issuperset(new.homes.split())
    )


def _without_passes(entry: Entry, tests: set[str]) -> Entry:
    """Return a line without the passes of some tests."""
    return replace(entry, passed=" ".join(key for key in entry.passed.split() if key not in tests))


def _without_answered(
    old: Entry, standing: Recorded, new: Entry | None, answered: set[str], may_have_lost_tests: bool
) -> Entry | None:
    """Return an earlier line without the tests that a new one answers for, or None if that leaves nothing.

    `standing` has the failures and doubts that stay whatever the new line says, and `answered` more tests and homes
    that leave it. Others that the new line lacks are kept, since a run may have picked only some, unless they may
    be gone.
    """
    passed, skipped = set(old.passed.split()), set(old.skipped.split())
    failed, failed_to_run = set(standing.failed), set(standing.failed_to_run)
    passed, skipped = passed - answered, skipped - answered
    old = replace(old, homes=" ".join(home for home in old.homes.split() if home not in answered))
    if new:
        answered = {*new.passed.split(), *map(digest, new.failed)}
        passed, skipped = passed - answered, skipped - answered - set(new.skipped.split())
        failed, failed_to_run = failed - set(new.failed), failed_to_run - set(new.failed_to_run)
    if may_have_lost_tests:
        passed.intersection_update(new.skipped.split() if new else ())
        # A file that was skipped as a whole is not among the line's own, so those tell nothing of it.
        skipped.intersection_update(whole.key for whole in standing.wholes)
        old = replace(old, homes=old.homes if standing.doubtful else "")
    skipped |= standing.doubtful
    if not (passed or skipped or failed or failed_to_run):
        return None
    return with_tests(old, passed, skipped, sorted(failed), sorted(failed_to_run))
