"""JUnit XML. Captured output is never kept, and of the properties only tags and the environment are."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from xml.sax import ContentHandler
from xml.sax.handler import LexicalHandler
from xml.sax.xmlreader import AttributesImpl, Locator

import msgspec

from proofsite.files import limits
from proofsite.files.data_file import DataFile
from proofsite.files.workers import each_file
from proofsite.files.xml_text import parse_xml
from proofsite.formats.cases import Case, Cases
from proofsite.formats.format import Format, Sample, file_by_file
from proofsite.formats.runner_text import day_of, duration, short_message, uncoloured
from proofsite.formats.runners.junit_cases import CaseElement, Message
from proofsite.formats.runners.junit_properties import (
    LEFT_OUT_PROPERTY,
    ROOTDIR_PROPERTY,
    STOPPED_PROPERTY,
    TEARDOWN_PROPERTY,
    Properties,
    Property,
    noted_attributes,
    put_below,
)
from proofsite.formats.runners.junit_totals import Suite, Totals
from proofsite.kinds.reader import Contents, SourceReader
from proofsite.model.facts import Item
from proofsite.model.problems import InputError, Place, Problems, refusal
from proofsite.model.runs import Break

_SUITE_TAGS = ("testsuites", "testsuite")
# Node closes its file with a comment for each total.
_TOTAL = re.compile(r"\s*(fail|cancelled) (\d{1,9})\s*")


def _recognises(sample: Sample) -> bool:
    return sample.xml_root in _SUITE_TAGS


class _Parsed(msgspec.Struct):
    cases: list[Case]
    breaks: list[Break]

    def __reduce__(self) -> tuple[Callable[[bytes], "_Parsed"], tuple[bytes]]:
        # A worker's answer is pickled, which would take a quarter as long as the parsing.
        return _unpacked, (msgspec.msgpack.encode(self),)


def _unpacked(packed: bytes) -> _Parsed:
    return msgspec.msgpack.decode(packed, type=_Parsed)


def _read(reader: SourceReader, files: Sequence[DataFile]) -> Contents:
    cases = Cases(reader)

    def parse(position: int) -> _Parsed | InputError:
        try:
            return _parse(files[position], reader.options.environment)
        except InputError as error:
            return error

    def items_of(reader: SourceReader, file: DataFile) -> list[Item]:
        parsed = next(answers)
        if isinstance(parsed, InputError):
            raise parsed
        reader.note_breaks(file, parsed.breaks)
        run = reader.run_of(file)
        return [cases.as_item(case, run) for case in parsed.cases]

    with each_file([file.path for file in files], parse) as answers:
        return file_by_file(items_of)(reader, files)


def _parse(file: DataFile, environment_field: str) -> _Parsed:
    handler = _Handler(file.name, environment_field)
    parse_xml(file, handler)
    handler.problems.raise_any()
    cases, breaks = handler.totals.finished()
    return _Parsed(cases + handler.left_out, breaks)


@lru_cache(maxsize=256)
def _tag_of(name: str) -> str:
    return name.rpartition(":")[2].lower()


class _Handler(ContentHandler, LexicalHandler):
    """Collects the cases of one file from the parser's events."""

    def __init__(self, file: str, environment_field: str) -> None:
        super().__init__()
        self.totals = Totals()
        self.problems = Problems()
        # The tests that the runner knew of and did not run. No header counts them.
        self.left_out: list[Case] = []
        self._file = file
        self._properties = Properties(environment_field)
        self._position = Locator()
        self._tags: list[str] = []
        self._open_suites: list[Suite] = []
        self._suite_names: tuple[str, ...] = ()
        self._suite_files = [""]
        self._rootdir = ""
        self._with_failed_teardown: set[tuple[str, str]] = set()
        self._open_cases: list[CaseElement] = []
        # The message or property that needs the text of the element that is open now.
        self._awaits_text: Message | Property | None = None

    def setDocumentLocator(self, locator: Locator) -> None:
        """Keep what tells the parser's line."""
        self._position = locator

    def startElement(self, name: str, attrs: AttributesImpl) -> None:
        """Open a suite or a case, or take what a child says about one."""
        tag = _tag_of(name)
        parent = self._tags[-1] if self._tags else ""
        if not parent and tag not in _SUITE_TAGS:
            raise refusal(self._place(), f"its root is <{name}>, so it is not JUnit XML", "check its `format`")
        self._tags.append(tag)
        if len(self._tags) > limits.MAX_DEPTH:
            raise limits.too_deep(self._place())
        if self._awaits_text:
            self._finish_message()
        if tag != "properties":
            self._take_element(tag, parent, {key.lower(): value for key, value in attrs.items()})

    def _take_element(self, tag: str, parent: str, values: dict[str, str]) -> None:
        if tag in _SUITE_TAGS:
            self._open_suite(tag, values)
        elif tag == "testcase":
            self._open_case(values)
        elif self._open_cases:
            self._awaits_text = self._open_cases[-1].take_child(tag, values, is_direct=parent == "testcase")
        elif tag in ("error", "failure") and parent in _SUITE_TAGS:
            self._add_suite_error(values)
        if tag == "property":
            self._take_property(values)

    def characters(self, content: str) -> None:
        """Keep text only if it is a failure's message, or the value of a property that is read."""
        if self._awaits_text:
            self._awaits_text.add(content)

    def comment(self, content: str) -> None:
        """Take a total from a closing comment."""
        if len(self._tags) <= 1 and (total := _TOTAL.fullmatch(content)):
            self.totals.summary[total[1]] = int(total[2]), self._place()

    def endElement(self, name: str) -> None:
        """Close a suite or a case."""
        if self._awaits_text:
            self._finish_message()
        tag = self._tags.pop()
        if tag == "testcase":
            self._close_case()
        elif tag in _SUITE_TAGS:
            self._close_suite(tag)

    def _close_suite(self, tag: str) -> None:
        self.totals.close(self._open_suites.pop())
        self._properties.close()
        if tag == "testsuite":
            self._suite_names = self._suite_names[:-1]
            self._suite_files.pop()
            self._rootdir = ""
            self._with_failed_teardown.clear()

    def _place(self) -> Place:
        return Place(self._file, self._position.getLineNumber())

    def _open_suite(self, tag: str, values: dict[str, str]) -> None:
        outer = self._open_suites[-1] if self._open_suites else None
        self._open_suites.append(self.totals.open(values, self._place(), outer))
        self._properties.open(values)
        if tag == "testsuites":
            return
        name = uncoloured(values.get("name", ""))
        self._suite_names += (name,)
        if name == "Root Suite":  # Cypress names the file only here, in a sibling of the real suites.
            self._suite_files[-1] = values.get("file", "")
        self._suite_files.append(values.get("file") or values.get("filepath") or self._suite_files[-1])

    def _new_case(self, values: dict[str, str]) -> Case:
        return Case(
            place=self._place(),
            suites=self._suite_names,
            classname=uncoloured(values.get("classname") or values.get("class", "")),
            name=uncoloured(values.get("name", "")),
            file=values.get("file") or self._suite_files[-1],
            seconds=duration(values.get("time", "")),
            day=day_of(values.get("timestamp", "")) or self._open_suites[-1].day,
        )

    def _open_case(self, values: dict[str, str]) -> None:
        self._open_cases.append(CaseElement(self._new_case(values), values))
        self._properties.open(values, self._open_cases[-1].case)

    def _take_property(self, values: dict[str, str]) -> None:
        name = values.get("name")
        if name == ROOTDIR_PROPERTY:
            self._rootdir = values.get("value", "")
        elif name == STOPPED_PROPERTY:
            self.totals.breaks.append(Break("cut short", self._place()))
        elif name == TEARDOWN_PROPERTY:
            case = self._new_case(noted_attributes(values, self._place()))
            self._with_failed_teardown.add((case.classname, case.name))
        elif name == LEFT_OUT_PROPERTY:
            self._add_left_out(noted_attributes(values, self._place()))
        else:
            self._awaits_text = self._properties.take(values)

    def _add_left_out(self, attributes: dict[str, str]) -> None:
        case = self._new_case(attributes)
        case.outcome, case.is_left_out = "skipped", True
        if self._rootdir:
            put_below(self._rootdir, case)
        case.message = short_message(attributes.get("message", ""))
        self.left_out.append(case)
        self._properties.open(attributes, case)
        self._properties.close()
        if len(self.left_out) > limits.MAX_ITEMS:
            raise limits.too_many(self._file)

    def _add_suite_error(self, values: dict[str, str]) -> None:
        element = CaseElement(self._new_case({}), {})
        element.case.of_suite = True
        self._properties.open({}, element.case)
        self._properties.close()
        self._awaits_text = element.take_child("error", values, is_direct=True)
        self.totals.add(element, self._open_suites[-1])
        if not self._suite_names:  # It belongs to the run as a whole.
            self.totals.breaks.append(Break("internal error", element.case.place))

    def _finish_message(self) -> None:
        assert self._awaits_text
        self._awaits_text.finish()
        self._awaits_text = None

    def _close_case(self) -> None:
        element = self._open_cases.pop()
        element.close(self.problems)
        self._properties.close()
        if cause := element.break_cause:
            self.totals.breaks.append(Break(cause, element.case.place))
        if (element.case.classname, element.case.name) in self._with_failed_teardown:
            element.case.doubt_pass("failed teardown")
        if self._rootdir and element.is_test:
            put_below(self._rootdir, element.case)
        if element.is_test:
            self.totals.add(element, self._open_suites[-1])
        if self.totals.count > limits.MAX_ITEMS:
            raise limits.too_many(self._file)


FORMAT = Format(name="junit", kind="tests", written_as=".xml", recognises=_recognises, read=_read)
