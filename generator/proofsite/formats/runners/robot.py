"""Robot Framework's output.xml, from version 3 on, with tests or tasks. Its log and keywords are never kept."""

import html
import re
from contextlib import suppress
from datetime import datetime

from proofsite.files.data_file import DataFile
from proofsite.files.xml_elements import Dialect, Element, read_elements
from proofsite.files.xml_text import start_of
from proofsite.formats.cases import Case
from proofsite.formats.format import Format, Sample, file_by_file
from proofsite.formats.runner_text import day_of, duration, short_message
from proofsite.formats.runners.labels import Labels
from proofsite.formats.runners.robot_steps import Steps, has_failed_step, status_of
from proofsite.formats.runners.xml_runs import XmlRun, shows_failure
from proofsite.kinds.reader import SourceReader
from proofsite.kinds.tests.words import Outcome
from proofsite.model.facts import Item
from proofsite.model.wording import joined

_DIALECT = Dialect(
    name="Robot Framework's output.xml",
    roots=("robot",),
    nesting="suite",
    texts=("status", "tag", "meta", "item", "msg"),
    unread=("doc", "arguments", "arg", "assign", "var", "value", "pattern", "timeout"),
)
# The description of a real robot, in URDF, has the same root.
_SIGN = re.compile(r"""\sgenerator=["']R[eo]bot|<suite\s""")
_OUTCOMES: dict[str, Outcome] = {
    "pass": "passed",
    "fail": "failed",
    "skip": "skipped",
    "notrun": "skipped",
    "notset": "skipped",
    "": "skipped",
}
# Robot fails each test that it did not reach, and gives it one of these tags.
_NOT_REACHED = ("robot:exit", "robot-exit")
_SIGNAL = "Execution terminated by signal"
_SKIPPED_ON_FAILURE = "Original failure:"
# What `rebot --merge` and the RetryFailed listener write.
_FAILED_BEFORE = re.compile(r'Old status:(?:</span>)? (?:<span class="fail">)?FAIL|\[RETRY\] PASS')
_MERGED_MESSAGE = re.compile(r"New message:</span>(.*?)(?:<hr>|\Z)", re.DOTALL)
_HTML_MARK = "*HTML*"
_HTML_BREAK = re.compile(r"<[bh]r ?/?>")
_HTML_TAG = re.compile(r"<[^<>]*>")
# After these errors Robot goes on without the tests of that file or section, and may exit with 0.
_TESTS_LOST = re.compile(r"Unrecognized (?:section|table) header|^Parsing .{0,1000} failed")


def _recognises(sample: Sample) -> bool:
    return sample.xml_root in _DIALECT.roots and bool(_SIGN.search(start_of(sample.file)))


def _read(reader: SourceReader, file: DataFile) -> list[Item]:
    steps = Steps()
    root = read_elements(file, _DIALECT, steps.close)
    run = XmlRun()
    suites = _Suites(run, is_from_rebot=root.word("generator").startswith("rebot"))
    cases: list[Case] = []
    for suite in root.all("suite"):
        cases += suites.cases_in(suite, (), Labels(reader.options.environment))
    if steps.is_dry_run:
        for case in cases:
            case.doubt_pass("dry run")
    for total in root.all("statistics", "total", "stat"):
        run.check_header(total, cases, failures=("fail",), skips=("skip",))
    for message in root.all("errors", "msg"):
        if message.word("level") == "error" and _TESTS_LOST.search(message.text):
            run.note_break("not loaded", message)
    return run.items(reader, file, cases)


class _Suites:
    """Reads the suites of one file."""

    def __init__(self, run: XmlRun, is_from_rebot: bool) -> None:
        self._run = run
        self._is_from_rebot = is_from_rebot

    def cases_in(self, suite: Element, outer: tuple[str, ...], labels: Labels) -> list[Case]:
        """Return the cases at any depth of a suite. `outer` has the full name of each suite around it."""
        names = (*outer, joined(".", *outer[-1:], suite.get("name")))
        metadata = [*suite.all("meta"), *suite.all("metadata", "item")]
        labels = labels.with_properties((entry.get("name"), entry.text) for entry in metadata)
        cases = []
        for child in suite.children:
            if child.tag == "suite":
                cases += self.cases_in(child, names, labels)
            elif child.tag == "test":
                cases.append(self._case(child, names, suite.get("source"), labels))
        teardowns = [keyword for keyword in suite.all("kw") if keyword.word("type") == "teardown"]
        for teardown in teardowns:
            self._apply_teardown(teardown, cases)
        is_explained = any(map(shows_failure, cases)) or "fail" in map(status_of, teardowns)
        if status_of(suite) == "fail" and not is_explained:
            self._run.note_break("header", suite)
        if not status_of(suite) or _SIGNAL in suite.first("status").text:
            self._run.note_break("cut short", suite)
        return cases

    def _case(self, test: Element, suites: tuple[str, ...], source: str, labels: Labels) -> Case:
        status = test.first("status")
        own_tags = [tag.text for tag in (*test.all("tag"), *test.all("tags", "tag"))]
        labels = labels.with_categories(own_tags)
        case = Case(
            place=test.place,
            suites=suites,
            name=test.get("name"),
            file=source,
            seconds=_seconds(status),
            day=day_of(status.get("start")[:10] or status.get("starttime")[:8]),
            tags=labels.tags,
            environment=labels.environment,
        )
        self._take_status(case, test)
        if not status_of(test):
            self._run.note_break("never ended", test)
        was_interrupted = case.outcome != "passed" and _SIGNAL in status.text
        if was_interrupted or any(tag in _NOT_REACHED for tag in own_tags):
            self._run.note_break("cut short", test)
        return case

    def _take_status(self, case: Case, test: Element) -> None:
        status, word = test.first("status"), status_of(test)
        if word not in _OUTCOMES:
            self._run.note_unknown_word(case, status.get("status"), _OUTCOMES)
            return
        case.outcome = _OUTCOMES[word]
        if case.outcome == "passed":
            case.flaky = bool(_FAILED_BEFORE.search(status.text))
            return
        case.message = _message(status.text)
        if case.outcome == "skipped" and (_SKIPPED_ON_FAILURE in status.text or has_failed_step(test)):
            case.doubt = "expected failure"

    def _apply_teardown(self, teardown: Element, cases: list[Case]) -> None:
        """Give a suite's tests the outcome of its teardown. Robot had written their statuses by then."""
        word = status_of(teardown)
        if word not in ("fail", "skip"):
            return
        # Rebot has done this. In a merged file, the teardown belongs only to the tests that ran last.
        if self._is_from_rebot and any(case.outcome == _OUTCOMES[word] for case in cases):
            return
        message = _message(teardown.first("status").text)
        for case in cases:
            if case.outcome == "passed":
                case.outcome = _OUTCOMES[word]
                case.message = joined(" ", f"Its suite's teardown ended with {word.upper()}.", message)
            elif word == "skip" and case.has_failed:
                case.outcome, case.doubt = "skipped", "expected failure"


def _message(text: str) -> str:
    """Return a status's message as plain text. Of a merged one, that is the message of the last try."""
    if text.startswith(_HTML_MARK):
        if merged := _MERGED_MESSAGE.search(text):
            text = merged[1]
        text = _HTML_BREAK.sub("\n", text.removeprefix(_HTML_MARK))
        text = html.unescape(_HTML_TAG.sub("", text))
    return short_message(text)


def _seconds(status: Element) -> float | None:
    if status.get("elapsed"):
        return duration(status.get("elapsed"))
    # Before version 7 there are two times, or "N/A".
    with suppress(ValueError, TypeError):
        start, end = (datetime.fromisoformat(status.get(name)) for name in ("starttime", "endtime"))
        return duration(str((end - start).total_seconds()))
    return None


FORMAT = Format(name="robot", kind="tests", written_as=".xml", recognises=_recognises, read=file_by_file(_read))
