"""What only a sheet's own XML tells: hidden columns, merged cells, and formulas that were never calculated.

openpyxl passes over these when it streams a sheet. Loading a whole workbook makes an object for every cell.
"""

import posixpath
import re
from collections.abc import Iterator
from functools import cached_property
from io import BytesIO
from xml.etree.ElementTree import Element
from zipfile import ZipFile

from defusedxml import ElementTree
from openpyxl.utils.cell import coordinate_to_tuple
from openpyxl.worksheet.cell_range import CellRange

_MERGED = re.compile(rb"""<(?:\w+:)?mergeCell\s+ref=["']([A-Z0-9:]+)""")
_FORMULA = re.compile(rb"<(?:\w+:)?f[\s/>]")
_RELATIONSHIPS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
_TRUE = ("1", "true")
_EXCEL_COLUMNS = 16_384
# XlsxWriter gives this as the version of Excel that calculated its workbooks.
_XLSXWRITER_CALCULATION = "124519"


class SheetMarkup:
    """The XML of one sheet. Lines and columns count from 1."""

    def __init__(self, archive: ZipFile, title: str) -> None:
        # As ECMA-376 lays down, the package leads to the workbook, and that to its sheets.
        path = _related_part(archive, "", "Type", f"{_RELATIONSHIPS}/officeDocument")
        self._workbook = _parsed(archive, path)
        sheets = self._workbook.iterfind(".//{*}sheet")
        relationships = {sheet.get("name"): sheet.get(f"{{{_RELATIONSHIPS}}}id", "") for sheet in sheets}
        self._xml = archive.read(_related_part(archive, path, "Id", relationships[title]))

    def merged_areas(self) -> list[CellRange]:
        """Return the areas that show as one cell."""
        return [CellRange(area.decode()) for area in _MERGED.findall(self._xml)]

    def hidden_columns(self) -> set[int]:
        """Return the columns that are hidden, as those of a collapsed group are, or that have no width."""
        hidden: set[int] = set()
        for _, element in ElementTree.iterparse(BytesIO(self._xml), events=("start",)):
            tag = _tag(element)
            if tag == "sheetData":
                break
            if tag == "sheetFormatPr" and _is_zero(element.get("defaultColWidth")):
                hidden.update(range(1, _EXCEL_COLUMNS + 1))
            elif tag == "col":
                first = int(element.attrib["min"])
                columns = range(first, min(int(element.get("max", first)), _EXCEL_COLUMNS) + 1)
                if element.get("hidden") in _TRUE or _is_zero(element.get("width")):
                    hidden.update(columns)
                elif element.get("width"):
                    hidden.difference_update(columns)
        return hidden

    def unsaved_formulas(self) -> set[tuple[int, int]]:
        """Return the line and column of each cell whose formula has no saved value."""
        unsaved: set[tuple[int, int]] = set()
        if not _FORMULA.search(self._xml):
            return unsaved
        # An array formula stands in its first cell alone, and fills an area.
        arrays: list[CellRange] = []
        for line, column, cell in self._cells():
            formula = cell.find("{*}f")
            if formula is not None and self._lacks_value(cell):
                unsaved.add((line, column))
                if formula.get("t") == "array" and formula.get("ref"):
                    arrays.append(CellRange(formula.attrib["ref"]))
            elif arrays:
                arrays = [area for area in arrays if area.max_row >= line]
                if any(area.min_col <= column <= area.max_col for area in arrays):
                    unsaved.add((line, column))
        return unsaved

    def _cells(self) -> Iterator[tuple[int, int, Element]]:
        """Yield each cell with its line and column. A row or a cell that gives no position follows the last."""
        line = 0
        for _, row in ElementTree.iterparse(BytesIO(self._xml)):
            if _tag(row) != "row":
                continue
            line = int(row.get("r", line + 1))
            column = 0
            for cell in row:
                column += 1
                if coordinate := cell.get("r"):
                    _, column = coordinate_to_tuple(coordinate)
                yield line, column, cell
            row.clear()

    def _lacks_value(self, cell: Element) -> bool:
        value = cell.findtext("{*}v")
        if value is None:
            return cell.find("{*}is") is None
        if not value:
            # A saved result that is empty text has the type "str".
            return cell.get("t") != "str"
        return value == "0" and cell.get("t", "n") == "n" and self._awaits_calculation

    @cached_property
    def _awaits_calculation(self) -> bool:
        """Whether the writer left the formulas to the next program. It then saves 0 for each."""
        settings = self._workbook.find("{*}calcPr")
        if settings is None:
            return False
        is_manual = settings.get("calcOnSave") == "0" and settings.get("calcId") == _XLSXWRITER_CALCULATION
        return is_manual or settings.get("fullCalcOnLoad") in _TRUE


def _tag(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def _is_zero(width: str | None) -> bool:
    return width is not None and float(width) == 0


def _related_part(archive: ZipFile, part: str, attribute: str, value: str) -> str:
    """Return the path that one of a part's relationships points to. The package itself is the part with no name."""
    folder, name = posixpath.split(part)
    relationships = _parsed(archive, posixpath.join(folder, "_rels", f"{name}.rels"))
    targets = {entry.get(attribute): entry.attrib["Target"] for entry in relationships}
    return posixpath.normpath(posixpath.join(folder, targets[value])).lstrip("/")


def _parsed(archive: ZipFile, path: str) -> Element:
    return ElementTree.fromstring(archive.read(path))
