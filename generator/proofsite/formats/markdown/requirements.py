"""Requirements in Markdown: in tables, and as headings, list items or paragraphs that start with an id."""

import re
from collections import Counter

from proofsite.config.sources import RecordOptions
from proofsite.files.data_file import DataFile
from proofsite.files.layout import Layout, Record, Records
from proofsite.files.markdown.blocks import Markdown
from proofsite.files.markdown.ids import looks_like_id
from proofsite.files.markdown.rows import read_tables
from proofsite.files.markdown.tables import tables_in
from proofsite.formats.format import Format, Sample
from proofsite.formats.markdown.entries import Entry, entries_in
from proofsite.formats.markdown.records import EntryRecords, add
from proofsite.formats.markdown.starts import MENTION, requirement_starts
from proofsite.kinds.reader import SourceReader
from proofsite.model.grouping import grouped

# A row outweighs a mention, and yields to any other way of writing a requirement.
_ROW = MENTION + 0.5
_PREFIX = re.compile(r"\D*")


def requirements_in(document: Markdown, layout: Layout) -> list[Entry]:
    """Return the requirements of a file that are not rows."""
    has_tables = any(table.id_columns(layout) for table in tables_in(document))
    return entries_in(document, requirement_starts(document, layout.id_pattern, has_tables), layout)


def _recognises(sample: Sample) -> bool:
    """Tell whether a file surely has requirements, since two of its entries have ids of one series."""
    if sample.file.syntax != "markdown":
        return False
    starts = requirement_starts(sample.file.markdown, "", has_tables=False).values()
    ids = {start.lead.id for start in starts if start.strength > MENTION and looks_like_id(start.lead.id)}
    series = Counter(match[0] for match in map(_PREFIX.match, ids) if match)
    return max(series.values(), default=0) > 1


def _records(reader: SourceReader, file: DataFile, layout: Layout) -> Records:
    document = file.markdown
    maker = EntryRecords(document, file, reader.options.of_kind(RecordOptions), layout)
    records = read_tables(document, layout)
    entries = requirements_in(document, layout)
    if not entries:
        records.rows = maker.with_full_links(records.rows)
        return records
    found: list[tuple[float, Record]] = [(_ROW, row) for row in records.rows]
    outer_ids = {}
    for entry in entries:
        record = maker.record_of(entry, entry.start.lead.id, entry.title)
        found.append((entry.start.strength, record))
        if entry.outer and entry.outer.start.lead.id != entry.start.lead.id:
            outer_ids[record.place.line] = entry.outer.start.lead.id
    rows = []
    for alike in grouped(found, lambda each: each[1].text(maker.id_field)).values():
        rows += _joined(alike, maker)
    # Only where it is defined is a requirement part of the one around it.
    for row in rows:
        add(row.values, maker.column("parents"), outer_ids.get(row.place.line, ""))
    rows.sort(key=lambda row: row.place.line or 0)
    return Records(maker.with_full_links(rows), records.ragged, passed_over=records.passed_over)


def _joined(alike: list[tuple[float, Record]], maker: EntryRecords) -> list[Record]:
    """Make one record of a requirement and of its summaries, such as its row in an overview. The rest are repeats."""
    strongest = max(strength for strength, _ in alike)
    records = [record for strength, record in alike if strength == strongest]
    for strength, summary in alike:
        if strength != strongest and not _takes_in(records[0], summary, maker):
            records.append(summary)
    return records


def _takes_in(record: Record, summary: Record, maker: EntryRecords) -> bool:
    """Add all that a summary says to a record and return true, unless the two differ in their status."""
    title, text = maker.column("title"), maker.column("text")
    statuses = {each.text(maker.status_field).casefold() for each in (record, summary)}
    if len(statuses - {""}) > 1:
        return False
    for name in summary.values:
        value = summary.text(name)
        if name in (title, text) and record.text(title):
            if value not in record.text(title) and value not in record.text(text):
                add(record.values, text, value, "\n\n")
        elif not record.text(name) or name not in maker.single_fields:
            add(record.values, name, value)
    return True


FORMAT = Format(
    name="markdown",
    kind="requirements",
    written_as=".md",
    recognises=_recognises,
    records=_records,
    default_for="markdown",
)
