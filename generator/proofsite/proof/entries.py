"""The new lines of a record: what this run showed of each check."""

from collections.abc import Sequence

from msgspec.structs import replace

from proofsite.files.record_files import Entry
from proofsite.judge.linked import checks_of
from proofsite.judge.whole_skips import WholeSkips, home_keys
from proofsite.kinds.catalog import kind_named
from proofsite.kinds.kind import Kind
from proofsite.model.digests import digest
from proofsite.model.facts import DOUBTFUL, Link, Result
from proofsite.model.grouping import grouped
from proofsite.model.report import ROW, JudgedItem, Report


class Outcomes:
    """How the tests of one link went in one environment."""

    def __init__(self, link: Link, skips: WholeSkips) -> None:
        self.link = link
        self._skips = skips
        self.results: list[Result] = []
        self._passed: set[str] = set()
        self._skipped: set[str] = set()
        # Expected failures, passes in doubt and partial rows. They count as skips do, and also speak against a pass.
        self._doubtful: set[str] = set()
        self._rows: set[str] = set()
        self._wholes: set[str] = set()
        self._homes: set[str] = set()
        self._failed: set[str] = set()
        self._failed_to_run: set[str] = set()

    @property
    def has_failures(self) -> bool:
        """Whether any test failed, or could not be run."""
        return bool(self._failed or self._failed_to_run)

    @property
    def shows_something(self) -> bool:
        """Whether any test has an outcome other than a skip."""
        return bool(self._passed or self.has_failures or self._doubtful)

    def add(self, test: JudgedItem, results: Sequence[Result], kind: Kind) -> None:
        """Take in the results of one test, or of one that stands for a whole module. The worst one counts."""
        name, stands_for = test.check_name, kind.stands_for(test)
        self.results += results
        self._homes.update(home_keys(kind, test))
        outcomes = {result.outcome for result in results}
        if results[0].check == ROW:
            self._rows.add(digest(name))
        if any(DOUBTFUL in result.flags or result.outcome == "partial" for result in results):
            self._doubtful.add(digest(name))
        if "failed" in outcomes and stands_for:
            self._failed_to_run.add(stands_for)
        elif "failed" in outcomes:
            self._failed.add(name)
        elif outcomes == {"verified"}:
            self._passed.add(digest(name))
        else:
            self._skipped.add(digest(name))
            if stands_for and digest(name) not in self._doubtful:
                whole = self._skips.as_whole(test)
                self._wholes.add(":".join([whole.key, whole.name, *whole.files]))

    def filled_into(self, entry: Entry) -> Entry:
        """Return a line with these outcomes. A skip in one source yields to a pass in another."""
        failed = set(map(digest, self._failed))
        passed = self._passed - failed - self._doubtful
        skipped = self._skipped - passed - failed
        entry = replace(entry, doubtful=" ".join(self._doubtful), rows=" ".join(self._rows))
        entry = replace(entry, wholes=" ".join(sorted(self._wholes)), homes=" ".join(sorted(self._homes)))
        return with_tests(entry, passed, skipped, sorted(self._failed), sorted(self._failed_to_run))


def outcomes_by_environment(report: Report, gate: Sequence[Link], skips: WholeSkips) -> dict[str, list[Outcomes]]:
    """Return the outcomes of each link that has more than skips, in each environment.

    Beside those, a test that has passed nowhere is kept even as a skip, or the others would pass for its whole link.
    """
    found: dict[str, dict[str, Outcomes]] = {}
    for link in gate:
        for test in (*checks_of(report, link), *[report.by_key[key] for key in link.targets.excused]):
            source = report.by_name[test.source]
            # A ledger that is committed is its own record, and must be able to take a pass back.
            if test.verdict == "excluded" or not (source.per_run or source.has_tests):
                continue
            for environment, own in grouped(test.checks, lambda result: result.run.environment).items():
                outcomes = found.setdefault(environment, {}).setdefault(link.key, Outcomes(link, skips))
                outcomes.add(test, own, kind_named(source.kind))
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
    has_gaps = link.targets.skipped or link.targets.excused
    # A name with no line has no result, and holds its claim back by that. Only results tell of tags.
    return outcomes.shows_something or bool(has_gaps and (link.owner or link.key in showing))


def with_tests(entry: Entry, passed: set[str], skipped: set[str], failed: list[str], not_run: list[str]) -> Entry:
    """Return a line with only some tests, and the outcome that they come to."""
    entry = replace(entry, passed=" ".join(sorted(passed)), skipped=" ".join(sorted(skipped)))
    entry = replace(entry, doubtful=" ".join(sorted(skipped.intersection(entry.doubtful.split()))))
    entry = replace(entry, rows=" ".join(sorted((passed | skipped).intersection(entry.rows.split()))))
    entry = replace(entry, wholes=" ".join(each for each in entry.wholes.split() if each.partition(":")[0] in skipped))
    entry = replace(entry, failed=tuple(failed), failed_to_run=tuple(not_run))
    if failed or not_run:
        return replace(entry, outcome="failed")
    return replace(entry, outcome="partly passed" if skipped else "passed")
