"""Sorting files into sources: like files make one, and what is no claim and no result makes none."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from proofsite.files.data_file import DataFile
from proofsite.formats.discovery import recognise
from proofsite.formats.format import Format
from proofsite.kinds.catalog import kind_named
from proofsite.model.problems import InputError, Problems, quoted
from proofsite.starter import hints
from proofsite.starter.proposal import NO_GUESS, Proposal
from proofsite.starter.proposing import propose

# Manuals have numbered headings and tables too, so a document must also be named for its claims or results.
_OF_CLAIMS = re.compile(
    r"req|spec|srs|prd|task|plan|todo|roadmap|backlog|checklist|trace|matrix|verif|valid|accept|test|result|stor(y|ies)",
    re.I,
)
_SHALL = re.compile(r"\bshall\b", re.I)
_IN_RECORDS = re.compile(
    r": *[\"']?(pass(ed)?|fail(ed)?|ok|success|done|completed?|implemented|in.progress|planned|open|closed|to.?do)\b"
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


@dataclass
class Sorter:
    """Takes files one by one, and gives the sources that they make."""

    # Why each file that looked like data is in no source.
    passed_over: dict[str, str] = field(default_factory=dict)
    _recognised: dict[object, Source] = field(default_factory=dict)
    _mapped: dict[object, Source] = field(default_factory=dict)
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
        for file in files:
            try:
                self._add(file)
            except InputError as error:
                if file.ending in (".csv", ".tsv") or (_OF_CLAIMS.search(file.name) and file.ending != ".md"):
                    self.passed_over[file.name] = f"not readable ({error.problems[0].problem})"

    def sources(self) -> list[Source]:
        """Return the sources, with the mapped ones first."""
        mapped = [joined for alike in self._mapped.values() for joined in self._joined(alike)]
        return [*filter(self._is_wanted, mapped), *self._recognised.values()]

    def _add(self, file: DataFile) -> None:
        is_named = file in self._named
        if _BESIDE_RESULTS.fullmatch(file.path.name) and "allure" in file.name.lower():
            return
        if not is_named and file.syntax == "markdown" and not _is_about_claims(file):
            return
        format = recognise(file)
        if not format and len(sheets := _sheets_of(file)) > 1:
            self._add_sheets(file, sheets)
        elif format:
            has_claims = kind_named(format.kind).has_claims
            key = format.kind, format.name if has_claims else ""
            self._recognised.setdefault(key, Source([], format)).files.append(file)
        elif not is_named and not _may_have_records(file):
            return
        elif proposal := propose([file]):
            self._mapped.setdefault(_likeness(file, proposal), Source([], proposal=proposal)).files.append(file)
        elif is_named:
            self._mapped[file] = Source([file])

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
                self.passed_over[file.name] = "not surely claims or results"
        return False


def _sheets_of(file: DataFile) -> list[str]:
    if file.syntax != "workbook":
        return []
    from proofsite.files.workbooks import visible_sheets  # openpyxl is slow to import.

    return visible_sheets(file)


def _is_about_claims(document: DataFile) -> bool:
    return bool(_OF_CLAIMS.search(document.name)) or len(_SHALL.findall(document.text)) > 2


def _may_have_records(file: DataFile) -> bool:
    """Tell whether a file is worth a search for records, which takes long in a large tree."""
    return not file.is_tree or bool(_IN_RECORDS.search(file.text))


def _likeness(file: DataFile, proposal: Proposal) -> object:
    """Return what files must agree on to be one source."""
    if proposal.origin:
        return proposal.origin
    # A tree's records have more keys where they failed.
    fields = frozenset(proposal.field_names) if file.is_table or proposal.has_claims else file.path.parent
    return file.syntax, proposal.has_claims, proposal.id[:1], proposal.status, proposal.columns, proposal.shape, fields
