"""TAP, the Test Anything Protocol. Comments may be captured output, so none is kept."""

import re
from collections.abc import Iterator
from pathlib import PurePosixPath

from proofsite.files import limits
from proofsite.files.data_file import SYNTAX_OF_ENDING, DataFile
from proofsite.files.tree import entries, is_nested, name_key, text_of
from proofsite.formats.cases import Case, items_of_run
from proofsite.formats.format import Format, Sample, file_by_file
from proofsite.formats.private_text import without_machine
from proofsite.formats.runner_text import duration, short_message
from proofsite.formats.runners.junit_properties import SORTS_OF_TAG
from proofsite.formats.runners.tap_lines import PLAN, POINT, VERSION, Point, plain_lines
from proofsite.formats.runners.tap_streams import Block, Stream, Streams, Test
from proofsite.kinds.reader import SourceReader
from proofsite.kinds.tests.spelling import is_source_file
from proofsite.model import tags
from proofsite.model.facts import Item
from proofsite.model.problems import Place, refusal
from proofsite.model.runs import Break

_ENDINGS = (".tap", ".ktap")
_TABLE_HEADER = re.compile(r"[^\t\n]+\t")
_EXPECTED_TO_FAIL = ("todo", "xfail", "xpass")
_SKIP_WORD = re.compile(r"skip\S*\s*", re.IGNORECASE)
# What `bats --timing` puts after every description.
_TIMING = re.compile(r" in \d+ms$")
_BATS_HOOK = re.compile(r"(?:setup|teardown)_(?:file|suite)(?: failed)?|bats-gather-tests")
_PYTEST_ID = re.compile(r"(\S+?\.py)::(.+)")


def _recognises(sample: Sample) -> bool:
    if sample.file.ending in _ENDINGS and sample.file.is_table:
        return True
    # A table or a tree may quote TAP, so a file with such an ending must start as TAP does.
    is_data = sample.file.ending in SYNTAX_OF_ENDING or sample.file.is_tree or _TABLE_HEADER.match(sample.text)
    return _is_tap(sample.text, must_start=bool(is_data))


def _is_tap(text: str, must_start: bool) -> bool:
    """Tell whether a text has a version line, a first test point, or a plan that stands first or has a point."""
    has_plan = has_point = False
    is_first = True
    for line in plain_lines(text):
        if not line or line.startswith("#"):
            continue
        point = POINT.match(line)
        has_point = has_point or bool(point)
        has_plan = has_plan or bool(PLAN.match(line))
        is_point_one = point and point[2] == "1" and not must_start
        if VERSION.match(line) or is_point_one or (has_plan and (is_first or has_point)):
            return True
        if must_start and not has_point:
            return False
        is_first = False
    return False


def _read(reader: SourceReader, file: DataFile) -> list[Item]:
    if not _is_tap(file.text, must_start=False) and not any(map(POINT.match, plain_lines(file.text))):
        problem = "it has no plan and no line that starts with `ok` or `not ok`, so it is not TAP"
        raise refusal(file.name, problem, "save all that the runner prints; `prove` needs `-v` for that")
    parsed = Streams(file.name, file.text)
    maker = _CaseMaker(reader, file)
    for stream in parsed.streams:
        maker.add_stream(stream)
    breaks = parsed.breaks + maker.breaks
    if parsed.result == "FAIL" and not breaks and not any(case.has_failed for case in maker.cases):
        breaks.append(Break("summary", Place(file.name)))
    return items_of_run(reader, file, maker.cases, breaks)


def _suite_of(file: DataFile) -> str:
    """Return the name of a file less its ending and environment. TAP itself does not name its program."""
    name = PurePosixPath(file.name)
    stem = name.name if file.ending == ".t" else name.stem
    if file.environment and file.environment not in name.parent.as_posix():
        stem = stem.replace(file.environment, "").strip("-_. ")
    return stem or "tap"


class _CaseMaker:
    """Makes the cases of one file. A test with subtests is their suite, and no case unless it fails by itself."""

    def __init__(self, reader: SourceReader, file: DataFile) -> None:
        self.cases: list[Case] = []
        self.breaks: list[Break] = []
        self._file = file
        self._root = reader.project.root
        self._environment_key = name_key(reader.options.environment)

    def add_stream(self, stream: Stream) -> None:
        """Add the cases of one program's output."""
        suites = (without_machine(stream.program, self._root) or _suite_of(self._file),)
        top, start = stream.top, len(self.cases)
        if not stream.has_version and not stream.program:
            _drop_timing([test.point for test in top.tests])
        if stream.may_be_tape:
            self.cases += [self._case(point, suites, 0) for point in stream.skips_in_comments]
        self._add_block(top, suites)
        whole = Case(Place(self._file.name, top.line), suites, name="(all tests)")
        if stream.has_died and not any(case.has_failed for case in self.cases[start:]):
            whole.outcome, whole.of_suite, whole.message = "error", True, "The program ended with an error."
            self.cases.append(whole)
        elif top.skip_reason and not top.tests:
            whole.outcome, whole.message = "skipped", _reason_to_skip(top)
            self.cases.append(whole)
        for case in self.cases[start:]:
            case.file = stream.program

    def _add_block(self, block: Block, suites: tuple[str, ...]) -> None:
        if len(suites) > limits.MAX_DEPTH:
            raise limits.too_deep(Place(self._file.name, block.line))
        start = len(self.cases)
        for position, test in enumerate(block.tests, 1):
            self._add_test(test, suites, position)
        cases = self.cases[start:]
        if block.counts_failures and not any(case.has_failed for case in cases):
            self.breaks.append(Break("summary", Place(self._file.name, block.line)))
        if block.counts_skips and not any(case.outcome == "skipped" for case in cases):
            for case in cases:
                case.doubt_pass("skip in header")

    def _add_test(self, test: Test, suites: tuple[str, ...], position: int) -> None:
        case = self._case(test.point, suites, position)
        if test.subtests and test.subtests.tests:
            self._add_parent(case, test.point, test.subtests)
            return
        is_empty = test.subtests or test.point.first_line("type") == "suite"
        if is_empty and case.outcome == "passed":
            case.outcome = "skipped"
            case.message = _reason_to_skip(test.subtests) or "It has no tests."
        if case.has_failed and _BATS_HOOK.fullmatch(case.name):
            case.of_suite = True
        elif case.has_failed and (is_empty or _is_file(case.name)):
            case.of_suite, case.suites = True, (*suites, case.name)
        elif pytest_id := _PYTEST_ID.fullmatch(case.name):
            case.classname, case.name = pytest_id.groups()
        self.cases.append(case)

    def _add_parent(self, parent: Case, point: Point, subtests: Block) -> None:
        start = len(self.cases)
        parent.suites += (parent.name,)
        self._add_block(subtests, parent.suites)
        inner = self.cases[start:]
        for case in inner:
            _inherit(case, parent)
        # Node says whether a test failed for a reason of its own.
        has_own_fault = point.first_line("failuretype") not in ("", "subtestsFailed")
        if parent.has_failed and (has_own_fault or not any(case.has_failed for case in inner)):
            parent.of_suite = True
            self.cases.append(parent)

    def _case(self, point: Point, suites: tuple[str, ...], position: int) -> Case:
        name = point.description or f"test {point.number or position}"
        if _is_file(name):
            name = without_machine(name, self._root)
        case = Case(Place(self._file.name, point.line), suites, name=name)
        _set_outcome(case, point)
        if point.entries:
            case.seconds = duration(point.first_line("durationms"), unit=0.001)
            case.tags = tuple(_tags(point))
            case.environment = _text(point, self._environment_key)
        return case


def _drop_timing(points: list[Point]) -> None:
    """Take the times out of some descriptions, if each test that ran has one."""
    ran = [point for point in points if not point.directive and not _BATS_HOOK.fullmatch(point.description)]
    if all(_TIMING.search(point.description) for point in ran):
        for point in points:
            point.description = _TIMING.sub("", point.description)


def _is_file(name: str) -> bool:
    """Tell whether a description is a path. Node and node-tap report a whole file that way."""
    return is_source_file(name) and (" " not in name or name.startswith("/"))


def _reason_to_skip(block: Block | None) -> str:
    if not block:
        return ""
    word = _SKIP_WORD.match(block.skip_reason)
    return short_message(block.skip_reason[word.end() if word else 0 :])


def _set_outcome(case: Case, point: Point) -> None:
    if point.directive in ("timeout", "error"):
        case.outcome = "error"
    elif point.directive:
        case.outcome = "skipped"
        if point.directive in _EXPECTED_TO_FAIL or not point.is_ok:
            case.doubt = "expected failure"
    elif not point.is_ok:
        case.outcome = "failed"
    if case.outcome != "passed":
        case.message = short_message(point.reason or _text(point, "message") or _text(point, "error"))


def _inherit(case: Case, parent: Case) -> None:
    """Give a subtest the tags, environment and directive of the test that it is in."""
    case.tags += parent.tags
    case.environment = case.environment or parent.environment
    if parent.outcome == "skipped" and (case.outcome == "passed" or (case.has_failed and parent.doubt)):
        case.outcome, case.doubt, case.message = "skipped", parent.doubt, case.message or parent.message


def _text(point: Point, key: str) -> str:
    value = point.diagnostic(key)
    return "" if is_nested(value) else text_of(value)


def _tags(point: Point) -> Iterator[tuple[str, str]]:
    for key in point.entries:
        if key in SORTS_OF_TAG:
            yield from ((SORTS_OF_TAG[key], text_of(value)) for value in entries(point.diagnostic(key)))
        elif key == "tags":
            for value in entries(point.diagnostic(key)):
                yield from tags.of_runner(text_of(value))


FORMAT = Format(name="tap", kind="tests", written_as=".tap", recognises=_recognises, read=file_by_file(_read))
