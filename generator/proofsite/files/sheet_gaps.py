"""The cells that openpyxl leaves blank: merged ones, and formulas that were never calculated."""

from collections.abc import Iterable, Iterator

from openpyxl.utils.cell import get_column_letter
from openpyxl.worksheet.cell_range import CellRange

from proofsite.files.layout import Layout
from proofsite.files.tables import UNSAVED_REMEDY, Header, Row, padded
from proofsite.model.problems import Place, Problems, quoted
from proofsite.model.wording import plural

_MOST_CELLS = 10


def filled_in(rows: Iterable[Row], width: int, merged_areas: list[CellRange]) -> Iterator[Row]:
    """Yield the rows with each merged cell copied downwards."""
    merges = _Merges(merged_areas)
    for line, cells in rows:
        # A lone cell may be a comment, which must stay short.
        if len(cells) > 1 or not cells[0].startswith("#"):
            cells = padded(cells, width)
        yield line, [merges.fill(line, column, cell) for column, cell in enumerate(cells, 1)]


def refuse_unsaved(cells: set[tuple[int, int]], header: Header, file: str, layout: Layout) -> None:
    """Refuse the formulas with no saved value that stand in the header, or below it in a column that is read."""
    read = {column: name for column, name in enumerate(header.columns, 1) if layout.reads(name)}
    faults = [
        (line, column) for line, column in cells if line == header.line or (line > header.line and column in read)
    ]
    problems = Problems()
    for line, column in sorted(faults)[:_MOST_CELLS]:
        where = "in the header" if line == header.line else f"under {quoted(read[column])}"
        problem = f"the formula in {get_column_letter(column)}{line}, {where}, has no saved value"
        problems.add(Place(file, line), problem, UNSAVED_REMEDY)
    if len(faults) > _MOST_CELLS:
        problem = f"the same goes for {plural(len(faults) - _MOST_CELLS, 'more formula')}"
        problems.add(Place(file, sorted(faults)[_MOST_CELLS][0]), problem, UNSAVED_REMEDY)
    problems.raise_any()


class _Merges:
    """The merged cells of one sheet. Cells must be asked for from the top down."""

    def __init__(self, areas: list[CellRange]) -> None:
        self._last_lines = {(area.min_row, area.min_col): area.max_row for area in areas}
        # For each column, the latest merged cell: the line that it reaches to, and its text.
        self._merged: dict[int, tuple[int, str]] = {}

    def fill(self, line: int, column: int, cell: str) -> str:
        """Return what a cell should be read as."""
        last_line, text_above = self._merged.get(column, (0, ""))
        if line <= last_line:
            cell = text_above
        if (line, column) in self._last_lines:
            self._merged[column] = self._last_lines[line, column], cell
        return cell
