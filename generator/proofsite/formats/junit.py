"""JUnit XML, read as a stream. Captured output and properties are never kept."""

import io
import re
from collections.abc import Iterator
from typing import BinaryIO
from xml.sax import ContentHandler, SAXParseException
from xml.sax.xmlreader import AttributesImpl

from defusedxml import DefusedXmlException
from defusedxml.expatreader import DefusedExpatParser

from proofsite.files import limits
from proofsite.files.data_file import DataFile
from proofsite.files.text import decode, is_damaged_utf8, opened, refuse_conflict
from proofsite.formats.runner_text import OUTCOMES, Result, duration, short_message, uncoloured
from proofsite.model.details import Outcome
from proofsite.model.problems import Place, Problems, quoted, refusal

_CHUNK = 1 << 20
_CHILDREN: dict[str, Outcome] = {
    "error": "error",
    "rerunerror": "error",
    "failure": "failed",
    "rerunfailure": "failed",
    "skipped": "skipped",
}
_FLAKY_CHILDREN = ("flakyfailure", "flakyerror", "rerun")
_ATTRIBUTE_WORDS: dict[str, Outcome] = {
    **dict.fromkeys(("", "run", "completed", "passed", "pass", "success", "successful", "ok"), "passed"),
    **dict.fromkeys(("failed", "fail", "failure"), "failed"),
    **dict.fromkeys(("error", "errored", "timeout", "timedout", "interrupted"), "error"),
    **dict.fromkeys(("disabled", "notrun", "skipped", "skip", "suppressed", "pending", "ignored"), "skipped"),
    **dict.fromkeys(("untested", "todo", "filtered", "cancelled"), "skipped"),
}
# Test runners write these although XML forbids them, as they are or as references.
_CONTROL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_REFERENCE = re.compile(r"&#(?:x([0-9a-fA-F]{1,8})|([0-9]{1,8}));")
_CUT_OFF = ("no element found", "unclosed token", "unclosed CDATA section", "partial character")


def read_junit(file: DataFile) -> list[Result]:
    parser = DefusedExpatParser()
    handler = _Handler(file.name, parser)
    parser.setContentHandler(handler)
    chunk, first_line = "", 1
    with opened(file.path, file.name) as stream:
        try:
            parser.feed("")
            for piece in _chunks(stream):
                first_line += chunk.count("\n")
                chunk = piece
                parser.feed(_CONTROL.sub(_stand_in, _REFERENCE.sub(_legal_reference, chunk)))
            parser.close()
        except SAXParseException as error:
            refuse_conflict(chunk, file.name, first_line)
            fault = "is cut off" if error.getMessage() in _CUT_OFF else "is not well formed"
            problem = f"the XML {fault} ({error.getMessage()}), so none of it was counted"
            remedy = "run the tests again, and let the runner finish writing"
            raise refusal(Place(file.name, error.getLineNumber()), problem, remedy) from error
        except DefusedXmlException as error:
            problem = "it declares XML entities or an outside DTD, which are never expanded"
            raise refusal(handler.place, problem, "remove the DOCTYPE") from error
    handler.problems.raise_any()
    return handler.results


def _chunks(stream: BinaryIO) -> Iterator[str]:
    head = stream.read(_CHUNK)
    while head[-1:] >= b"\x80" and (rest_of_character := stream.read(2)):
        head += rest_of_character
    stream.seek(0)
    # Captured output often holds stray bytes, which must not garble the names of the tests.
    encoding = decode(head)[1]
    text = io.TextIOWrapper(stream, "utf-8" if is_damaged_utf8(head, encoding) else encoding, errors="replace")
    chunk = text.read(_CHUNK).lstrip("\ufeff \t\n")
    while chunk:
        while re.search(r"&#?\w*$", chunk[-11:]) and (rest_of_reference := text.read(1)):
            chunk += rest_of_reference
        yield chunk
        chunk = text.read(_CHUNK)


def _stand_in(match: re.Match[str]) -> str:
    return "␛" if match[0] == "\x1b" else "\ufffd"


def _legal_reference(match: re.Match[str]) -> str:
    code = int(match[1], 16) if match[1] else int(match[2])
    if code > 0x10FFFF or 0xD800 <= code <= 0xDFFF:
        return "\ufffd"
    return chr(code) if _CONTROL.match(chr(code)) else match[0]


class _Handler(ContentHandler):
    def __init__(self, file: str, parser: DefusedExpatParser) -> None:
        super().__init__()
        self.file, self.parser = file, parser
        self.problems = Problems()
        self.results: list[Result] = []
        self.tags: list[str] = []
        self.suites: tuple[str, ...] = ()
        self.suite_files: list[str] = [""]
        # Each open case, with the words of its `status` and `result` attributes.
        self.cases: list[tuple[Result, tuple[str, str]]] = []
        # The result whose message is the text of the element that is open now.
        self.awaits_text: Result | None = None
        self.text = ""

    @property
    def place(self) -> Place:
        return Place(self.file, self.parser.getLineNumber())

    def startElement(self, name: str, attrs: AttributesImpl) -> None:
        tag = name.rpartition(":")[2].lower()
        parent = self.tags[-1] if self.tags else ""
        if not parent and tag not in ("testsuites", "testsuite"):
            raise refusal(self.place, f"its root is <{name}>, so it is not JUnit XML", "export JUnit XML or CTRF")
        self.tags.append(tag)
        if len(self.tags) > limits.MAX_DEPTH:
            raise limits.too_deep(self.place)
        self._take_text()
        if tag == "testsuite":
            self.suites += (uncoloured(attrs.get("name", "")),)
            if self.suites[-1] == "Root Suite":  # Cypress names the file only here, in a sibling of the real suites.
                self.suite_files[-1] = attrs.get("file", "")
            self.suite_files.append(attrs.get("file") or attrs.get("filepath") or self.suite_files[-1])
        elif tag == "testcase":
            self._open_case({key.lower(): value for key, value in attrs.items()})
        elif self.cases and tag in _FLAKY_CHILDREN:
            self.cases[-1][0].flaky = True
        elif self.cases and tag in _CHILDREN:
            self._record(self.cases[-1][0], _CHILDREN[tag], attrs)
        elif tag in ("error", "failure") and parent in ("testsuite", "testsuites"):
            self.results.append(Result(place=self.place, suites=self.suites, file=self.suite_files[-1], of_suite=True))
            self._record(self.results[-1], "error", attrs)

    def characters(self, content: str) -> None:
        if self.awaits_text and len(self.text) < 20_000:
            self.text += content

    def endElement(self, name: str) -> None:
        self._take_text()
        tag = self.tags.pop()
        if tag == "testsuite":
            self.suites = self.suites[:-1]
            self.suite_files.pop()
        elif tag == "testcase":
            self._close_case(*self.cases.pop())

    def _open_case(self, attrs: dict[str, str]) -> None:
        result = Result(
            place=self.place,
            suites=self.suites,
            classname=uncoloured(attrs.get("classname") or attrs.get("class", "")),
            name=uncoloured(attrs.get("name", "")),
            file=attrs.get("file") or self.suite_files[-1],
            seconds=duration(attrs.get("time", "")),
        )
        self.cases.append((result, (attrs.get("status", ""), attrs.get("result", ""))))

    def _record(self, result: Result, outcome: Outcome, attrs: AttributesImpl) -> None:
        if OUTCOMES.index(outcome) < OUTCOMES.index(result.outcome):
            result.outcome, result.message = outcome, short_message(attrs.get("message", ""))
            self.awaits_text = None if result.message else result

    def _take_text(self) -> None:
        if self.awaits_text:
            self.awaits_text.message = short_message(self.text)
            self.awaits_text, self.text = None, ""

    def _close_case(self, result: Result, words: tuple[str, str]) -> None:
        for word in words if result.outcome == "passed" and any(words) else ():
            outcome = _ATTRIBUTE_WORDS.get(re.sub(r"[\s_-]", "", word.lower()))
            if outcome is None:
                problem = f"the case {quoted(result.name)} has the unknown status {quoted(word)}"
                self.problems.add(result.place, problem, "use passed, failed, error or skipped")
            else:
                result.outcome = min(result.outcome, outcome, key=OUTCOMES.index)
        self.results.append(result)
        if len(self.results) > limits.MAX_ITEMS:
            raise limits.too_many(self.file)
