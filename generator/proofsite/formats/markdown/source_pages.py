"""A Markdown file that is both a source and a page of the site: what it may show, and where its ids stand."""

import os
import re
from collections import Counter
from collections.abc import Iterator
from functools import cached_property, partial
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from proofsite.config.project import Project
from proofsite.config.sources import RecordOptions
from proofsite.files.data_file import DataFile
from proofsite.files.layout import Layout, Record
from proofsite.files.markdown.blocks import Markdown, parse_markdown
from proofsite.files.markdown.rows import read_tables
from proofsite.files.markdown.tables import tables_in
from proofsite.files.text import with_plain_line_ends
from proofsite.files.tree import name_key
from proofsite.formats.discovery import as_configured, files_of, format_for, format_of_records
from proofsite.formats.format import Format
from proofsite.formats.hidden_pairs import HiddenPairs
from proofsite.formats.hiding import hidden_keys, is_hidden
from proofsite.formats.mapping import layout_of
from proofsite.formats.markdown import requirements, task_list
from proofsite.formats.markdown.entries import Entry
from proofsite.formats.markdown.hidden_text import without_hidden
from proofsite.formats.markdown.records import EntryRecords
from proofsite.kinds.reader import SourceReader
from proofsite.model.documents import IdSpot
from proofsite.model.problems import Problems, refusal

# Snippets, include-markdown and markdown-include.
_INCLUDES = re.compile(r"-8<-|\{%-?\s*include|\{!")


class _Reading(NamedTuple):
    """How one source reads one file."""

    source: str
    file: DataFile
    options: RecordOptions
    layout: Layout
    hidden: set[str]
    format: Format | None
    reads_tables: bool

    @property
    def is_understood(self) -> bool:
        """Whether it is read by its tables, headings and lists, and not as a file of some tool's own."""
        return self.format in (None, task_list.FORMAT, requirements.FORMAT)

    def entries(self, document: Markdown) -> list[Entry]:
        """Return the tasks or requirements that are not rows."""
        if self.format is task_list.FORMAT:
            return task_list.tasks_in(document, self.layout)[0]
        if self.format is requirements.FORMAT:
            return requirements.requirements_in(document, self.layout)
        return []


class SourcePages:
    """The Markdown files that a project's sources read."""

    def __init__(self, project: Project) -> None:
        self._project = project

    def has(self, path: Path | str) -> bool:
        """Tell whether a file is one of them."""
        return os.path.realpath(path) in self._readings

    def can_show(self, path: Path | str) -> bool:
        """Tell whether a file is one of them, and it is known where all that its sources hide stands in it."""
        readings = self._readings.get(os.path.realpath(path), [])
        return bool(readings) and all(map(_can_show, readings))

    def refuse_inclusion(self, text: str, page: str) -> None:
        """Refuse a page that has an extension or a plugin take in one of them, with its hidden fields."""
        if not _INCLUDES.search(text):
            return
        for reading in chain.from_iterable(self._readings.values()):
            name = re.escape(reading.file.path.name)
            if reading.hidden and re.search(
                rf"(?:{_INCLUDES.pattern})[^\n]*{name}|^[^\s(]*{name}$", text, re.MULTILINE
            ):
                problem = f"it takes in {reading.file.name}, which has hidden fields"
                raise refusal(page, problem, "link to that file as a page of the docs folder, where they are taken out")

    def shown(self, path: Path | str, text: str) -> str:
        """Return the text of a file without what its sources hide."""
        for reading in self._readings.get(os.path.realpath(path), []):
            if reading.hidden:
                document = parse_markdown(with_plain_line_ends(text), reading.file.name)
                hides = partial(is_hidden, reading.hidden)
                text = without_hidden(document, reading.entries(document), hides, HiddenPairs(reading.hidden))
        return text

    def spots(self, path: Path | str, text: str) -> list[IdSpot]:
        """Return where each row, task and requirement has its id in the text of a file."""
        found: list[IdSpot] = []
        for reading in self._readings.get(os.path.realpath(path), []):
            if reading.is_understood:
                found += _spots(parse_markdown(text, reading.file.name), reading)
        return found

    @cached_property
    def _readings(self) -> dict[str, list[_Reading]]:
        readings: dict[str, list[_Reading]] = {}
        for name, options in self._project.config.sources.items():
            if not isinstance(options, RecordOptions):
                continue
            for file in files_of(self._project, options):
                if file.ending in (".md", ".markdown"):
                    reading = self._reading(name, as_configured(file, options), options)
                    readings.setdefault(os.path.realpath(file.path), []).append(reading)
        return readings

    def _reading(self, name: str, file: DataFile, options: RecordOptions) -> _Reading:
        reads_tables = options.is_mapped
        format = format_of_records(file, options) if options.is_mapped else format_for(file, options)
        if not options.is_mapped and format is task_list.FORMAT:
            options = task_list.with_default_mapping(options)
        layout = SourceReader(self._project, name, options, Problems()).with_options(layout_of(options))
        hidden = hidden_keys(self._project, options, (options.title,))
        # On the page, a hidden field goes by the name of its column.
        columns = [name_key(own[0]) for role, own in options.columns_by_role.items() if own and is_hidden(hidden, role)]
        return _Reading(name, file, options, layout, hidden.union(filter(None, columns)), format, reads_tables)


def _can_show(reading: _Reading) -> bool:
    if reading.file.syntax != "markdown":
        return False
    if not reading.hidden:
        return True
    # Without its titles or its text, a page is nothing.
    return reading.is_understood and reading.hidden.isdisjoint(("title", "text")) and not _may_rename_hidden(reading)


def _may_rename_hidden(reading: _Reading) -> bool:
    """Tell whether a filter may make a hidden field from a column of another name."""
    program = name_key(reading.options.records)
    return "entries" in program or any(key in program for key in reading.hidden)


def _spots(document: Markdown, reading: _Reading) -> Iterator[IdSpot]:
    layout, options = reading.layout, reading.options
    maker = EntryRecords(document, reading.file, options, layout)
    rows = {row.place.line: row for row in read_tables(document, layout).rows} if reading.reads_tables else {}
    uses = Counter(row.text(maker.id_field) for row in rows.values())

    def spot(record: Record, line: int, column: int) -> IdSpot:
        group = record.text(options.group) or record.group
        written = record.text(maker.id_field)
        # Of several rows with one id, a filter may have kept any.
        id = "" if options.records and uses[written] > 1 else maker.full_id(record)
        return IdSpot(line, column, written, reading.source, group, id)

    for entry in reading.entries(document):
        yield spot(maker.record_of(entry, entry.start.lead.id, ""), entry.start.line, entry.start.column)
    for table in tables_in(document):
        for position in table.id_columns(layout)[:1]:
            for line in table.row_lines:
                if (row := rows.get(line + 1)) and (cells := document.cells(line)[position:]):
                    yield spot(row, line, cells[0].start)
