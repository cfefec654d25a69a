"""JUnit XML. Captured output and properties are never kept."""

import re
from xml.sax import ContentHandler
from xml.sax.xmlreader import AttributesImpl, Locator

from proofsite.files import limits
from proofsite.files.data_file import DataFile
from proofsite.files.xml_text import parse_xml
from proofsite.formats.cases import Case, as_item
from proofsite.formats.format import Format, Sample, file_by_file
from proofsite.formats.runner_text import LONGEST_TEXT, duration, short_message, uncoloured
from proofsite.kinds.reader import SourceReader
from proofsite.kinds.tests.words import WORST_FIRST, Outcome
from proofsite.model.facts import Item
from proofsite.model.problems import Place, Problems, quoted, refusal

_SUITE_TAGS = ("testsuites", "testsuite")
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


def _recognises(sample: Sample) -> bool:
    return sample.file.syntax == "xml"


def _read(reader: SourceReader, file: DataFile) -> list[Item]:
    handler = _Handler(file.name)
    parse_xml(file, handler)
    handler.problems.raise_any()
    run = reader.run_of(file)
    return [as_item(case, run, reader.project.root) for case in handler.cases]


class _Handler(ContentHandler):
    """Collects the cases of one file from the parser's events."""

    def __init__(self, file: str) -> None:
        super().__init__()
        self.cases: list[Case] = []
        self.problems = Problems()
        self._file = file
        self._position = Locator()
        self._tags: list[str] = []
        self._suites: tuple[str, ...] = ()
        self._suite_files = [""]
        # Each open case, with the words of its `status` and `result` attributes.
        self._open_cases: list[tuple[Case, list[str]]] = []
        # The case whose message is the text of the element that is open now, and that text so far.
        self._awaits_text: Case | None = None
        self._text = ""

    def setDocumentLocator(self, locator: Locator) -> None:
        """Keep what tells the parser's line."""
        self._position = locator

    def startElement(self, name: str, attrs: AttributesImpl) -> None:
        """Open a suite or a case, or take the outcome that a child gives."""
        tag = name.rpartition(":")[2].lower()
        parent = self._tags[-1] if self._tags else ""
        if not parent and tag not in _SUITE_TAGS:
            raise refusal(self._place(), f"its root is <{name}>, so it is not JUnit XML", "export JUnit XML or CTRF")
        self._tags.append(tag)
        if len(self._tags) > limits.MAX_DEPTH:
            raise limits.too_deep(self._place())
        self._take_text()
        if tag == "testsuite":
            self._open_suite(attrs)
        elif tag == "testcase":
            self._open_case(attrs)
        elif self._open_cases:
            self._take_child(tag, attrs)
        elif tag in ("error", "failure") and parent in _SUITE_TAGS:
            self.cases.append(Case(place=self._place(), suites=self._suites, file=self._suite_files[-1], of_suite=True))
            self._worsen(self.cases[-1], "error", attrs)

    def characters(self, content: str) -> None:
        """Keep text only if it is a failure's message."""
        if self._awaits_text and len(self._text) < LONGEST_TEXT:
            self._text += content

    def endElement(self, name: str) -> None:
        """Close a suite or a case."""
        self._take_text()
        tag = self._tags.pop()
        if tag == "testsuite":
            self._suites = self._suites[:-1]
            self._suite_files.pop()
        elif tag == "testcase":
            self._close_case()

    def _place(self) -> Place:
        return Place(self._file, self._position.getLineNumber())

    def _open_suite(self, attrs: AttributesImpl) -> None:
        name = uncoloured(attrs.get("name", ""))
        self._suites += (name,)
        if name == "Root Suite":  # Cypress names the file only here, in a sibling of the real suites.
            self._suite_files[-1] = attrs.get("file", "")
        self._suite_files.append(attrs.get("file") or attrs.get("filepath") or self._suite_files[-1])

    def _open_case(self, attrs: AttributesImpl) -> None:
        values = {key.lower(): value for key, value in attrs.items()}
        case = Case(
            place=self._place(),
            suites=self._suites,
            classname=uncoloured(values.get("classname") or values.get("class", "")),
            name=uncoloured(values.get("name", "")),
            file=values.get("file") or self._suite_files[-1],
            seconds=duration(values.get("time", "")),
        )
        self._open_cases.append((case, [values[key] for key in ("status", "result") if key in values]))

    def _take_child(self, tag: str, attrs: AttributesImpl) -> None:
        case, _ = self._open_cases[-1]
        if tag in _FLAKY_CHILDREN:
            case.flaky = True
        elif tag in _CHILDREN:
            self._worsen(case, _CHILDREN[tag], attrs)

    def _worsen(self, case: Case, outcome: Outcome, attrs: AttributesImpl) -> None:
        if WORST_FIRST.index(outcome) < WORST_FIRST.index(case.outcome):
            case.outcome = outcome
            case.message = short_message(attrs.get("message", ""))
            if not case.message:
                self._awaits_text = case

    def _take_text(self) -> None:
        if self._awaits_text:
            self._awaits_text.message = short_message(self._text)
            self._awaits_text = None
            self._text = ""

    def _close_case(self) -> None:
        case, words = self._open_cases.pop()
        # The attributes decide only where no child did.
        if case.outcome == "passed":
            for word in words:
                self._take_word(case, word)
        self.cases.append(case)
        if len(self.cases) > limits.MAX_ITEMS:
            raise limits.too_many(self._file)

    def _take_word(self, case: Case, word: str) -> None:
        outcome = _ATTRIBUTE_WORDS.get(re.sub(r"[\s_-]", "", word.lower()))
        if outcome is None:
            problem = f"the case {quoted(case.name)} has the unknown status {quoted(word)}"
            self.problems.add(case.place, problem, "use passed, failed, error or skipped")
        else:
            case.outcome = min(case.outcome, outcome, key=WORST_FIRST.index)


FORMAT = Format(kind="tests", recognises=_recognises, read=file_by_file(_read))
