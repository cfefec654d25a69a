"""The lines of a TAP file to its streams, each a tree of tests, and the signs that one of them did not finish."""

import re
from dataclasses import dataclass, field

from proofsite.files import limits
from proofsite.formats.runners.tap_lines import PLAN, VERSION, Point, plain_lines, point_in, unescaped
from proofsite.model.problems import Place
from proofsite.model.runs import Break, Cause

# `prove -v` names each program before its output, and has a verdict after it and one at the end.
_PROGRAM = re.compile(r"(?:\[[\d:]+\] )?(\S+\.t) \.{2,}(?: (.*))?$")
_PROGRAM_PASSED = re.compile(r"ok(?: +\d+(?:\.\d+)? m?s\b.*)?$")
_PROGRAM_FAILED = re.compile(r"Dubious, test returned \d+|(\S+\.t) +\(Wstat: [1-9]")
_RESULT = re.compile(r"Result: (PASS|FAIL|NOTESTS)$")

_BAIL_OUT = re.compile(r"bail out!|Bailout called\.", re.IGNORECASE)
_SUBTEST = re.compile(r"# Subtest: (.*)")
# The closing comments of Node, tape, node-tap, Test::More and the kernel.
_FAILURES = re.compile(
    r"# *(?:(?:fail|cancelled):? +0*[1-9]\d*$|failed [1-9]\d* (?:of \d+ )?tests?$|Looks like you failed"
    r"|Looks like your test (?:exited|died)|Totals:.* (?:fail|error):[1-9])"
)
_SKIPS = re.compile(r"# *(?:(?:skip|skipped|todo):? +0*[1-9]\d*$|Totals:.* skip:[1-9])")
_TAPE_SKIP = re.compile(r"# SKIP (.+)")


@dataclass(slots=True)
class Test:
    """A test point, and the subtests that it sums up."""

    point: Point
    subtests: "Block | None" = None


@dataclass(slots=True)
class Block:
    """The tests that one plan counts: those of a stream, or the subtests of a test."""

    line: int
    indent: int = 0
    tests: list[Test] = field(default_factory=list)
    planned: int | None = None
    plan_is_last: bool = False
    # What its plan gives as the reason for having no tests.
    skip_reason: str = ""
    # Subtests that wait for their test point.
    waiting: "Block | None" = None
    counts_failures: bool = False
    counts_skips: bool = False

    @property
    def is_complete(self) -> bool:
        """Whether its plan leaves room for no more tests."""
        return self.planned is not None and (self.plan_is_last or len(self.tests) >= self.planned)

    @property
    def meets_plan(self) -> bool:
        """Whether it has each number of its plan once, in any order."""
        numbers, number = set(), 0
        for test in self.tests:
            number = number + 1 if test.point.number is None else test.point.number
            numbers.add(number)
        return len(self.tests) == self.planned and numbers == set(range(1, len(self.tests) + 1))


@dataclass
class Stream:
    """The output of one program."""

    top: Block
    # Its file, where `prove` names that.
    program: str = ""
    has_version: bool = False
    is_ktap: bool = False
    # `prove` says that it ended with an error.
    has_died: bool = False
    announces_subtests: bool = False
    # tape has no test point for a test that it skips, only a comment.
    skips_in_comments: list[Point] = field(default_factory=list)

    @property
    def may_be_tape(self) -> bool:
        """Whether it has the shape of tape's output."""
        return self.has_version and self.top.plan_is_last and not self.announces_subtests


class Streams:
    """Reads one file."""

    def __init__(self, file: str, text: str) -> None:
        self.streams = [Stream(Block(1))]
        self.breaks: list[Break] = []
        # The last line of `prove`.
        self.result = ""
        self._file = file
        self._line = 0
        self._open = [self.streams[0].top]
        self._programs: dict[str, Stream] = {}
        # The names in `# Subtest:` comments that no test point has answered yet, by their indentation.
        self._announced: dict[int, str] = {}
        self._last_point: Point | None = None
        # Only comments and YAML have come since that point.
        self._follows_point = False
        self._yaml_indent: int | None = None
        self._count = 0
        for line in plain_lines(text):
            self._line += 1
            self._take(line)
        self._finish(has_line_end=text.endswith("\n"))

    @property
    def _stream(self) -> Stream:
        return self.streams[-1]

    def _take(self, line: str) -> None:
        text = line.lstrip(" \t")
        indent = len(line) - len(text)
        if self._took_yaml(line, text, indent) or not text:
            return
        if text.startswith("#"):
            self._take_comment(text, indent)
            return
        follows_point, self._follows_point = self._follows_point, False
        if not indent and self._took_line_of_prove(text):
            return
        if point := point_in(text, self._line, self._stream.is_ktap):
            self._take_point(point, indent)
        else:
            self._take_other(text, indent, follows_point)

    def _take_other(self, text: str, indent: int, follows_point: bool) -> None:
        if plan := PLAN.match(text):
            self._take_plan(int(plan[1]), unescaped(plan[2] or ""), indent)
        elif version := VERSION.match(text):
            self._take_version(bool(version[1]), indent)
        elif _BAIL_OUT.match(text):
            self._note("stopped")
        elif text == "{" and follows_point and self._last_point:
            self._last_point.has_open_brace = True
        elif text == "}":
            self._close_buffered(indent)

    def _took_yaml(self, line: str, text: str, indent: int) -> bool:
        """Take a line if it belongs to a YAML block. A block that is never closed ends with its indentation."""
        if self._yaml_indent is None:
            if text == "---" and self._follows_point and indent > self._open[-1].indent:
                self._yaml_indent = indent
            return self._yaml_indent is not None
        assert self._last_point
        if text and indent < self._yaml_indent:
            self._yaml_indent = None
            return False
        if text == "..." and indent == self._yaml_indent:
            self._yaml_indent = None
        else:
            self._last_point.add_yaml(line[self._yaml_indent :])
        return True

    def _took_line_of_prove(self, text: str) -> bool:
        if program := _PROGRAM.match(text):
            self._start_program(program[1], program[2] or "")
        elif not self._programs:
            return False
        elif failed := _PROGRAM_FAILED.match(text):
            self._programs.get(failed[1], self._stream).has_died = True
        elif result := _RESULT.match(text):
            self.result = "FAIL" if self.result == "FAIL" else result[1]
        else:
            return self._stream.top.is_complete and bool(_PROGRAM_PASSED.match(text))
        return True

    def _start_program(self, name: str, rest: str) -> None:
        self._start_stream()
        self._stream.program = name
        self._programs[name] = self._stream
        if self.result != "FAIL":
            self.result = ""
        if rest.startswith("skipped"):
            self._take_plan(0, rest, 0)

    def _take_comment(self, text: str, indent: int) -> None:
        if subtest := _SUBTEST.match(text):
            self._announced[indent] = unescaped(subtest[1])
            self._stream.announces_subtests = True
        elif skip := _TAPE_SKIP.match(text):
            self._stream.skips_in_comments.append(Point(self._line, True, None, skip[1], "skip"))
        elif indent == self._open[-1].indent:
            self._open[-1].counts_failures |= bool(_FAILURES.match(text))
            self._open[-1].counts_skips |= bool(_SKIPS.match(text))

    def _take_version(self, is_ktap: bool, indent: int) -> None:
        if indent:
            self._block_at(indent)
        elif self._stream.has_version or self._has_begun:
            self._start_stream()
        self._stream.has_version |= not indent
        self._stream.is_ktap |= is_ktap

    def _take_plan(self, planned: int, reason: str, indent: int) -> None:
        if not indent and self._stream.top.planned is not None:
            self._start_stream()
        block = self._block_at(indent)
        if block.planned is not None or (planned and reason.lower().startswith("skip")):
            self._note("plan")
        block.planned, block.plan_is_last, block.line = planned, bool(block.tests), self._line
        if not planned:
            block.skip_reason = reason

    def _take_point(self, point: Point, indent: int) -> None:
        if not indent and point.number == 1 and self._stream.top.is_complete:
            self._start_stream(subtests=self._take_waiting(0))
        block = self._block_at(indent)
        if block.plan_is_last:
            self._note("plan")
        if block.waiting:
            self._check(block.waiting, needs_plan=not self._stream.is_ktap)
        elif any(depth > indent for depth in self._announced):  # It announced subtests, and had none.
            block.waiting = Block(self._line, indent)
        block.tests.append(Test(point, block.waiting))
        block.waiting = None
        # A comment that a test follows was no total.
        block.counts_failures = block.counts_skips = False
        self._announced = {depth: name for depth, name in self._announced.items() if depth < indent}
        self._last_point, self._follows_point = point, True
        self._count += 1
        if self._count > limits.MAX_ITEMS:
            raise limits.too_many(self._file)

    def _close_buffered(self, indent: int) -> None:
        """End subtests that follow their test point, in braces. Any other brace is a program's own output."""
        block = next(block for block in reversed(self._open) if block.indent <= indent)
        if block.indent != indent or not block.tests or not block.tests[-1].point.has_open_brace:
            return
        test = block.tests[-1]
        test.point.has_open_brace = False
        test.point.description = test.point.description.removesuffix("{").rstrip()
        test.subtests = test.subtests or self._take_waiting(indent)
        if test.subtests:
            self._check(test.subtests, needs_plan=True)

    def _take_waiting(self, indent: int) -> Block | None:
        """Return the subtests that wait for a test point with some indentation. They then wait no more."""
        block = self._block_at(indent)
        subtests, block.waiting = block.waiting, None
        return subtests

    def _block_at(self, indent: int) -> Block:
        """Return the block with some indentation. Deeper ones end here, and wait for their test point."""
        while self._open[-1].indent > indent:
            inner = self._open.pop()
            self._end_unanswered(inner)
            if self._open[-1].indent < indent:
                self._open.append(Block(inner.line, indent))
            self._end_unanswered(self._open[-1])
            self._open[-1].waiting = inner
        if self._open[-1].indent < indent:
            self._open.append(Block(self._line, indent))
        if len(self._open) > limits.MAX_DEPTH or indent > 8 * limits.MAX_DEPTH:
            raise limits.too_deep(Place(self._file, self._line))
        return self._open[-1]

    def _end_unanswered(self, block: Block) -> None:
        """Keep the subtests whose test point never came, as those of a test that has no result."""
        if inner := block.waiting:
            self._note("never ended", inner.line)
            name = self._announced.get(block.indent) or self._announced.get(inner.indent, "")
            block.tests.append(Test(Point(inner.line, is_ok=True, description=name), inner))
            block.waiting = None

    @property
    def _has_begun(self) -> bool:
        top = self._stream.top
        return bool(top.tests or top.waiting or top.planned is not None or len(self._open) > 1)

    def _start_stream(self, subtests: Block | None = None) -> None:
        """End the stream so far, and start another. Its first test may have had subtests already."""
        if self._has_begun or self._stream.has_version or self._stream.program:
            self._end_stream()
        else:
            self.streams.pop()
        self.streams.append(Stream(Block(self._line, waiting=subtests)))
        self._open = [self._stream.top]
        self._announced = {}

    def _end_stream(self) -> None:
        self._end_unanswered(self._block_at(0))
        self._check(self._stream.top, needs_plan=True)

    def _check(self, block: Block, needs_plan: bool) -> None:
        if block.planned is None and needs_plan:
            self._note("no plan", block.line)
        elif block.planned is not None and not block.meets_plan:
            self._note("plan", block.line)

    def _finish(self, has_line_end: bool) -> None:
        self._end_stream()
        if self._yaml_indent is not None or (self._programs and not self.result):
            self._note("cut off")
        last = self._last_point
        if not last or not last.is_ok or last.directive:
            return
        # A directive may have been cut off its line, or subtests off its brace.
        awaits_subtests = last.has_open_brace and not self._stream.top.plan_is_last
        if (last.line == self._line and not has_line_end) or awaits_subtests:
            self._note("cut off", last.line)

    def _note(self, cause: Cause, line: int = 0) -> None:
        self.breaks.append(Break(cause, Place(self._file, line or self._line)))
