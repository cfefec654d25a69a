"""CSV and TSV, read so that a stray quote never swallows a row."""

import csv
import re
from collections.abc import Iterator
from itertools import islice

from proofsite.files import limits
from proofsite.files.data_file import DataFile
from proofsite.files.layout import Layout, Records
from proofsite.files.tables import HEAD_ROWS, Header, Row, find_header, read_header, status_column, to_records
from proofsite.model.problems import Place, refusal

_DELIMITERS = "\t,;|"
_QUOTED = re.compile(r'"((?:[^"]|"")*+)"')
_TAB_CELL = re.compile(r'(?:^|\t)( *"(?:[^"]|"")*+" *(?=\t|$)|[^\t]*)')
_QUOTE_REMEDY = 'close the quote, and write a quote inside a quoted cell as ""'


def read_delimited(file: DataFile, layout: Layout, header_only: bool) -> Records:
    """Read a text table, with the delimiter under which its header fits best."""
    csv.field_size_limit(limits.MAX_BYTES)
    if file.text.count("\n") > 2 * limits.MAX_ITEMS and '"' not in file.text:
        raise limits.too_many(file.name)
    lines = file.text.split("\n", HEAD_ROWS if header_only else -1)
    heads = {delimiter: _head(lines, delimiter) for delimiter in layout.delimiter or _DELIMITERS}
    delimiter = max(heads, key=lambda candidate: _fit(heads[candidate], layout))
    header = read_header(heads[delimiter], file.name, layout)
    if header_only:
        return to_records((), header, file.name, layout)
    if delimiter == "\t":
        return to_records(_tab_rows(lines, header), header, file.name, layout)
    return to_records(_QuotedRows(file.name, lines, delimiter, header, layout).rows(), header, file.name, layout)


def _head(lines: list[str], delimiter: str) -> list[Row]:
    """Return the first lines, each read alone, since a title may hold any quotes."""
    rows = []
    for number, line in enumerate(lines[:HEAD_ROWS], 1):
        cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=delimiter != " "))
        rows.append((number, _trimmed(cells) or [""]))
    return rows


def _fit(head: list[Row], layout: Layout) -> tuple[int, int]:
    match = find_header(head, layout)
    return match.expected_names, match.regular_rows


def _trimmed(cells: list[str]) -> list[str]:
    return [cell.strip() for cell in cells]


def _tab_rows(lines: list[str], header: Header) -> Iterator[Row]:
    """Yield each line as one row. Quotes are text, unless they are the kind that Excel or PowerShell adds."""
    all_quoted = header.line > 0 and lines[header.line - 1].lstrip().startswith('"')
    for number, line in enumerate(islice(lines, header.line, None), header.line + 1):
        if '"' not in line:
            yield number, _trimmed(line.split("\t"))
            continue
        cells = _TAB_CELL.findall(line) if all_quoted else line.split("\t")
        yield number, [_unquoted(cell, all_quoted) for cell in _trimmed(cells)]


def _unquoted(cell: str, all_quoted: bool) -> str:
    match = _QUOTED.fullmatch(cell)
    if match and (all_quoted or '"' in match[1] or "," in match[1]):
        return match[1].replace('""', '"').strip()
    return cell


class _QuotedRows:
    """The rows of a CSV, in which a quoted cell may span lines."""

    def __init__(self, file: str, lines: list[str], delimiter: str, header: Header, layout: Layout) -> None:
        self._file = file
        self._lines = lines
        self._delimiter = delimiter
        self._layout = layout
        self._start = header.line
        self._width = len(header.columns)
        self._status = status_column(header.columns, layout)

    def rows(self) -> Iterator[Row]:
        """Yield the rows below the header."""
        # The extra line makes a quote that is still open at the end span lines, like any other stray quote.
        lines = _with_line_ends([*self._lines[self._start :], ""])
        reader = csv.reader(lines, delimiter=self._delimiter, skipinitialspace=self._delimiter != " ")
        first = self._start
        for cells in reader:
            end = self._start + reader.line_num
            if end - first > 1:
                self._refuse_stray_quote(first, end)
            yield first + 1, _trimmed(cells)
            first = end

    def _refuse_stray_quote(self, first: int, end: int) -> None:
        span = self._lines[first:end]
        place = Place(self._file, first + 1)
        try:
            next(csv.reader(_with_line_ends(span), delimiter=self._delimiter, skipinitialspace=True, strict=True))
        except csv.Error as error:
            raise refusal(place, "a quote opens here and is never properly closed", _QUOTE_REMEDY) from error
        for number, line in enumerate(span[1:], first + 2):
            if self._looks_like_a_row(line, span[0]):
                problem = f"a quote opens here and swallows line {number}, which looks like a row"
                raise refusal(place, problem, _QUOTE_REMEDY)

    def _looks_like_a_row(self, line: str, opening_line: str) -> bool:
        cells = line.split(self._delimiter)
        opening = opening_line.split(self._delimiter)
        statuses = self._status_positions(cells)
        if statuses & self._status_positions(opening):
            return True
        # Prose puts a space after a comma, and a row does not.
        is_tight = not any(cell.startswith(" ") for cell in cells[: self._width])
        both_are_full = min(len(cells), len(opening)) >= self._width
        if is_tight and both_are_full and self._width > 2:
            return True
        # The end of a real multi-line cell is followed by the rest of its own row, which may hold the status.
        own_status_follows = len(opening) <= (self._status or 0) and '"' in line
        return len(cells) > 1 and self._status in statuses and not own_status_follows

    def _status_positions(self, cells: list[str]) -> set[int]:
        positions = set()
        for position, cell in enumerate(cells):
            word = cell.strip(' "')
            if word and self._layout.is_status_word(word):
                positions.add(position)
        return positions


def _with_line_ends(lines: list[str]) -> Iterator[str]:
    for line in lines:
        yield f"{line}\n"
