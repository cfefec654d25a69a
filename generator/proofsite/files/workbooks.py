"""Excel workbooks. openpyxl is used because it gives number formats: a cell shown as 1.10 holds 1.1."""

import re
import warnings
import zipfile
from collections.abc import Iterator
from datetime import datetime, time
from itertools import islice
from typing import Any, BinaryIO

import openpyxl

from proofsite.files import limits
from proofsite.files.data_file import DataFile
from proofsite.files.layout import Layout, Records
from proofsite.files.sheet_gaps import filled_in, sheet_xml
from proofsite.files.tables import HEAD_ROWS, Row, find_header, read_header, to_records
from proofsite.files.text import opened
from proofsite.model.problems import InputError, choose_from, quoted, refusal
from proofsite.model.wording import listed

_FIXED_DIGITS = re.compile(r"(0+)(?:\.(0+))?")
_EXCEL_ROWS = 1_048_576


def read_workbook(file: DataFile, layout: Layout, header_only: bool) -> Records:
    """Read the sheet that the layout names, or else the one sheet that has its columns."""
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
    sheets = {sheet.title: sheet for sheet in book.worksheets}
    sheet = _named_sheet(sheets, file, layout.sheet) if layout.sheet else _fitting_sheet(sheets, file, layout)
    header = read_header(_head(sheet), file, layout)
    if header_only:
        return to_records((), header, file, layout)
    body = ((line, cells) for line, cells in _rows(sheet) if line > header.line)
    return to_records(filled_in(body, len(header.columns), sheet_xml(archive, sheet.title)), header, file, layout)


def _named_sheet(sheets: dict[str, Any], file: str, wanted: str) -> Any:
    named = [sheet for name, sheet in sheets.items() if name.strip().casefold() == wanted.casefold()]
    if not named or not _head(named[0]):
        raise refusal(file, f"it has no sheet {quoted(wanted)} with any rows", choose_from(wanted, sheets))
    return named[0]


def _fitting_sheet(sheets: dict[str, Any], file: str, layout: Layout) -> Any:
    expected_names = {}
    for name, sheet in sheets.items():
        if head := _head(sheet):
            expected_names[name] = find_header(head, layout).expected_names
    if not expected_names:
        raise refusal(file, "the workbook is empty", "produce it again")
    enough = min(2, max(expected_names.values()))
    fitting = [name for name, count in expected_names.items() if count >= enough]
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
    if value is None:
        return ""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int | float):
        return _shown_number(value, cell.number_format or "")
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    return str(value).replace("_x000D_", "").strip()


def _shown_number(value: float, number_format: str) -> str:
    """Write a number with the digits that a format such as `0.00` or `000` shows, unless that would round it."""
    if digits := _FIXED_DIGITS.fullmatch(number_format):
        width, decimals = len(digits[0]), len(digits[2] or "")
        if round(value, decimals) == value:
            return f"{value:0{width}.{decimals}f}"
    if isinstance(value, float):
        return f"{value:.15g}"
    return str(value)
