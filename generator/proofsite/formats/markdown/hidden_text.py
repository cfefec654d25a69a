"""A Markdown file that is a source, as a page may show it: without the fields that the source hides."""

from collections.abc import Callable, Iterator, Sequence

from proofsite.files.markdown.blocks import Block, Markdown, without_remarks
from proofsite.files.markdown.tables import Table, html_cells, plain_cells, tables_in
from proofsite.formats.hidden_pairs import HiddenPairs
from proofsite.formats.markdown.entries import Entry

Hides = Callable[[str], bool]
# What each changed line becomes. None takes it out.
_Edits = dict[int, str | None]


def without_hidden(document: Markdown, entries: Sequence[Entry], hides: Hides, pairs: HiddenPairs) -> str:
    """Return a file's text without hidden columns, lines and values, and without comments, which may hold old ones."""
    edits: _Edits = {}
    for block in document.blocks:
        lines = document.lines[block.lines.start : block.lines.stop]
        if block.sort in ("heading", "paragraph", "html"):
            edits.update(zip(block.lines, without_remarks("\n".join(lines)).split("\n"), strict=True))
        edits.update(dict.fromkeys(_hidden_lines(document, block, hides)))
    in_tables: set[int] = set()
    for table in tables_in(document):
        edits.update(_in_table(document, table, hides, pairs))
        in_tables.update(table.block.lines)
    for pair in [pair for entry in entries for pair in entry.pairs if hides(pair.key)]:
        # A table's hidden cells are out already, unless all of it is a hidden field's value.
        if in_tables.isdisjoint(pair.lines[:1]):
            edits.update(dict.fromkeys(pair.lines))
    edits.update(dict.fromkeys(_hidden_sections(document, entries, hides)))
    return "\n".join(_lines(document, edits, in_tables, pairs))


def _hidden_lines(document: Markdown, block: Block, hides: Hides) -> Iterator[int]:
    """Yield the lines that start with a hidden key, and all of an HTML table that has one."""
    if block.sort == "html" and any(map(hides, html_cells(block))):
        yield from block.lines
    for line, text in zip(block.lines, block.texts if block.sort == "paragraph" else (), strict=False):
        key, colon, value = document.inline.plain(text).partition(":") if ":" in text else ("", "", "")
        if colon and value and hides(key):
            yield line


def _hidden_sections(document: Markdown, entries: Sequence[Entry], hides: Hides) -> Iterator[int]:
    """Yield the lines under each heading with a hidden name, up to the next entry or heading of that level."""
    starts = {entry.start.line for entry in entries}
    level = 0
    for block in document.blocks:
        if block.lines.start in starts or 0 < block.level <= level:
            level = 0
        if block.level and not level and hides(document.inline.plain(block.heading).rstrip(":")):
            level = block.level
        if level:
            yield from block.lines


def _lines(document: Markdown, edits: _Edits, in_tables: set[int], pairs: HiddenPairs) -> Iterator[str]:
    """Yield what is left. A hidden value in free text may span lines, so those between two tables go as one."""
    free: list[str] = []
    for number, written in enumerate(document.lines):
        line = edits.get(number, written)
        if line is None:
            continue
        if number not in in_tables:
            free.append(line)
            continue
        if free:
            yield pairs.shown("\n".join(free))
            free = []
        yield line
    if free:
        yield pairs.shown("\n".join(free))


def _in_table(document: Markdown, table: Table, hides: Hides, pairs: HiddenPairs) -> Iterator[tuple[int, str | None]]:
    """Yield each row without its hidden cells. Those beyond the header may be the tail of any, and go too."""
    shown = [position for position, name in enumerate(table.columns) if not hides(name or f"column.{position + 1}")]
    is_of_pairs = len(table.columns) == 2
    if is_of_pairs and 0 not in shown:  # Its header may be a pair too.
        shown = []
    for line in table.block.lines:
        text, cells = document.lines[line], document.cells(line)
        is_hidden_pair = line in table.row_lines and hides("".join(plain_cells(document, line)[:1]).rstrip(":："))
        if is_hidden_pair or not shown or not cells:
            yield line, None
            continue
        kept = [text[cells[position].start : cells[position].stop] for position in shown if position < len(cells)]
        indent = text[: len(text) - len(text.lstrip(" \t>"))]
        yield line, f"{indent}| {' | '.join(pairs.shown(without_remarks(cell).strip()) for cell in kept)} |"
