"""Entries to records with the names that a source's mapping reads, so that they are read like any rows."""

import re
from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from proofsite.config.sources import RecordOptions
from proofsite.files.data_file import DataFile
from proofsite.files.layout import HEADING, Layout, Record
from proofsite.files.markdown.blocks import Markdown
from proofsite.files.markdown.rows import with_heading
from proofsite.files.markdown.tables import or_empty
from proofsite.files.tree import Tree, name_key, text_of
from proofsite.formats.markdown.entries import Entry
from proofsite.formats.markdown.pairs import TEXT_KEYS
from proofsite.model.passed_over import PassedOver
from proofsite.model.tags import names_in
from proofsite.model.wording import joined

# These are about an item, and no part of what it says. Any other line might be, as "Timeout: 5 s" is.
_ABOUT_IT = re.compile(r"owner|author|assignee|reviewer|priority|estimate|tags|labels|date|created|(last)?updated")


class EntryRecords:
    """Makes the records of one file's entries."""

    def __init__(self, document: Markdown, file: DataFile, options: RecordOptions, layout: Layout) -> None:
        self._document = document
        self._file = file
        self._options = options
        self._layout = layout
        self.id_field = next((part for part in options.id if not part.startswith("$")), "id")
        self.status_field = options.status_fields[0] or "status"
        # Those in which a second value would make nonsense.
        self.single_fields = (self.id_field, self.status_field, options.group, self.column("verification"), HEADING)

    def column(self, name: str) -> str:
        """Return the field that the mapping reads a built-in one from."""
        if name == "title":
            return self._options.title or name
        return self._options.fields.get(name) or name

    def record_of(self, entry: Entry, id: str, title: str) -> Record:
        """Return an entry's record."""
        values: dict[str, Tree] = {self.id_field: id, self.column("title"): title}
        add(values, self.column("text"), entry.text_in(self._document), "\n\n")
        spellings = {name_key(name): name for name in values}
        spellings |= {key: self.column("text") for key in TEXT_KEYS if key not in self._layout.hidden_keys}
        spellings |= self._layout.spellings
        more_words = []
        for pair in entry.pairs:
            name = spellings.setdefault(name_key(pair.key), pair.key)
            add(values, name, or_empty(pair.value))
            if not self._layout.reads(name) and not _ABOUT_IT.fullmatch(name_key(name)):
                more_words.append(f"{pair.key}: {pair.value}")
        record = Record(values, self._document.place(entry.start.line), more_words="\n".join(more_words))
        return with_heading(record, entry.heading, self._layout)

    def full_id(self, record: Record) -> str:
        """Return the id that the mapping makes of a record, which may start with the name of its folder."""
        values = {**record.values, **self._file.own_fields, HEADING: record.group}
        return joined(" ", *[text_of(values.get(part)) for part in self._options.id])

    def with_full_links(self, records: list[Record]) -> list[Record]:
        """Return records whose links to one another have those ids."""
        if len(self._options.id) == 1:
            return records
        full_ids = {record.text(self.id_field): self.full_id(record) for record in records}
        return [replace(record, values={**record.values, **self._links(record, full_ids)}) for record in records]

    def _links(self, record: Record, full_ids: Mapping[str, str]) -> dict[str, Tree]:
        links: dict[str, Tree] = {}
        for column in (self.column("parents"), self.column("dependencies")):
            if names := record.text(column):
                links[column] = "\n".join(full_ids.get(name, name) for name in names_in(names))
        return links


def without_tables_of_fields(passed_over: Sequence[PassedOver], entries: Sequence[Entry]) -> list[PassedOver]:
    """Leave out the tables that gave no rows because they hold the fields of an entry."""
    read = {line + 1 for entry in entries for line in entry.tables_of_fields}
    return [each for each in passed_over if each.place.line not in read]


def add(values: dict[str, Tree], name: str, value: str, between: str = "\n") -> None:
    """Add a value to a field, unless it has just that one already."""
    before = text_of(values.get(name))
    if value != before and value:
        values[name] = joined(between, before, value)
