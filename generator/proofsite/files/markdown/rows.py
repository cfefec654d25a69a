"""The records in the tables of a Markdown file."""

import re

from msgspec.structs import replace

from proofsite.files import limits
from proofsite.files.layout import HEADING, Layout, Record, Records
from proofsite.files.markdown.blocks import Markdown
from proofsite.files.markdown.lost_rows import (
    passed_over_tables,
    refuse_slips,
    refuse_stray_rows,
    refuse_unread_failures,
)
from proofsite.files.markdown.tables import Table, or_empty, tables_in
from proofsite.files.tables import EXTRA_CELLS, column_names, padded
from proofsite.files.tree import Tree
from proofsite.model.passed_over import PassedOver
from proofsite.model.problems import Problems

# Words in bold, alone in a row, head the rows below.
_SUBHEADING = re.compile(r"\*\*[^*\d]+\*\*|__\D+__")


def read_tables(document: Markdown, layout: Layout) -> Records:
    """Return the rows of every table that has the id column or, for a filter, a column that the filter reads."""
    read: list[Table] = []
    others: list[Table] = []
    for table in tables_in(document):
        (read if _is_read(table, layout) else others).append(table)
    records = Records()
    problems = Problems()
    for table in read:
        with problems.gathered():
            _add_rows(document, table, layout, records)
    refuse_slips(document, read, layout, problems)
    refuse_stray_rows(document, read, layout, problems)
    refuse_unread_failures(document, others, layout, problems)
    problems.raise_any()
    known_ids = {row.text(part) for row in records.rows for part in layout.id}
    records.passed_over += passed_over_tables(document, others, layout, known_ids)
    return records


def with_heading(record: Record, heading: str, layout: Layout) -> Record:
    """Return a record in the group of its heading. A filter, or a mapping that asks for it, gets it as a field too."""
    if layout.filter or HEADING in layout.names:
        record.values[HEADING] = heading
    return replace(record, group=heading)


def _is_read(table: Table, layout: Layout) -> bool:
    if table.id_columns(layout):
        return True
    return bool(layout.filter) and not layout.filter_fields.isdisjoint(layout.respelt(table.columns))


def _add_rows(document: Markdown, table: Table, layout: Layout, records: Records) -> None:
    header = document.place(table.line)
    columns = column_names(table.columns, header, layout)
    of_heading = [HEADING] if HEADING in layout.names else []
    records.columns = list(dict.fromkeys([*records.columns, *columns, *of_heading]))
    records.header = records.header or header
    ids, heading = table.id_columns(layout), table.heading
    for line in table.row_lines:
        texts, place = padded(document.cell_texts(line), len(columns)), document.place(line)
        cells = [document.inline.plain(text) for text in texts]
        if not any(map(or_empty, cells)) or cells == table.columns:
            continue
        if len(cells) > 2 and _SUBHEADING.fullmatch(texts[0]) and not any(cells[1:]):
            heading = cells[0]
        elif ids and all(cells[position] and not or_empty(cells[position]) for position in ids):
            records.passed_over.append(PassedOver("row", place))
        else:
            values = _values(document, dict(zip(columns, zip(texts, cells, strict=True), strict=False)), layout)
            if any(cells[len(columns) :]):
                values[EXTRA_CELLS] = list(cells[len(columns) :])
                records.ragged.append(place)
            records.rows.append(with_heading(Record(values, place), heading, layout))
    if len(records.rows) > limits.MAX_ITEMS:
        raise limits.too_many(document.name)


def _values(document: Markdown, cells: dict[str, tuple[str, str]], layout: Layout) -> dict[str, Tree]:
    """Return a row's values, from each cell's Markdown and its plain text."""
    values: dict[str, Tree] = {}
    for name, (source, plain) in cells.items():
        if name in layout.id:  # An id that is struck out still counts.
            values[name] = or_empty(plain.strip("~"))
        elif name in layout.prose and or_empty(plain):
            values[name] = document.inline.prose(source)
        else:
            values[name] = or_empty(plain)
    return values
