"""Rows and cells of a Markdown file that would go unread. Any of them may hold a failure."""

import re
from collections.abc import Iterator, Sequence

from proofsite.files.layout import Layout
from proofsite.files.markdown.blocks import Block, Markdown
from proofsite.files.markdown.ids import looks_like_id
from proofsite.files.markdown.tables import Table, html_cells, plain_cells
from proofsite.files.tree import name_key
from proofsite.model.passed_over import PassedOver
from proofsite.model.problems import Problems, closest, quoted


def refuse_slips(document: Markdown, tables: Sequence[Table], layout: Layout, problems: Problems) -> None:
    """Refuse a column that is nearly one which is read in another table, as `Tests` is `Test`."""
    read = sorted({column for table in tables for column in table.columns if layout.reads(column)})
    for table in tables:
        own = set(map(name_key, table.columns))
        others = [column for column in table.columns if not layout.reads(column)]
        for name in read:
            if name_key(name) not in own and (near := closest(name, others, cutoff=0.8)):
                problem = f"the column {quoted(near)} is not read, as other tables call it {quoted(name)}"
                problems.add(document.place(table.line), problem, "give it one name in all of them")


def refuse_stray_rows(document: Markdown, tables: Sequence[Table], layout: Layout, problems: Problems) -> None:
    """Refuse lines that were meant for rows, and that Markdown takes for text."""
    read_lines = {table.line for table in tables}
    follows_table = False
    for block in document.blocks:
        if block.sort == "table":
            follows_table = block.lines.start in read_lines
        elif (line := _stray_row(document, block, layout, follows_table)) is not None:
            remedy = "remove any blank line or comment above it, or give its table a --- for each column"
            problems.add(document.place(line), "this looks like a row, and is in no table", remedy)


def _stray_row(document: Markdown, block: Block, layout: Layout, follows_table: bool) -> int | None:
    if block.sort == "fence":
        return None
    id_keys = set(map(name_key, layout.id))
    texts = block.texts or document.lines[block.lines.start : block.lines.stop]
    for line, text in zip(block.lines, texts, strict=False):
        cells = plain_cells(document, line) if "|" in text else []
        if len(cells) > 1 and not id_keys.isdisjoint(map(name_key, cells)):
            # A whole table that is indented is an example.
            return None if block.sort == "code" else line
        if follows_table and len(cells) > 1 and (text.lstrip().startswith("|") or looks_like_id(cells[0])):
            return line
    return None


def refuse_unread_failures(document: Markdown, unread: Sequence[Table], layout: Layout, problems: Problems) -> None:
    """Refuse a failure in the status column or the status row of a table that is not read."""
    status_keys = set(map(name_key, layout.status))
    for table in unread:
        for line in table.row_lines:
            first, *others = plain_cells(document, line) or [""]
            names = [first] * len(others) if name_key(first) in status_keys else table.columns[1:]
            statuses = [cell for name, cell in zip(names, others, strict=False) if name_key(name) in status_keys]
            if any(map(layout.means_failure, statuses)):
                problem = f"this failure would not count, as its table has no column {quoted(layout.id[-1])}"
                problems.add(document.place(line), problem, "rename the table's id column, or its status column")


def passed_over_tables(
    document: Markdown, unread: Sequence[Table], layout: Layout, known_ids: set[str]
) -> Iterator[PassedOver]:
    """Yield the tables that are not read, and that seem to hold items."""
    for table in unread:
        if _seems_meant(document, table, layout, known_ids):
            yield PassedOver("table", document.place(table.line))
    id_keys = set(map(name_key, layout.id))
    for block in document.blocks:
        if block.sort == "html" and not id_keys.isdisjoint(map(name_key, html_cells(block))):
            yield PassedOver("html", document.place(block.lines.start))


def _seems_meant(document: Markdown, table: Table, layout: Layout, known_ids: set[str]) -> bool:
    if table.is_of_one_item:
        return name_key(table.columns[0]) in map(name_key, layout.id)
    # With the status first, it is a key to the words.
    if layout.needs_status and not set(map(name_key, layout.status)).isdisjoint(map(name_key, table.columns[1:])):
        return True
    firsts = [cells[0] for line in table.row_lines if (cells := plain_cells(document, line))]
    return not known_ids.issuperset(cell for cell in firsts if _is_id(cell, layout.id_pattern))


def _is_id(text: str, pattern: str) -> bool:
    if pattern:
        return bool(re.fullmatch(pattern, text))
    return looks_like_id(text)
