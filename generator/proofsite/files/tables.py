"""Rows of cells to records: the header, comments, and short and long rows. Text files and workbooks share this."""

from collections import Counter
from collections.abc import Iterable, Sequence

from proofsite.files import limits
from proofsite.files.layout import Layout, Record, Records, name_key
from proofsite.files.tree import Tree
from proofsite.model.problems import Place, quoted, refusal

Row = tuple[int, list[str]]  # line, trimmed cells

# How far down a header is looked for.
HEAD_ROWS = 300


def find_header(rows: Sequence[Row], layout: Layout) -> tuple[tuple[int, int], int]:
    """How well the best row fits as a header, and its index.

    That is the row with the most expected names; with none, the first that is as wide as most rows are.
    """
    widths = Counter(len(cells) for _, cells in rows if any(cells) and not cells[0].startswith("#"))
    usual, alike = max(widths.items(), key=lambda pair: (pair[1], pair[0]), default=(0, 0))
    regularity = alike * (usual > 1)
    hits = [len({name_key(cell.lstrip("#")) for cell in cells} & layout.spellings.keys()) for _, cells in rows]
    if any(hits):
        # A comment that lists the columns is not the header.
        best = max(range(len(rows)), key=lambda index: (hits[index], not rows[index][1][0].startswith("#")))
        return (hits[best], regularity), best
    full = (
        index
        for index, (_, cells) in enumerate(rows)
        if len(cells) >= usual and sum(map(bool, cells)) > usual / 2 and not cells[0].startswith("# ")
    )
    return (0, regularity), next(full, 0)


def column_names(header: Row, file: str, layout: Layout) -> list[str]:
    line, cells = header
    if cells and name_key(cells[0].lstrip("#")) in layout.spellings and name_key(cells[0]) not in layout.spellings:
        cells = [cells[0].lstrip("# "), *cells[1:]]
    counts = Counter(map(name_key, cells))
    names: dict[str, None] = {}
    for number, cell in enumerate(cells, 1):
        if counts[name_key(cell)] > 1 and name_key(cell) in layout.spellings:
            raise refusal(Place(file, line), f"the column {quoted(cell)} is repeated", "rename or remove one")
        names[cell if cell and cell not in names else f"{cell or 'column'}.{number}"] = None
    return layout.respelt(names)


def status_column(columns: list[str], layout: Layout) -> int | None:
    return next((index for index, name in enumerate(columns) if name_key(name) in map(name_key, layout.status)), None)


def refuse_rows_above(rows: Iterable[Row], columns: list[str], file: str, layout: Layout) -> None:
    """A sheet sorted together with its header has rows above it, which must not pass for a title."""
    status = status_column(columns, layout)
    for line, cells in rows:
        words = cells if status is None else cells[status : status + 1]
        is_full = len(cells) >= len(columns) and sum(map(bool, cells)) >= min(3, len(columns))
        is_data = any(word and layout.is_status_word(word) for word in words)
        is_data |= is_full and status is not None and layout.accepts_word(cells[status])
        if is_data and sum(map(bool, cells)) > 1 and not cells[0].startswith("# "):
            raise refusal(Place(file, line), "a row of data stands above the header", "move the header to the top")


def to_records(rows: Iterable[Row], columns: list[str], header: Place, layout: Layout) -> Records:
    records = Records(columns=columns, header=header)
    width, status = len(columns), status_column(columns, layout)
    header_keys = list(map(name_key, columns))
    for line, cells in rows:
        if not any(cells) or (cells[0].startswith("#") and _is_comment(cells, width - 1 if status is None else status)):
            continue
        # Files joined with `cat` repeat their header.
        if cells[-1].casefold() == columns[-1].casefold() and list(map(name_key, cells)) == header_keys:
            continue
        place = Place(header.file, line)
        values: dict[str, Tree] = dict(zip(columns, cells + [""] * (width - len(cells)), strict=False))
        if len(cells) > width and any(cells[width:]):
            records.ragged.append(place)
            values["extra cells"] = list(cells[width:])
        records.rows.append(Record(values, place))
        if len(records.rows) > limits.MAX_ITEMS:
            raise limits.too_many(header.file)
    return records


def _is_comment(cells: list[str], status: int) -> bool:
    # A spreadsheet pads a comment with empty cells.
    return len(cells) <= status or (cells[0].startswith("# ") and not any(cells[1:]))
