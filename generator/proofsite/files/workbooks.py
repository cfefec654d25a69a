"""Excel workbooks. openpyxl is used because it gives number formats: a cell shown as 1.10 holds 1.1."""

import warnings
import zipfile
from collections.abc import Container, Iterable, Iterator
from datetime import datetime, time
from itertools import islice
from typing import Any, BinaryIO

import openpyxl

from proofsite.files import limits
from proofsite.files.data_file import DataFile
from proofsite.files.layout import Layout, Records
from proofsite.files.number_formats import shown_number, shown_text
from proofsite.files.sheet_gaps import filled_in, refuse_unsaved
from proofsite.files.sheet_markup import SheetMarkup
from proofsite.files.tables import HEAD_ROWS, UNSAVED, Header, Row, find_header, read_header, status_column, to_records
from proofsite.files.text import opened
from proofsite.model.problems import InputError, choose_from, quoted, refusal
from proofsite.model.wording import listed

_EXCEL_ROWS = 1_048_576


def read_workbook(file: DataFile, layout: Layout, header_only: bool) -> Records:
    """Read the sheet that the layout names, or else the one visible sheet that has its columns."""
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


def visible_sheets(file: DataFile) -> list[str]:
    """Return the names of the sheets that a workbook shows. A damaged one has none, and reading it says why."""
    with opened(file.path, file.name) as stream, warnings.catch_warnings():
        warnings.simplefilter("ignore")
        try:
            if sum(entry.file_size for entry in zipfile.ZipFile(stream).infolist()) > limits.MAX_BYTES:
                return []
            book = openpyxl.load_workbook(stream, read_only=True)
        except Exception:
            return []
        return [sheet.title for sheet in book.worksheets if _is_visible(sheet)]


def _read(stream: BinaryIO, file: str, layout: Layout, header_only: bool) -> Records:
    archive = zipfile.ZipFile(stream)
    if sum(entry.file_size for entry in archive.infolist()) > limits.MAX_BYTES:
        raise limits.too_large(file)
    book = openpyxl.load_workbook(stream, read_only=True, data_only=True)
    sheets = {sheet.title: sheet for sheet in book.worksheets}
    if layout.sheet:
        sheet = _named_sheet(sheets, file, layout.sheet)
    elif hidden_name := _hidden_sheet_with_header(sheets, layout):
        # Its header may tell the file's format, so that reading it can name the cause.
        if not header_only:
            remedy = "give a visible sheet these columns, or unhide this one, or name it with `sheet:`"
            raise refusal(file, f"only the hidden sheet {quoted(hidden_name)} has the expected columns", remedy)
        sheet = sheets[hidden_name]
    else:
        sheet = _fitting_sheet(sheets, file, layout)
    return _read_sheet(sheet, SheetMarkup(archive, sheet.title), file, layout, header_only)


def _read_sheet(sheet: Any, markup: SheetMarkup, file: str, layout: Layout, header_only: bool) -> Records:
    unsaved = set() if header_only else markup.unsaved_formulas()
    header = read_header(list(islice(_rows(sheet, unsaved), HEAD_ROWS)), file, layout)
    hidden = set() if layout.keeps_hidden_columns else markup.hidden_columns()
    names = dict(enumerate(header.columns, 1))
    hidden_but_read = {column: name for column, name in names.items() if column in hidden and layout.reads(name)}
    left_out = hidden - hidden_but_read.keys()
    kept = Header(_without(header.columns, left_out), header.line, tuple(hidden_but_read.values()))
    if not kept.columns:
        raise refusal(header.place_in(file), "every column of the header is hidden", "unhide those with the data")
    if header_only:
        return to_records((), kept, file, layout)
    refuse_unsaved({(line, column) for line, column in unsaved if column not in left_out}, header, file, layout)
    body = ((line, cells) for line, cells in _rows(sheet, unsaved) if line > header.line)
    rows = filled_in(_blanked(body, left_out), len(header.columns), markup.merged_areas())
    records = to_records(((line, _without(cells, left_out)) for line, cells in rows), kept, file, layout)
    records.left_out = len(header.columns) - len(kept.columns)
    return records


def _blanked(rows: Iterable[Row], columns: Container[int]) -> Iterator[Row]:
    """Yield the rows with some columns emptied, and pass over those that have nothing else."""
    for line, cells in rows:
        cells = ["" if column in columns else cell for column, cell in enumerate(cells, 1)]
        if any(cells):
            yield line, _without_empty_end(cells)


def _without(cells: list[str], columns: Container[int]) -> list[str]:
    return [cell for column, cell in enumerate(cells, 1) if column not in columns]


def _named_sheet(sheets: dict[str, Any], file: str, wanted: str) -> Any:
    named = [sheet for name, sheet in sheets.items() if name.strip().casefold() == wanted.casefold()]
    if not named or not _head(named[0]):
        raise refusal(file, f"it has no sheet {quoted(wanted)} with any rows", choose_from(wanted, sheets))
    return named[0]


def _hidden_sheet_with_header(sheets: dict[str, Any], layout: Layout) -> str | None:
    """Return the name of a hidden sheet that has the layout's header, if no visible sheet has it."""
    hidden = [name for name, sheet in sheets.items() if not _is_visible(sheet)]
    if not hidden or any(_has_header(sheet, layout) for sheet in sheets.values() if _is_visible(sheet)):
        return None
    return next((name for name in hidden if _has_header(sheets[name], layout)), None)


def _is_visible(sheet: Any) -> bool:
    return sheet.sheet_state not in ("hidden", "veryHidden")


def _has_header(sheet: Any, layout: Layout) -> bool:
    """Tell whether a sheet has a status column and one more expected name. A filter may make the status itself."""
    head = _head(sheet)
    if not head:
        return False
    match = find_header(head, layout)
    _, cells = head[match.position]
    return match.expected_names >= 2 and (bool(layout.filter) or status_column(cells, layout) is not None)


def _fitting_sheet(sheets: dict[str, Any], file: str, layout: Layout) -> Any:
    expected_names = {}
    for name, sheet in sheets.items():
        if _is_visible(sheet) and (head := _head(sheet)):
            expected_names[name] = find_header(head, layout).expected_names
    if not expected_names and not all(map(_is_visible, sheets.values())):
        raise refusal(file, "no visible sheet has any rows", "unhide the sheet with the data, or name it with `sheet:`")
    if not expected_names:
        raise refusal(file, "the workbook is empty", "produce it again")
    enough = min(2, max(expected_names.values()))
    fitting = [name for name, count in expected_names.items() if count >= enough]
    if len(fitting) > 1:
        raise refusal(file, f"the sheets {listed(fitting)} could each hold the data", "name one with `sheet:`")
    return sheets[fitting[0]]


def _head(sheet: Any) -> list[Row]:
    return list(islice(_rows(sheet), HEAD_ROWS))


def _rows(sheet: Any, unsaved: Container[tuple[int, int]] = ()) -> Iterator[Row]:
    # Some writers record a wrong size, and rows beyond it would be lost.
    sheet.reset_dimensions()
    for line, row in enumerate(islice(sheet.iter_rows(), _EXCEL_ROWS), 1):
        cells = [UNSAVED if (line, column) in unsaved else _shown(cell) for column, cell in enumerate(row, 1)]
        if any(cells):
            yield line, _without_empty_end(cells)


def _without_empty_end(cells: list[str]) -> list[str]:
    while not cells[-1]:
        cells.pop()
    return cells


def _shown(cell: Any) -> str:
    value = cell.value
    if value is None:
        return ""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int | float):
        return shown_number(value, cell.number_format or "General")
    if isinstance(value, str):
        return shown_text(value.replace("_x000D_", "").strip(), cell.number_format or "General")
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    return str(value)
