"""Excel workbooks. openpyxl is used because it gives number formats: a cell shown as 1.10 holds 1.1."""

import re
import warnings
import zipfile
from collections.abc import Iterator
from datetime import datetime, time
from itertools import islice
from typing import Any, BinaryIO

import openpyxl

from proofsite.model.problems import InputError, Place, choose_from, quoted, refusal
from proofsite.model.wording import listed
from proofsite.read.files import DataFile
from proofsite.read.layout import Layout, Records
from proofsite.read.tables import HEAD_ROWS, Row, column_names, find_header, refuse_rows_above, to_records
from proofsite.syntax import limits
from proofsite.syntax.text import opened

_FIXED_DIGITS = re.compile(r"(0+)(?:\.(0+))?")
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
    if sum(entry.file_size for entry in zipfile.ZipFile(stream).infolist()) > limits.MAX_BYTES:
        raise limits.too_large(file)
    book = openpyxl.load_workbook(stream, read_only=True, data_only=True)
    sheet = _choose_sheet({sheet.title: sheet for sheet in book.worksheets}, file, layout)
    rows = () if header_only else _rows(sheet)
    if layout.columns:
        return to_records(rows, column_names((0, list(layout.columns)), file, layout), Place(file), layout)
    head = _head(sheet)
    _, start = find_header(head, layout)
    columns = column_names(head[start], file, layout)
    refuse_rows_above(head[:start], columns, file, layout)
    return to_records(islice(rows, start + 1, None), columns, Place(file, head[start][0]), layout)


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
