"""Sorting files into sources: like files make one, and what is no claim and no result makes none."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from proofsite.files.data_file import DataFile
from proofsite.formats.catalog import format_named
from proofsite.formats.discovery import recognise
from proofsite.formats.format import Format
from proofsite.kinds.catalog import kind_named
from proofsite.model.problems import InputError, Problems, quoted
from proofsite.starter import hints
from proofsite.starter.proposal import NO_GUESS, Proposal
from proofsite.starter.proposing import propose
from proofsite.starter.scripts import is_table_in_other_script

# Manuals have numbered headings and tables too, so a document must also be named for its claims or results.
_OF_CLAIMS = re.compile(
    r"req|spec|srs|prd|task|plan|todo|roadmap|backlog|checklist|trace|matrix|verif|valid|accept|test|result|stor(y|ies)",
    re.I,
)
_UNSURE = "not surely claims or results"
_NOT_ENGLISH = "not in English, so init cannot tell"
_LINE_WITH_ID = re.compile(r"^(#+|\||[-*]( \[.\])?) *[*`]*[A-Z][A-Z-]*\d+\b", re.M)
# Kiro's headings, which have no id of a sort that is read unasked.
_NUMBERED_ID = r"Requirement \d+(?:\.\d+)*"
_NUMBERED_HEADING = re.compile(rf"^#+ +{_NUMBERED_ID}", re.M)
_SHALL = re.compile(r"\bshall\b", re.I)
# A search for records takes long in a large tree, so a file that was only found needs one of these.
_IN_RECORDS = re.compile(
    r": *[\"']?(pass(ed)?|fail(ed)?|broken|ok|success"
    r"|done|completed?|implemented|in.progress|planned|open|closed|to.?do)\b"
    r"|\bshall\b|verified.?by|derived.?from|req(uirement)?.?id|\b(REQ|SRS|SYS)-|passes\W?:|expectedStatus",
    re.I,
)
# Allure writes these beside its results, which have all that they say.
_BESIDE_RESULTS = re.compile(r"[0-9a-f-]{36}-(container|attachment)\b.*|(categories|executor)\.json")


class Source(NamedTuple):
    """Like files, with their format or else a guess at their mapping."""

    files: list[DataFile]
    format: Format | None = None
    proposal: Proposal = NO_GUESS
    # What an id is in its Markdown, where the format does not know that.
    id_pattern: str = ""

    @property
    def is_sure(self) -> bool:
        """Whether its files are hardly anything but claims or results."""
        is_of_results = not hints.keys_of(self.proposal.words).isdisjoint(hints.TEST_WORDS)
        return bool(self.format) or self.proposal.is_sure or is_of_results

    @property
    def is_series(self) -> bool:
        """Whether a runner wrote its files, so that any other of their ending beside them is likely one more."""
        kind = self.format.kind if self.format else self.proposal.kind
        return kind == "tests" and bool(self.format or self.proposal.origin)


@dataclass
class Sorter:
    """Takes files one by one, and gives the sources that they make."""

    # Why each file that looked like data is in no source.
    passed_over: dict[str, str] = field(default_factory=dict)
    _recognised: dict[object, Source] = field(default_factory=dict)
    _mapped: dict[object, Source] = field(default_factory=dict)
    _in_series: dict[DataFile, Source] = field(default_factory=dict)
    _named: set[DataFile] = field(default_factory=set)

    def add_named(self, files: Sequence[DataFile]) -> None:
        """Take files that are surely meant as data. One that cannot be read is refused."""
        problems = Problems()
        self._named.update(files)
        for file in files:
            with problems.gathered():
                self._add(file)
        problems.raise_any()

    def add_found(self, files: Sequence[DataFile]) -> None:
        """Take files that may be anything."""
        files = [file for file in files if file.ending != ".md" or self._is_about_claims(file)]
        unreadable: dict[DataFile, str] = {}
        unlikely = [file for file in files if not self._try(file, unreadable, needs_cue=True)]
        # The one run that failed may look like none of the others, and must not be lost for that.
        places = {_place_of(file) for source in self._all for file in source.files if source.is_sure}
        for file in unlikely:
            if _place_of(file) in places:
                self._try(file, unreadable, needs_cue=False)
        series = {_place_of(file): source for source in self._all if source.is_series for file in source.files}
        for file, problem in unreadable.items():
            if _place_of(file) in series and "/" in file.name:
                self._in_series[file] = series[_place_of(file)]
            elif file.ending in (".csv", ".tsv") or _OF_CLAIMS.search(file.name) or _place_of(file) in places:
                self.passed_over[file.name] = f"not readable ({problem})"

    def sources(self) -> list[Source]:
        """Return the sources, with the mapped ones first."""
        mapped = [joined for alike in self._mapped.values() for joined in self._joined(alike)]
        sources = [*filter(self._is_wanted, mapped), *self._recognised.values()]
        # A result that was cut off stays in its source, which then does not load.
        for file, series in self._in_series.items():
            next(source for source in sources if series.files[0] in source.files).files.append(file)
        return sources

    @property
    def _all(self) -> list[Source]:
        return [*self._mapped.values(), *self._recognised.values()]

    def _is_about_claims(self, document: DataFile) -> bool:
        with suppress(InputError):
            if _OF_CLAIMS.search(document.name) or len(_SHALL.findall(document.text)) > 2:
                return True
            if len(_LINE_WITH_ID.findall(document.text)) > 1:
                self.passed_over[document.name] = _UNSURE
        return False

    def _try(self, file: DataFile, unreadable: dict[DataFile, str], needs_cue: bool) -> bool:
        """Take a file that was found, and tell whether it was looked into."""
        try:
            if needs_cue and file.is_tree and not _IN_RECORDS.search(file.text) and not recognise(file):
                return False
            self._add(file)
        except InputError as error:
            unreadable[file] = error.problems[0].problem
        return True

    def _add(self, file: DataFile) -> None:
        if _BESIDE_RESULTS.fullmatch(file.path.name) and "allure" in file.name.lower():
            return
        if len(sheets := _sheets_of(file)) > 1 and not _has_own_reader(file):
            self._add_sheets(file, sheets)
        elif format := recognise(file):
            has_claims = kind_named(format.kind).has_claims
            key = format.kind, format.name if has_claims else ""
            self._recognised.setdefault(key, Source([], format)).files.append(file)
        elif file.syntax == "markdown" and _NUMBERED_HEADING.search(file.text):
            numbered = Source([], format_named("markdown", "requirements"), id_pattern=_NUMBERED_ID)
            self._recognised.setdefault(_NUMBERED_ID, numbered).files.append(file)
        elif proposal := propose([file]):
            self._mapped.setdefault(_likeness(file, proposal), Source([], proposal=proposal)).files.append(file)
        elif file in self._named:
            self._mapped[file] = Source([file])
        elif reason := _reason_to_name(file):
            self.passed_over[file.name] = reason

    def _add_sheets(self, file: DataFile, sheets: Sequence[str]) -> None:
        """Make a source of each sheet that has claims or results, since a source reads only one."""
        proposals: dict[str, Proposal] = {}
        for sheet in sheets:
            with suppress(InputError):
                if proposal := propose([file], sheet):
                    proposals[sheet] = proposal
        for sheet, proposal in proposals.items():
            self._mapped[file, sheet] = Source([file], proposal=proposal)
        if proposals:
            others = [f"the sheet {quoted(sheet)} of {file.name}" for sheet in sheets if sheet not in proposals]
            self.passed_over |= dict.fromkeys(others, "no id with a status")
        elif file in self._named:
            self._mapped[file] = Source([file])

    def _joined(self, alike: Source) -> list[Source]:
        """Return one source for like files, unless they cannot be told apart in one."""
        if len(alike.files) == 1:
            return [alike]
        proposal = propose(alike.files)
        if proposal and proposal.id and not (proposal.has_claims and proposal.repeats):
            return [Source(alike.files, proposal=proposal)]
        return [Source([file], proposal=propose([file]) or NO_GUESS) for file in alike.files]

    def _is_wanted(self, source: Source) -> bool:
        proposal = source.proposal
        if proposal.is_sure or not self._named.isdisjoint(source.files):
            return True
        has_status_words = not hints.keys_of(proposal.words).isdisjoint(hints.STATUS_WORDS - {"true", "false"})
        if proposal.kind == "requirements" or (hints.is_status_name(proposal.status) and has_status_words):
            for file in source.files:
                self.passed_over[file.name] = _UNSURE
        else:
            for file in filter(is_table_in_other_script, source.files):
                self.passed_over[file.name] = _NOT_ENGLISH
        return False


def _reason_to_name(file: DataFile) -> str:
    """Return why a file in which nothing was found may be data all the same, or nothing."""
    if file.syntax == "markdown" and file.path.stem.lower() == "requirements":
        return "no ids that init knows"
    if is_table_in_other_script(file):
        return _NOT_ENGLISH
    return ""


def _sheets_of(file: DataFile) -> list[str]:
    if file.syntax != "workbook":
        return []
    from proofsite.files.workbooks import visible_sheets  # openpyxl is slow to import.

    return visible_sheets(file)


def _has_own_reader(workbook: DataFile) -> bool:
    """Tell whether a workbook is in a format that finds its sheet by itself."""
    with suppress(InputError):
        format = recognise(workbook)
        return bool(format and format.read)
    return False


def _place_of(file: DataFile) -> tuple[Path, str]:
    return file.path.parent, file.ending


def _likeness(file: DataFile, proposal: Proposal) -> object:
    """Return what files must agree on to be one source."""
    if proposal.origin:
        return proposal.origin
    # A tree's records have more keys where they failed.
    fields = frozenset(proposal.field_names) if file.is_table or proposal.has_claims else file.path.parent
    return file.syntax, proposal.has_claims, proposal.id[:1], proposal.status, proposal.columns, proposal.shape, fields
