"""What the attributes and children of one JUnit `testcase` say about it."""

import re

from proofsite.formats.cases import Case
from proofsite.formats.runner_text import LONGEST_TEXT, is_generic, short_message, with_last_line
from proofsite.kinds.tests.words import WORST_FIRST, Outcome
from proofsite.model.problems import Problems, quoted
from proofsite.model.runs import Cause

# The weightiest first. Surefire lists the later tries of a failed test as reruns, and its first one counts.
_OUTCOME_CHILDREN: dict[str, Outcome] = {
    "error": "error",
    "failure": "failed",
    "rerunerror": "error",
    "rerunfailure": "failed",
    "skipped": "skipped",
}
_FLAKY_CHILDREN = ("flakyfailure", "flakyerror", "rerun")
_HARMLESS_CHILDREN = ("properties", "property", "system-out", "system-err", "attachments", "attachment")
_ATTRIBUTE_WORDS: dict[str, Outcome] = {
    **dict.fromkeys(("", "run", "completed", "passed", "pass", "success", "successful", "ok"), "passed"),
    **dict.fromkeys(("failed", "fail", "failure"), "failed"),
    **dict.fromkeys(("error", "errored", "timeout", "timedout", "interrupted"), "error"),
    **dict.fromkeys(("disabled", "notrun", "skipped", "skip", "suppressed", "pending", "ignored"), "skipped"),
    **dict.fromkeys(("untested", "todo", "filtered", "cancelled"), "skipped"),
}
_DOUBTFUL_ATTRIBUTES = ("failure", "error", "failures", "errors", "failed", "skipped")
_NO = ("0", "false", "no")
# CTest writes these as skips, and exits with 8.
_COULD_NOT_START = re.compile(
    r"Unable to find executable|Required Files Missing|Fixture dependency failed|Missing Configuration"
    r"|Failed to (?:start|change working directory)|Insufficient resources|Invalid resource spec"
)
_GO_PANIC = re.compile(r"^panic: ", re.MULTILINE)
_WORKER_CRASHED = re.compile(r"""failed on setup with "worker '\w+' crashed while running""")
_EXPECTED_TO_FAIL = re.compile(r"(?:pytest\.)?xfail|expected (?:test )?failure", re.IGNORECASE)


class Message:
    """The text of a failure, for a case whose `message` attribute is missing or says nothing."""

    def __init__(self, case: Case) -> None:
        self._case = case
        self._start = ""
        self._end = ""

    def add(self, text: str) -> None:
        """Take more text. Only its two ends are kept."""
        if len(self._start) < LONGEST_TEXT:
            self._start += text
        self._end += text
        if len(self._end) > 2 * LONGEST_TEXT:
            # From the start of a line, so that no secret is parted from its name.
            self._end = self._end[-LONGEST_TEXT:].partition("\n")[2]

    def finish(self) -> None:
        """Give the case its message."""
        self._case.has_crashed |= bool(_GO_PANIC.search(self._start) or _GO_PANIC.search(self._end))
        if self._case.message:
            self._case.message = with_last_line(self._case.message, self._end)
        else:
            self._case.message = short_message(self._start)


class CaseElement:
    """A case while its element is read."""

    __slots__ = ("_deciding_child", "_is_expected_to_fail", "_is_odd", "attributes", "case", "failures", "skips")

    def __init__(self, case: Case, attributes: dict[str, str]) -> None:
        self.case = case
        self.attributes = attributes
        # How many of each it shows, for holding against the headers. A try that failed is a failure.
        self.failures = 0
        self.skips = 0
        self._deciding_child = ""
        self._is_expected_to_fail = False
        self._is_odd = False

    @property
    def is_test(self) -> bool:
        """Whether it stands for a test. For one that it never finished, pytest writes a case with only a time."""
        return self._has_a_name or bool(self._deciding_child)

    @property
    def break_cause(self) -> Cause | None:
        """Why this case shows that its run broke, if it does."""
        if not self._has_a_name or self.case.has_crashed:
            return "never ended"
        if (self.case.classname, self.case.name) == ("pytest", "internal") and self.case.has_failed:
            return "internal error"
        return None

    def take_child(self, tag: str, attributes: dict[str, str], is_direct: bool) -> Message | None:
        """Take what an element inside the case says. Return the message that needs that element's text, if any."""
        if tag in _OUTCOME_CHILDREN:
            return self._take_outcome(tag, attributes)
        if tag in _FLAKY_CHILDREN:
            self.case.flaky = True
            self.failures += 1
        elif tag == "property" and attributes.get("name") == "fail":  # Playwright's `test.fail()`.
            self._is_expected_to_fail = attributes.get("value", "").lower() not in _NO
        elif is_direct and tag not in _HARMLESS_CHILDREN:
            self._is_odd = True
        return None

    def close(self, problems: Problems) -> None:
        """Settle the case's outcome, now that all its children are known."""
        case = self.case
        for key in ("status", "result"):
            if key in self.attributes and not case.has_failed:
                self._take_word(self.attributes[key], problems)
        if case.outcome != "passed":
            self._count_outcome()
        if self._is_expected_to_fail and not case.has_failed:
            case.outcome, case.doubt = "skipped", "expected failure"
        if self._is_odd:
            case.doubt_pass("unknown child")
        if not self.attributes.keys().isdisjoint(_DOUBTFUL_ATTRIBUTES) and self._has_bad_attribute():
            case.doubt_pass("failure attribute")

    def _count_outcome(self) -> None:
        case = self.case
        self.failures = max(self.failures, case.has_failed)
        self.skips = max(self.skips, case.outcome == "skipped")
        if case.outcome == "skipped" and _COULD_NOT_START.match(case.message):
            case.outcome = "error"

    @property
    def _has_a_name(self) -> bool:
        return "name" in self.attributes or bool(self.case.classname)

    def _has_bad_attribute(self) -> bool:
        values = [self.attributes.get(key, "").strip().lower() for key in _DOUBTFUL_ATTRIBUTES]
        return any(value not in ("", *_NO) for value in values)

    def _take_outcome(self, tag: str, attributes: dict[str, str]) -> Message | None:
        message = attributes.get("message", "")
        if tag == "skipped":
            self.skips += 1
            self._is_expected_to_fail |= bool(_EXPECTED_TO_FAIL.match(attributes.get("type") or message))
        else:
            self.failures += 1
        order = list(_OUTCOME_CHILDREN)
        if self._deciding_child and order.index(self._deciding_child) <= order.index(tag):
            return None
        self._deciding_child = tag
        self.case.outcome = _OUTCOME_CHILDREN[tag]
        self.case.message = short_message(message)
        self.case.has_crashed |= bool(_WORKER_CRASHED.match(message))
        if self.case.message and not is_generic(self.case.message):
            return None
        return Message(self.case)

    def _take_word(self, word: str, problems: Problems) -> None:
        case = self.case
        outcome = _ATTRIBUTE_WORDS.get(re.sub(r"[\s_-]", "", word.lower()))
        if outcome:
            case.outcome = min(case.outcome, outcome, key=WORST_FIRST.index)
        elif not self._deciding_child:
            problem = f"the case {quoted(case.name)} has the unknown status {quoted(word)}"
            problems.add(case.place, problem, "use passed, failed, error or skipped")
