"""A Markdown file that is a source, as a page may show it: without the fields that the source hides."""

from collections.abc import Callable, Iterator, Sequence

from proofsite.files.markdown.blocks import Markdown, without_remarks
from proofsite.files.markdown.tables import Table, plain_cells, tables_in
from proofsite.formats.hidden_pairs import HiddenPairs
from proofsite.formats.markdown.entries import Entry
from proofsite.model.facts import HIDDEN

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
    in_tables: set[int] = set()
    for table in tables_in(document):
        edits.update(_in_table(document, table, hides, pairs))
        in_tables.update(table.block.lines)
    for entry in entries:
        edits.update(_in_entry(document, entry, hides, in_tables))
    return "\n".join(_lines(document, edits, in_tables, pairs))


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
        is_hidden_pair = is_of_pairs and line in table.row_lines and hides("".join(plain_cells(document, line)[:1]))
        if is_hidden_pair or not shown or not cells:
            yield line, None
            continue
        kept = [text[cells[position].start : cells[position].stop] for position in shown if position < len(cells)]
        indent = text[: len(text) - len(text.lstrip(" \t>"))]
        yield line, f"{indent}| {' | '.join(pairs.shown(without_remarks(cell).strip()) for cell in kept)} |"


def _in_entry(document: Markdown, entry: Entry, hides: Hides, in_tables: set[int]) -> Iterator[tuple[int, str | None]]:
    for pair in entry.pairs:
        # A row of a table is taken out with the table's other hidden cells.
        if hides(pair.key) and pair.lines[0] not in in_tables:
            yield from dict.fromkeys(pair.lines).items()
    if hides("text"):
        yield from dict.fromkeys(entry.text_lines).items()
    if hides("title") and entry.title:
        yield from dict.fromkeys(entry.title_lines).items()
        yield (
            entry.start.line,
            f"{document.lines[entry.start.line][: entry.start.column]}{entry.start.lead.id}: {HIDDEN}",
        )
