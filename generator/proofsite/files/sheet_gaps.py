"""What openpyxl leaves blank when it streams a sheet: merged cells, and formulas that were never calculated.

Both are in the sheet's own XML. Loading a whole workbook would give them too, but makes an object for every cell.
"""

import posixpath
import re
from collections.abc import Iterable, Iterator
from xml.etree.ElementTree import Element
from zipfile import ZipFile

from defusedxml import ElementTree
from openpyxl.utils.cell import coordinate_to_tuple
from openpyxl.worksheet.cell_range import CellRange

from proofsite.files.tables import Row, padded

_UNSAVED = "(a formula with no saved value: open and save the workbook)"
_MERGED = re.compile(rb'<mergeCell ref="([A-Z0-9:]+)"')
# A saved result that is empty text has the type "str".
_UNSAVED_FORMULA = re.compile(rb'<c r="([A-Z]+[0-9]+)"(?![^>]*t="str")[^>]*><f[^<]*(?:</f>)?(?:<v ?/>|<v></v>)?</c>')
_RELATIONSHIPS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


def sheet_xml(archive: ZipFile, title: str) -> bytes:
    """Return the XML of a sheet. As ECMA-376 lays down, the package leads to the workbook, and that to its sheets."""
    workbook = _related_part(archive, "", "Type", f"{_RELATIONSHIPS}/officeDocument")
    sheets = _parsed(archive, workbook).iterfind(".//{*}sheet")
    relationships = {sheet.get("name"): sheet.get(f"{{{_RELATIONSHIPS}}}id", "") for sheet in sheets}
    return archive.read(_related_part(archive, workbook, "Id", relationships[title]))


def _related_part(archive: ZipFile, part: str, attribute: str, value: str) -> str:
    """Return the path that one of a part's relationships points to. The package itself is the part with no name."""
    folder, name = posixpath.split(part)
    relationships = _parsed(archive, posixpath.join(folder, "_rels", f"{name}.rels"))
    targets = {entry.get(attribute): entry.attrib["Target"] for entry in relationships}
    return posixpath.normpath(posixpath.join(folder, targets[value])).lstrip("/")


def _parsed(archive: ZipFile, path: str) -> Element:
    return ElementTree.fromstring(archive.read(path))


def filled_in(rows: Iterable[Row], width: int, xml: bytes) -> Iterator[Row]:
    """Yield the rows with each merged cell copied downwards, and a remark in each formula that has no value."""
    gaps = _Gaps(xml)
    for line, cells in rows:
        # A lone cell may be a comment, which must stay short.
        if len(cells) > 1 or not cells[0].startswith("#"):
            cells = padded(cells, width)
        yield line, [gaps.fill(line, column, cell) for column, cell in enumerate(cells, 1)]


class _Gaps:
    """The gaps of one sheet. Cells must be asked for from the top down."""

    def __init__(self, xml: bytes) -> None:
        self._unsaved = {coordinate_to_tuple(cell.decode()) for cell in _UNSAVED_FORMULA.findall(xml)}
        areas = [CellRange(area.decode()) for area in _MERGED.findall(xml)]
        self._last_lines = {(area.min_row, area.min_col): area.max_row for area in areas}
        # For each column, the latest merged cell: the line that it reaches to, and its text.
        self._merged: dict[int, tuple[int, str]] = {}

    def fill(self, line: int, column: int, cell: str) -> str:
        """Return what a cell should be read as."""
        last_line, text_above = self._merged.get(column, (0, ""))
        if (line, column) in self._unsaved:
            cell = _UNSAVED
        elif line <= last_line:
            cell = text_above
        if (line, column) in self._last_lines:
            self._merged[column] = self._last_lines[line, column], cell
        return cell
