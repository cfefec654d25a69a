"""The events of one run of one Go package, to its cases."""

import re
from dataclasses import dataclass, field

from proofsite.formats.cases import Case
from proofsite.formats.runner_text import day_of, short_message
from proofsite.formats.runners.go_events import BUILD_FAILURE, Event
from proofsite.formats.runners.labels import Labels
from proofsite.kinds.tests.words import Outcome
from proofsite.model.problems import Place
from proofsite.model.runs import Break

OUTCOMES: dict[str, Outcome] = {"pass": "passed", "fail": "failed", "skip": "skipped"}

_CRASH = re.compile(r"^(?:panic: |fatal error: |signal: ).*", re.MULTILINE)
# What `t.Error`, `t.Skip` and `t.Log` write: a place and a text, whose later lines are indented further.
_LOGGED = re.compile(r"^([ \t]+)\S+\.go:\d+:.*(?:\n\1[ \t].*)*", re.MULTILINE)
_LAST_WORDS = ("PASS\n", "FAIL\n")


@dataclass(slots=True)
class _Test:
    """A test from its start. It counts as an error until it ends."""

    case: Case
    parent: "_Test | None"
    output: list[str] = field(default_factory=list)
    subtests: list["_Test"] = field(default_factory=list)
    has_ended: bool = False


class Package:
    """Gathers one package's events, from its first to its `pass`, `fail` or `skip`."""

    def __init__(self, name: str, place: Place, environment_field: str) -> None:
        self.breaks: list[Break] = []
        self._name = name
        self._place = place
        self._environment_field = environment_field
        self._tests: list[_Test] = []
        # With `-count`, a name has several runs.
        self._latest: dict[str, _Test] = {}
        self._output: list[str] = []
        self._has_output = False

    def take(self, event: Event, line: int) -> None:
        """Take any event but the package's last."""
        test = self._latest.get(event.test)
        if event.action == "output":
            self._has_output = True
            (test.output if test and not test.has_ended else self._output).append(event.output)
        elif event.action == "run" and event.test:
            self._start(event, line)
        elif event.action in OUTCOMES:
            if not test or test.has_ended:
                test = self._start(event, line)
            test.case.seconds = event.elapsed if (event.elapsed or 0) >= 0 else None
            test.case.place = Place(self._place.file, line)
            _end(test, OUTCOMES[event.action])
        elif event.action == "attr" and test:
            self._take_attribute(test.case, event.key, event.value)

    def finish(self, last: Event | None, place: Place, build_output: str = "") -> list[Case]:
        """Return the cases, given the package's last event if it has one."""
        has_failed = bool(last and last.action == "fail")
        ran_to_its_end = bool(last and not has_failed) or any(text.endswith(_LAST_WORDS) for text in self._output)
        cases = self._settled_cases(ran_to_its_end)
        if not last:
            self.breaks.append(Break("cut off", self._place))
        elif has_failed and cases and self._has_output and not ran_to_its_end and not self.breaks:
            self.breaks.append(Break("stopped", place))
        if last and has_failed and not any(case.has_failed for case in cases):
            cases.append(self._own_failure(last, place, build_output))
        return cases

    def _start(self, event: Event, line: int) -> _Test:
        place = Place(self._place.file, line)
        case = Case(place, (self._name,), self._name, event.test, outcome="error", day=day_of(event.time[:10]))
        test = _Test(case, self._parent_of(event.test))
        if test.parent:
            test.parent.subtests.append(test)
        self._tests.append(test)
        self._latest[event.test] = test
        return test

    def _parent_of(self, name: str) -> _Test | None:
        """Return the test that a subtest is in. A subtest's own name may have slashes too."""
        while "/" in name:
            name = name.rpartition("/")[0]
            if name in self._latest and not self._latest[name].has_ended:
                return self._latest[name]
        return None

    def _take_attribute(self, case: Case, key: str, value: str) -> None:
        labels = Labels(self._environment_field, case.environment, case.tags).with_properties([(key, value)])
        case.tags, case.environment = labels.tags, labels.environment

    def _settled_cases(self, ran_to_its_end: bool) -> list[Case]:
        cases = []
        for test in self._tests:
            if test.parent:
                test.case.tags += test.parent.case.tags
                test.case.environment = test.case.environment or test.parent.case.environment
            if not test.has_ended and ran_to_its_end:
                # Go reports no pass for a benchmark.
                if test.case.name.startswith("Benchmark"):
                    continue
                _end_by_output(test)
            if not test.has_ended:
                test.case.message = _crash_in("".join(test.output)) or "It started and never ended."
                self.breaks.append(Break("never ended", test.case.place))
            cases.append(test.case)
        for test in self._tests:
            _take_tags_of_subtests(test)
        return cases

    def _own_failure(self, last: Event, place: Place, build_output: str) -> Case:
        """Return the case that stands for the whole package, under the name that gotestsum gives it."""
        case = Case(place, (self._name,), self._name, "TestMain", outcome="error", day=day_of(last.time[:10]))
        output = "".join(self._output)
        if failure := BUILD_FAILURE.search(output):
            case.name = failure[2]
        elif last.failed_build:
            case.name = "[build failed]"
        errors = [line for line in build_output.splitlines() if not line.startswith("#")]
        case.message = short_message("\n".join(errors)) or _crash_in(output)
        return case


def _end(test: _Test, outcome: Outcome) -> None:
    test.has_ended, test.case.outcome = True, outcome
    if outcome != "passed":
        output = "".join(test.output)
        test.case.message = _crash_in(output) or _last_logged(output)
    test.output.clear()


def _end_by_output(test: _Test) -> None:
    """End a test by its line of text. Before 1.20, Go misses that after output with no line end."""
    output = "".join(test.output)
    for action in ("fail", "skip", "pass"):
        if f"--- {action.upper()}: {test.case.name} (" in output:
            _end(test, OUTCOMES[action])
            return


def _take_tags_of_subtests(test: _Test) -> None:
    """Let a test that failed by itself fail the claims of all the subtests in it."""
    if not test.case.has_failed or any(subtest.case.has_failed for subtest in test.subtests):
        return
    tags = dict.fromkeys(test.case.tags)
    inner = list(test.subtests)
    while inner:
        subtest = inner.pop()
        tags.update(dict.fromkeys(subtest.case.tags))
        inner += subtest.subtests
    test.case.tags = tuple(tags)


def _crash_in(output: str) -> str:
    crash = _CRASH.search(output)
    return short_message(crash[0]) if crash else ""


def _last_logged(output: str) -> str:
    """Return the last thing that a test logged. What it printed is captured output."""
    logged = [entry[0] for entry in _LOGGED.finditer(output)]
    if not logged:
        return ""
    return short_message("\n".join(line.strip() for line in logged[-1].split("\n")))
