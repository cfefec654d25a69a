"""CSV and TSV, read so that a stray quote never swallows a row."""

import csv
import re
from collections.abc import Iterator
from itertools import islice

from proofsite.files import limits
from proofsite.files.data_file import DataFile
from proofsite.files.layout import Layout, Records
from proofsite.files.tables import (
    HEAD_ROWS,
    Row,
    column_names,
    find_header,
    refuse_rows_above,
    status_column,
    to_records,
)
from proofsite.model.problems import Place, refusal

_DELIMITERS = "\t,;|"
_QUOTED = re.compile(r'"((?:[^"]|"")*+)"')
_TAB_CELL = re.compile(r'(?:^|\t)( *"(?:[^"]|"")*+" *(?=\t|$)|[^\t]*)')


def read_delimited(file: DataFile, layout: Layout, header_only: bool) -> Records:
    csv.field_size_limit(limits.MAX_BYTES)
    if file.text.count("\n") > 2 * limits.MAX_ITEMS and '"' not in file.text:
        raise limits.too_many(file.name)
    lines = file.text.split("\n")
    heads = {delimiter: _head(lines, delimiter) for delimiter in layout.delimiter or _DELIMITERS}
    fits = {delimiter: find_header(head, layout) for delimiter, head in heads.items()}
    delimiter = max(fits, key=lambda candidate: fits[candidate][0])
    start = 0 if layout.columns else fits[delimiter][1]
    if layout.columns:
        header, body = (0, list(layout.columns)), 0
    else:
        header, body = heads[delimiter][start], start + 1
    columns = column_names(header, file.name, layout)
    refuse_rows_above(heads[delimiter][:start], columns, file.name, layout)
    if delimiter == "\t":
        rows = _tab_rows(lines, body, all_quoted=lines[start].lstrip().startswith('"') and not layout.columns)
    else:
        rows = _QuotedRows(file.name, lines, delimiter, columns, layout).below(body)
    return to_records(() if header_only else rows, columns, Place(file.name, header[0] or None), layout)


def _head(lines: list[str], delimiter: str) -> list[Row]:
    """The first lines, each read alone, since a title may hold any quotes."""
    return [(number, _cells(line, delimiter)) for number, line in enumerate(lines[:HEAD_ROWS], 1)]


def _cells(line: str, delimiter: str) -> list[str]:
    cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=delimiter != " ")) or [""]
    return [cell.strip() for cell in cells]


def _tab_rows(lines: list[str], start: int, all_quoted: bool) -> Iterator[Row]:
    """A line is one row. Quotes are text, unless they are the kind that Excel or PowerShell adds."""
    for number, line in enumerate(islice(lines, start, None), start + 1):
        if '"' not in line:
            yield number, [cell.strip() for cell in line.split("\t")]
        else:
            cells = _TAB_CELL.findall(line) if all_quoted else line.split("\t")
            yield number, [_unquoted(cell.strip(), all_quoted) for cell in cells]


def _unquoted(cell: str, all_quoted: bool) -> str:
    match = _QUOTED.fullmatch(cell)
    if match and (all_quoted or '"' in match[1] or "," in match[1]):
        return match[1].replace('""', '"').strip()
    return cell


class _QuotedRows:
    def __init__(self, file: str, lines: list[str], delimiter: str, columns: list[str], layout: Layout) -> None:
        self.file, self.lines, self.delimiter, self.layout = file, lines, delimiter, layout
        self.width, self.status = len(columns), status_column(columns, layout)

    def below(self, start: int) -> Iterator[Row]:
        # The extra line makes a quote that is still open at the end span lines, like any other stray quote.
        lines = (f"{line}\n" for line in [*self.lines[start:], ""])
        reader = csv.reader(lines, delimiter=self.delimiter, skipinitialspace=self.delimiter != " ")
        first = start
        for cells in reader:
            end = start + reader.line_num
            if end - first > 1:
                self._refuse_stray_quote(first, end)
            yield first + 1, [cell.strip() for cell in cells]
            first = end

    def _refuse_stray_quote(self, first: int, end: int) -> None:
        span = self.lines[first:end]
        place, remedy = Place(self.file, first + 1), 'close the quote, and write a quote inside a quoted cell as ""'
        try:
            next(
                csv.reader((f"{line}\n" for line in span), delimiter=self.delimiter, skipinitialspace=True, strict=True)
            )
        except csv.Error as error:
            raise refusal(place, "a quote opens here and is never properly closed", remedy) from error
        for number, line in enumerate(span[1:], first + 2):
            if self._looks_like_a_row(line, span[0]):
                raise refusal(place, f"a quote opens here and swallows line {number}, which looks like a row", remedy)

    def _looks_like_a_row(self, line: str, opening_line: str) -> bool:
        cells, opening = line.split(self.delimiter), opening_line.split(self.delimiter)
        statuses = self._statuses_in(cells)
        if statuses & self._statuses_in(opening):
            return True
        # Prose puts a space after a comma, and a row does not.
        is_tight = not any(cell.startswith(" ") for cell in cells[: self.width])
        if is_tight and min(len(cells), len(opening)) >= self.width > 2:
            return True
        # The end of a real multi-line cell is followed by the rest of its own row, which may hold the status.
        own_status_follows = len(opening) <= (self.status or 0) and '"' in line
        return len(cells) > 1 and self.status in statuses and not own_status_follows

    def _statuses_in(self, cells: list[str]) -> set[int]:
        words = (cell.strip(' "') for cell in cells)
        return {index for index, word in enumerate(words) if word and self.layout.is_status_word(word)}
