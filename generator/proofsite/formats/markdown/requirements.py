"""Requirements in Markdown: in tables, and as headings, list items or paragraphs that start with an id."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from msgspec.structs import replace as with_changes

from proofsite.config.sources import RecordOptions
from proofsite.files.data_file import DataFile
from proofsite.files.layout import Layout, Record, Records
from proofsite.files.markdown.blocks import Markdown
from proofsite.files.markdown.ids import looks_like_id
from proofsite.files.markdown.rows import read_tables, with_heading
from proofsite.files.markdown.tables import Table, plain_cells, tables_in
from proofsite.formats.format import Format, Sample
from proofsite.formats.markdown.entries import Entry, entries_in
from proofsite.formats.markdown.lost_entries import passed_over_entries
from proofsite.formats.markdown.pairs import PairReader, is_obligation
from proofsite.formats.markdown.records import EntryRecords, add, without_tables_of_fields
from proofsite.formats.markdown.starts import ITEM, MENTION, PARAGRAPH, requirement_starts
from proofsite.kinds.reader import SourceReader
from proofsite.model.grouping import grouped
from proofsite.model.problems import Place
from proofsite.model.wording import joined

# A row outweighs a mention, and yields to any other way of writing a requirement.
_ROW = MENTION + 0.5
# As part of the title, this field is vouched for and hidden along with it.
_OTHER_TITLE = "title.other"
# The flag of a list item that only goes on from an id, as "REQ-1 is met by the latch" does.
_MENTION = "mention"
_PREFIX = re.compile(r"\D*")


def requirements_in(document: Markdown, layout: Layout) -> list[Entry]:
    """Return the requirements of a file that are not rows."""
    has_tables = any(table.id_columns(layout) or _starts_with_an_id(document, table) for table in tables_in(document))
    return entries_in(document, requirement_starts(document, layout.id_pattern, has_tables), layout)


def _starts_with_an_id(document: Markdown, table: Table) -> bool:
    return any(looks_like_id(cell) for line in table.row_lines[:1] for cell in plain_cells(document, line)[:1])


def _recognises(sample: Sample) -> bool:
    """Tell whether a file surely has requirements, since two of its entries have ids of one series."""
    if sample.file.syntax != "markdown":
        return False
    starts = requirement_starts(sample.file.markdown, "", has_tables=False).values()
    ids = {start.lead.id for start in starts if start.strength > MENTION and looks_like_id(start.lead.id)}
    series = Counter(match[0] for match in map(_PREFIX.match, ids) if match)
    return max(series.values(), default=0) > 1


def _records(reader: SourceReader, files: Sequence[DataFile], layout: Layout) -> dict[DataFile, Records]:
    """Return the records of each file, without the mere mentions of what another file defines."""
    found: dict[DataFile, Records] = {}
    ids: dict[Place, str] = {}
    for file in files:
        with reader.problems.gathered():
            maker = EntryRecords(file.markdown, file, reader.options.of_kind(RecordOptions), layout)
            found[file] = _records_in(file.markdown, maker, layout)
            ids |= {row.place: maker.full_id(row) for row in found[file].rows}
    defined = {ids[row.place] for records in found.values() for row in records.rows if _MENTION not in row.flags}
    for records in found.values():
        kept = [row for row in records.rows if _MENTION not in row.flags or ids[row.place] not in defined]
        records.rows = [with_changes(row, flags=()) for row in kept]
    return found


def _records_in(document: Markdown, maker: EntryRecords, layout: Layout) -> Records:
    tables = read_tables(document, layout)
    entries = requirements_in(document, layout)
    if not entries:
        return replace(tables, rows=maker.with_full_links(tables.rows))
    headings = {line + 1: heading for entry in entries for line, heading in entry.rows.items()}
    found = [(_ROW, with_heading(row, headings.get(row.place.line or 0, row.group), layout)) for row in tables.rows]
    found += [(strength, _record_of(entry, maker)) for strength, entry in _with_strengths(entries)]
    rows = []
    for alike in grouped(found, lambda each: each[1].text(maker.id_field)).values():
        rows += _joined(alike, maker)
    rows.sort(key=lambda row: row.place.line or 0)
    _add_outer_ones(rows, entries, maker)
    for row in rows:  # In prose, mostly only those that are excluded have a status.
        row.values.setdefault(maker.status_field, "")
    passed_over = without_tables_of_fields(tables.passed_over, entries)
    ids = {row.text(maker.id_field) for row in rows}
    passed_over += passed_over_entries(document, entries, ids, PairReader(document, layout))
    return Records(maker.with_full_links(rows), tables.ragged, passed_over=passed_over)


def _with_strengths(entries: list[Entry]) -> Iterator[tuple[int, Entry]]:
    """Yield each entry with its strength. A plain list item that stands alone only sums up an earlier one in bold."""
    in_bold: set[str] = set()
    for entry in entries:
        start = entry.start
        is_bold = start.source.startswith(("**", "__"))
        is_summary = start.strength == ITEM and not is_bold and not entry.outer and start.lead.id in in_bold
        yield PARAGRAPH if is_summary else start.strength, entry
        if start.strength == ITEM and is_bold:
            in_bold.add(start.lead.id)


def _record_of(entry: Entry, maker: EntryRecords) -> Record:
    record = maker.record_of(entry, entry.start.lead.id, entry.title)
    says_more = entry.outer or entry.pairs or entry.text_lines or is_obligation(entry.title)
    if entry.start.strength == MENTION and not says_more and entry.title[:1].isascii():
        return with_changes(record, flags=(_MENTION,))
    return record


def _add_outer_ones(rows: list[Record], entries: list[Entry], maker: EntryRecords) -> None:
    """Make each requirement a child of the one around it. A summary of it, in some other place, does not count."""
    outer_ids: dict[int | None, str] = {}
    for entry in entries:
        outer_ids |= {line + 1: entry.start.lead.id for line in entry.rows}
        if entry.outer:
            outer_ids[entry.start.line + 1] = entry.outer.start.lead.id
    for row in rows:
        if (outer := outer_ids.get(row.place.line)) and outer != row.text(maker.id_field):
            add(row.values, maker.column("parents"), outer)


def _joined(alike: list[tuple[float, Record]], maker: EntryRecords) -> list[Record]:
    """Make one record of a requirement and of its summaries, such as its row in an overview. The rest are repeats."""
    strongest = max(strength for strength, _ in alike)
    first, *repeats = [record for strength, record in alike if strength == strongest]
    for summary in [record for strength, record in alike if strength != strongest]:
        statuses = {each.text(maker.status_field).casefold() for each in (first, summary)}
        if len(statuses - {""}) > 1:
            repeats.append(summary)
        else:
            first = _with_summary(first, summary, maker)
    return [first, *repeats]


def _with_summary(record: Record, summary: Record, maker: EntryRecords) -> Record:
    """Return a record with all that a summary of it says besides."""
    values = dict(record.values)
    title, text = maker.column("title"), maker.column("text")
    for name in summary.values:
        value = summary.text(name)
        if name == title and record.text(title):
            add(values, _OTHER_TITLE, "" if value in record.text(title) else value)
        elif name == text:
            add(values, text, value, "\n\n")
        elif not record.text(name) or name not in maker.single_fields:
            add(values, name, value)
    return with_changes(record, values=values, more_words=joined("\n", record.more_words, summary.more_words))


FORMAT = Format(
    name="markdown",
    kind="requirements",
    written_as=".md",
    recognises=_recognises,
    joint_records=_records,
    default_for="markdown",
)
