"""Excel workbooks. openpyxl is used because it gives number formats: a cell shown as 1.10 holds 1.1."""

import re
import warnings
import zipfile
from collections.abc import Iterator
from datetime import datetime, time
from itertools import islice
from typing import Any, BinaryIO

import openpyxl
from openpyxl.utils.cell import coordinate_to_tuple
from openpyxl.worksheet.cell_range import CellRange

from proofsite.files import limits
from proofsite.files.data_file import DataFile
from proofsite.files.layout import Layout, Records
from proofsite.files.tables import HEAD_ROWS, Row, column_names, find_header, refuse_rows_above, to_records
from proofsite.files.text import opened
from proofsite.model.problems import InputError, Place, choose_from, quoted, refusal
from proofsite.model.wording import listed

_FIXED_DIGITS = re.compile(r"(0+)(?:\.(0+))?")
_MERGED = re.compile(rb'<mergeCell ref="([A-Z0-9:]+)"')
# A saved result that is empty text has the type "str".
_UNSAVED_FORMULA = re.compile(rb'<c r="([A-Z]+[0-9]+)"(?![^>]*t="str")[^>]*><f[^<]*(?:</f>)?(?:<v ?/>|<v></v>)?</c>')
UNSAVED = "(a formula with no saved value: open and save the workbook)"
_EXCEL_ROWS = 1_048_576


def read_workbook(file: DataFile, layout: Layout, header_only: bool) -> Records:
    with opened(file.path, file.name) as stream, warnings.catch_warnings():
        # openpyxl warns about styles and extensions, which hold no data.
        warnings.simplefilter("ignore")
        try:
            return _read(stream, file.name, layout, header_only)
        except (InputError, MemoryError):
            raise
        except Exception as error:  # A damaged archive can fail in any of several libraries.
            problem = f"it cannot be read as an .xlsx workbook ({type(error).__name__})"
            raise refusal(file.name, problem, "save it again as .xlsx or CSV, with no password") from error


def _read(stream: BinaryIO, file: str, layout: Layout, header_only: bool) -> Records:
    archive = zipfile.ZipFile(stream)
    if sum(entry.file_size for entry in archive.infolist()) > limits.MAX_BYTES:
        raise limits.too_large(file)
    book = openpyxl.load_workbook(stream, read_only=True, data_only=True)
    sheet = _choose_sheet({sheet.title: sheet for sheet in book.worksheets}, file, layout)
    head = _head(sheet)
    start = -1 if layout.columns else find_header(head, layout)[1]
    header = (0, list(layout.columns)) if layout.columns else head[start]
    columns = column_names(header, file, layout)
    refuse_rows_above(head[: max(start, 0)], columns, file, layout)
    rows = (row for row in _rows(sheet) if row[0] > header[0])
    completed = () if header_only else _completed(rows, len(columns), archive.read(sheet._worksheet_path))
    return to_records(completed, columns, Place(file, header[0] or None), layout)


def _completed(rows: Iterator[Row], width: int, xml: bytes) -> Iterator[Row]:
    """Fill in what a streamed sheet leaves blank: merged cells, and formulas that were never calculated."""
    unsaved = {coordinate_to_tuple(cell.decode()) for cell in _UNSAVED_FORMULA.findall(xml)}
    merged = [CellRange(area.decode()) for area in _MERGED.findall(xml)]
    last_rows = {(area.min_row, area.min_col): area.max_row for area in merged}
    carried: dict[int, tuple[int, str]] = {}
    for number, given in rows:
        # A lone cell may be a comment, which must stay short.
        cells = given + [""] * (width - len(given)) * (len(given) > 1 or not given[0].startswith("#"))
        for index, cell in enumerate(cells if unsaved or merged else ()):
            until, above = carried.get(index, (0, ""))
            cells[index] = UNSAVED if (number, index + 1) in unsaved else above if number <= until else cell
            if (number, index + 1) in last_rows:
                carried[index] = last_rows[number, index + 1], cells[index]
        yield number, cells


def _choose_sheet(sheets: dict[str, Any], file: str, layout: Layout) -> Any:
    if layout.sheet:
        named = [sheet for name, sheet in sheets.items() if name.strip().casefold() == layout.sheet.casefold()]
        if not named or not _head(named[0]):
            problem = f"it has no sheet {quoted(layout.sheet)} with any rows"
            raise refusal(file, problem, choose_from(layout.sheet, sheets))
        return named[0]
    fits = {name: find_header(head, layout)[0][0] for name, sheet in sheets.items() if (head := _head(sheet))}
    if not fits:
        raise refusal(file, "the workbook is empty", "produce it again")
    fitting = [name for name, fit in fits.items() if fit >= min(2, max(fits.values()))]
    if len(fitting) > 1:
        raise refusal(file, f"the sheets {listed(fitting)} could each hold the data", "name one with `sheet:`")
    return sheets[fitting[0]]


def _head(sheet: Any) -> list[Row]:
    return list(islice(_rows(sheet), HEAD_ROWS))


def _rows(sheet: Any) -> Iterator[Row]:
    # Some writers record a wrong size, and rows beyond it would be lost.
    sheet.reset_dimensions()
    for number, row in enumerate(islice(sheet.iter_rows(), _EXCEL_ROWS), 1):
        cells = [_shown(cell) for cell in row]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            yield number, cells


def _shown(cell: Any) -> str:
    value = cell.value
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int | float):
        if digits := _FIXED_DIGITS.fullmatch(cell.number_format or ""):
            decimals = len(digits[2] or "")
            if round(value, decimals) == value:
                return f"{value:0{len(digits[0])}.{decimals}f}"
        return f"{value:.15g}" if isinstance(value, float) else str(value)
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    return "" if value is None else str(value).replace("_x000D_", "").strip()
