"""What the readers of Robot Framework, TRX and NUnit share: one file's run, and holding its headers to its cases."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from proofsite.files.data_file import DataFile
from proofsite.files.xml_elements import Element
from proofsite.formats.cases import Case, items_of_run
from proofsite.kinds.reader import SourceReader
from proofsite.model.facts import Item
from proofsite.model.problems import Problems, choose_from, quoted
from proofsite.model.runs import Break, Cause


@dataclass
class XmlRun:
    """What is wrong with one file, or with its run, as far as the file was read."""

    breaks: list[Break] = field(default_factory=list)
    problems: Problems = field(default_factory=Problems)

    def note_break(self, cause: Cause, element: Element) -> None:
        """Note that an element shows the run to be broken."""
        self.breaks.append(Break(cause, element.place))

    def note_unknown_word(self, case: Case, word: str, known: Iterable[str]) -> None:
        """Note that a case has a status that its format lacks."""
        problem = f"the test {quoted(case.name)} has the unknown status {quoted(word)}"
        self.problems.add(case.place, problem, choose_from(word.lower(), filter(None, known)))

    def check_header(
        self, header: Element, cases: Sequence[Case], failures: Sequence[str], skips: Sequence[str]
    ) -> None:
        """Hold a header to the cases under it. `failures` and `skips` are its attributes that count those."""
        if counts_any(header, failures) and not any(map(shows_failure, cases)):
            self.note_break("header", header)
        if counts_any(header, skips) and all(case.outcome != "skipped" for case in cases):
            for case in cases:
                case.doubt_pass("skip in header")

    def items(self, reader: SourceReader, file: DataFile, cases: Iterable[Case]) -> list[Item]:
        """Return the file's cases as items, or raise its problems."""
        self.problems.raise_any()
        return items_of_run(reader, file, cases, self.breaks)


def shows_failure(case: Case) -> bool:
    """Tell whether a case explains a failure that a header counts."""
    return case.has_failed or case.flaky or case.doubt == "expected failure"


def counts_any(header: Element, names: Sequence[str]) -> bool:
    """Tell whether one of some attributes is a number above 0."""
    for name in names:
        with suppress(ValueError):
            if float(header.get(name) or 0) > 0:
                return True
    return False
