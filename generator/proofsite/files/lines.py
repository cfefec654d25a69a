"""Finding the line that a record came from. Neither `json` nor jq reports positions, so ids are looked for."""

import re
from collections.abc import Callable, Sequence

from proofsite.files.data_file import DataFile
from proofsite.files.layout import Records
from proofsite.files.tree import Tree, text_of

LineFinder = Callable[[dict[str, Tree]], int | None]
_Lines = dict[tuple[str, ...], int | None]

_VALUE_OF_KEY = r'"? *: *(?:"([^"\n]*)"|([^\s,}]+))'
_VALUE_IN_XML = r'(?:="([^"\n]*)"|>([^<\n]+)<)'
_WORD_CHARACTER = re.compile(r"\w")


def tree_lines(file: DataFile, id_fields: Sequence[str]) -> LineFinder:
    """Return a finder for the objects of a JSON, YAML or XML file."""
    value = _VALUE_IN_XML if file.syntax == "xml" else _VALUE_OF_KEY
    lines = _lines_of_ids(file.text, id_fields, value) if id_fields else {}

    def line_of(values: dict[str, Tree]) -> int | None:
        for key in id_fields:
            if line := lines.get((key, text_of(values.get(key)))):
                return line
        return None

    return line_of


def json_lines(file: DataFile) -> LineFinder:
    """Return a finder for the objects of a JSON Lines file."""
    lines = {id(tree): number for number, tree in file.numbered_lines}
    return lambda values: lines.get(id(values))


def table_lines(table: Records, id_fields: Sequence[str]) -> LineFinder:
    """Return a finder for the objects that a filter made of a table's rows."""

    def id_of(values: dict[str, Tree]) -> tuple[str, ...]:
        return tuple(text_of(values.get(part)) for part in id_fields)

    lines: _Lines = {}
    for row in table.rows:
        _note(lines, id_of(row.values), row.place.line)
    return lambda values: lines.get(id_of(values))


def _lines_of_ids(text: str, id_fields: Sequence[str], value: str) -> _Lines:
    keys = "|".join(map(re.escape, id_fields))
    lines: _Lines = {}
    line, position = 1, 0
    for match in re.finditer(f"({keys}){value}", text):
        line += text.count("\n", position, match.start())
        position = match.start()
        ends_another_key = position > 0 and _WORD_CHARACTER.match(text, position - 1)
        if not ends_another_key:
            _note(lines, (match[1], match[2] or match[3] or ""), line)
    return lines


def _note(lines: _Lines, key: tuple[str, ...], line: int | None) -> None:
    """Note the line of an id. An id that stands twice gets none, since either line could be the wrong one."""
    if key in lines:
        lines[key] = None
    else:
        lines[key] = line
