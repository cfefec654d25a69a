"""The totals in a JUnit file, held against its cases. Some failures, skips and retries leave no other trace."""

import re
from dataclasses import dataclass, field
from datetime import date

from proofsite.formats.cases import Case
from proofsite.formats.runner_text import day_of
from proofsite.formats.runners.junit_cases import CaseElement
from proofsite.model.problems import Place
from proofsite.model.runs import Break

_NUMBER = re.compile(r"\s*(\d{1,15})(?:\.0*)?\s*")


@dataclass
class Suite:
    """A `testsuite` or `testsuites` element, and what its cases have shown so far."""

    header: dict[str, str]
    place: Place
    outer: "Suite | None"
    day: date | None
    # Where its cases start among those of the file.
    start: int
    own_cases: list[Case] = field(default_factory=list)
    # Those whose time is a plain "0", which Jest and Vitest write for a test that has no result.
    timeless: list[Case] = field(default_factory=list)
    # These two take in the suites inside it. A failure that an inner header counts is shown by that suite's break.
    failures: int = 0
    skips: int = 0

    def counted(self, *keys: str) -> int | None:
        """Return the largest count that the header has under any of some names."""
        numbers = [_NUMBER.fullmatch(self.header.get(key, "")) for key in keys]
        return max((int(number[1]) for number in numbers if number), default=None)


class Totals:
    """Gathers the cases of one file, and checks each suite as it closes."""

    def __init__(self) -> None:
        self.breaks: list[Break] = []
        # The counts in the file's closing comments, by their word.
        self.summary: dict[str, tuple[int, Place]] = {}
        self._cases: list[Case] = []
        self._tries: set[int] = set()
        # Node counts a parent test among the failures too, and writes it as a suite.
        self._explained_failures = 0

    @property
    def count(self) -> int:
        """How many cases there are so far."""
        return len(self._cases)

    def open(self, header: dict[str, str], place: Place, outer: Suite | None) -> Suite:
        """Return a suite that starts here."""
        day = day_of(header.get("timestamp", ""))
        if outer and not day:
            day = outer.day
        return Suite(header, place, outer, day, self.count)

    def add(self, element: CaseElement, suite: Suite) -> None:
        """Add a case that stands directly in a suite."""
        self._cases.append(element.case)
        if not element.case.of_suite:
            suite.own_cases.append(element.case)
        if element.attributes.get("time") == "0" and element.case.outcome == "passed":
            suite.timeless.append(element.case)
        suite.failures += element.failures
        suite.skips += element.skips
        self._explained_failures += element.failures

    def close(self, suite: Suite) -> None:
        """Hold a suite's header against all that is in it."""
        self._check_number(suite)
        self._check_endings(suite)
        if suite.failures and suite.outer:
            self._explained_failures += 1
        if counted := self._unexplained_failures(suite):
            self.breaks.append(Break("header", suite.place))
            suite.failures = counted
        skips = suite.counted("skipped", "skips", "skip", "disabled", "ignored") or 0
        if skips > suite.skips:
            for case in self._cases[suite.start :]:
                case.doubt_pass("skip in header")
            suite.skips = skips
        if suite.outer:
            suite.outer.failures += suite.failures
            suite.outer.skips += suite.skips

    def finished(self) -> tuple[list[Case], list[Break]]:
        """Return the file's cases without their failed tries, and the signs that its run broke."""
        if sum(count for count, _ in self.summary.values()) > self._explained_failures:
            _, place = max(self.summary.values(), key=lambda total: total[0])
            self.breaks.append(Break("summary", place))
        return [case for case in self._cases if id(case) not in self._tries], self.breaks

    def _unexplained_failures(self, suite: Suite) -> int:
        """Return how many failures and errors a header counts, if its cases show none of either or of the errors."""
        errors = suite.counted("errors") or 0
        counted = errors + (suite.counted("failures", "failed") or 0)
        if not suite.failures:
            return counted
        # gotestsum counts a package that did not build among the errors, and another's failure does not explain that.
        if errors and counted > suite.failures:
            cases = self._cases[suite.start :]
            return 0 if any(case.outcome == "error" or case.flaky for case in cases) else counted
        return 0

    def _check_number(self, suite: Suite) -> None:
        """Account for the cases that a header does not count."""
        tests = suite.counted("tests")
        if tests is None or len(suite.own_cases) <= tests:
            return
        uncounted = []
        if tests == 0:
            uncounted = suite.own_cases
        elif suite.timeless and sum(not case.has_failed for case in suite.own_cases) > tests:
            uncounted = suite.timeless  # Jest's `test.todo` is among these.
        else:
            self._set_tries_aside(suite.own_cases)
        for case in uncounted:
            case.doubt_pass("not counted")

    def _set_tries_aside(self, cases: list[Case]) -> None:
        """Set aside each bare case that comes again later. That is how pytest writes a try that failed."""
        last = {(case.classname, case.name): case for case in cases}
        for case in cases:
            final = last[case.classname, case.name]
            if case is not final and case.outcome == "passed" and not case.doubt:
                self._tries.add(id(case))
                final.flaky = True

    def _check_endings(self, suite: Suite) -> None:
        """Look for tests that two runners write as bare cases, though they never ended."""
        header, tests = suite.header, suite.counted("tests")
        runner = suite.outer.header.get("name") if suite.outer else None
        # pytest counts exactly, so one more name is a failed try whose retry was cut short.
        is_pytest = "hostname" in header and (header.get("name") == "pytest" or runner == "pytest tests")
        if is_pytest and tests is not None and len({(case.classname, case.name) for case in suite.own_cases}) > tests:
            self.breaks.append(Break("never ended", suite.place))
        # Vitest times a file to the nanosecond, unless its worker died. So too each test, unless --bail came first.
        seconds = header.get("time", "")
        is_timed_finely = len(seconds.partition(".")[2]) > 3
        if runner == "vitest tests" and suite.timeless and (seconds == "0" or (suite.failures and is_timed_finely)):
            self.breaks.append(Break("never ended", suite.place))
