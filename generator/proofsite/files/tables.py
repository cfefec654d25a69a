"""Rows of cells to records: the header, comments, and short and long rows. Text files and workbooks share this."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from proofsite.files import limits
from proofsite.files.comments import is_comment
from proofsite.files.layout import Layout, Record, Records
from proofsite.files.tree import Tree, name_key
from proofsite.model.problems import Place, quoted, refusal

Row = tuple[int, list[str]]  # line, trimmed cells

# How far down a header is looked for.
HEAD_ROWS = 300
# The field that holds what a row has beyond the header's width.
EXTRA_CELLS = "extra cells"
# What stands for a workbook's formula that was never calculated, in a column that is only shown.
UNSAVED = "(a formula with no saved value: open and save the workbook)"
UNSAVED_REMEDY = "open the workbook, recalculate all formulas and save it, or write values in place of formulas"


class HeaderMatch(NamedTuple):
    """The likeliest header among a table's first rows, and how well it fits."""

    position: int
    expected_names: int
    # How many rows are of the usual width, which tells the right delimiter where no name does.
    regular_rows: int


class Header(NamedTuple):
    """A table's column names. `line` is 0 if they come from the config."""

    columns: list[str]
    line: int
    # The columns that a workbook hides, but that are read.
    hidden: tuple[str, ...] = ()

    def place_in(self, file: str) -> Place:
        """Return where the header stands."""
        return Place(file, self.line or None)


def find_header(rows: Sequence[Row], layout: Layout) -> HeaderMatch:
    """Find the row with the most expected names or, with none, the first that is as wide as most rows are."""
    usual_width, regular_rows = _usual_width(rows)
    hits = [_expected_names_in(cells, layout) for _, cells in rows]
    if not any(hits):
        return HeaderMatch(_first_full_row(rows, usual_width), 0, regular_rows)

    def fit(position: int) -> tuple[int, bool]:
        _, cells = rows[position]
        # A comment that lists the columns loses to the real header.
        return hits[position], not cells[0].startswith("#")

    best = max(range(len(rows)), key=fit)
    return HeaderMatch(best, hits[best], regular_rows)


def read_header(head: Sequence[Row], file: str, layout: Layout) -> Header:
    """Return the header from the config, or else from a table's first rows. Data above it is refused."""
    if layout.columns:
        return Header(column_names(list(layout.columns), Place(file, 0), layout), 0)
    position = find_header(head, layout).position
    line, cells = head[position]
    columns = column_names(cells, Place(file, line), layout)
    for line_above, cells_above in head[:position]:
        # A sheet that was sorted together with its header has rows above it, which must not pass for a title.
        if _is_data(cells_above, columns, layout):
            raise refusal(
                Place(file, line_above), "a row of data stands above the header", "move the header to the top"
            )
    return Header(columns, line)


def status_column(columns: list[str], layout: Layout) -> int | None:
    """Return the position of the first column that holds a status."""
    status_keys = set(map(name_key, layout.status))
    for position, name in enumerate(columns):
        if name_key(name) in status_keys:
            return position
    return None


def to_records(rows: Iterable[Row], header: Header, file: str, layout: Layout) -> Records:
    """Turn the rows below a header into records. Short rows are padded, and long ones are noted as ragged."""
    columns, width = header.columns, len(header.columns)
    records = Records(columns=columns, header=header.place_in(file))
    status = status_column(columns, layout)
    if status is None:
        status = width - 1
    for line, cells in rows:
        place = Place(file, line)
        if not any(cells) or is_comment(cells, status, place) or _repeats_header(cells, columns):
            continue
        values: dict[str, Tree] = dict(zip(columns, padded(cells, width), strict=False))
        if any(cells[width:]):
            records.ragged.append(place)
            values[EXTRA_CELLS] = list(cells[width:])
        records.rows.append(Record(values, place, header.hidden))
        if len(records.rows) > limits.MAX_ITEMS:
            raise limits.too_many(file)
    return records


def padded(cells: list[str], width: int) -> list[str]:
    """Return the cells with empty ones added up to a width."""
    missing = width - len(cells)
    return cells + [""] * missing


def _usual_width(rows: Sequence[Row]) -> tuple[int, int]:
    """Return the commonest width, and how many rows have it. A width of one is no sign of a table."""
    widths = Counter(len(cells) for _, cells in rows if any(cells) and not cells[0].startswith("#"))
    usual = max(widths, key=lambda width: (widths[width], width), default=0)
    if usual <= 1:
        return usual, 0
    return usual, widths[usual]


def _expected_names_in(cells: list[str], layout: Layout) -> int:
    keys = {name_key(cell.lstrip("#")) for cell in cells}
    return len(keys & layout.spellings.keys())


def _first_full_row(rows: Sequence[Row], width: int) -> int:
    for position, (_, cells) in enumerate(rows):
        if len(cells) >= width and _count_filled(cells) > width / 2 and not cells[0].startswith("# "):
            return position
    return 0


def _count_filled(cells: list[str]) -> int:
    return len(cells) - cells.count("")


def column_names(cells: list[str], place: Place, layout: Layout) -> list[str]:
    """Return a distinct name for each cell of a header, spelt the layout's way."""
    if cells and _is_commented_name(cells[0], layout):
        cells = [cells[0].lstrip("# "), *cells[1:]]
    counts = Counter(map(name_key, cells))
    names: dict[str, None] = {}
    for number, cell in enumerate(cells, 1):
        if counts[name_key(cell)] > 1 and name_key(cell) in layout.spellings:
            raise refusal(place, f"the column {quoted(cell)} is repeated", "rename or remove one")
        if not cell:
            names[f"column.{number}"] = None
        elif cell in names:
            names[f"{cell}.{number}"] = None
        else:
            names[cell] = None
    return layout.respelt(names)


def _is_commented_name(cell: str, layout: Layout) -> bool:
    return name_key(cell.lstrip("#")) in layout.spellings and name_key(cell) not in layout.spellings


def _is_data(cells: list[str], columns: list[str], layout: Layout) -> bool:
    if _count_filled(cells) <= 1 or cells[0].startswith("# "):
        return False
    status = status_column(columns, layout)
    is_full = len(cells) >= len(columns) and _count_filled(cells) >= min(3, len(columns))
    if status is None:
        # Where any word will do, a row needs none.
        return any(layout.is_status_word(cell) for cell in cells if cell) or (is_full and layout.accepts_word("\0"))
    if status >= len(cells):
        return False
    word = cells[status]
    if word and layout.is_status_word(word):
        return True
    return is_full and layout.accepts_word(word)


def _repeats_header(cells: list[str], columns: list[str]) -> bool:
    """Tell whether a row is the header again, as in files that were joined with `cat`."""
    if cells[-1].casefold() != columns[-1].casefold():
        return False
    return list(map(name_key, cells)) == list(map(name_key, columns))
