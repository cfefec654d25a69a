"""Any table or tree to a list of records."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from proofsite.files import limits
from proofsite.files.data_file import DataFile
from proofsite.files.delimited import read_delimited
from proofsite.files.json_text import whole_characters
from proofsite.files.layout import Layout, Record, Records, name_key
from proofsite.files.tree import Tree, text_of, to_json
from proofsite.model.problems import Place, Problems, quoted, refusal

LineFinder = Callable[[dict[str, Tree]], int | None]


def read_records(file: DataFile, layout: Layout) -> Records:
    # What a filter yields is spelt the kind's way, however the filter spells its input.
    output = replace(layout, filter="")
    if file.is_table:
        table = read_table(file, layout)
        if not layout.filter:
            return table
        selected = _select(to_json([row.values for row in table.rows]), file, layout)
        return Records(as_records(selected, file.name, output, _table_lines(table, layout)), table.ragged)
    if file.format == "jsonl" and not layout.filter:
        lines = {id(tree): number for number, tree in file.numbered_lines}
        trees = [tree for _, tree in file.numbered_lines]
        return Records(as_records(trees, file.name, layout, lambda values: lines.get(id(values))))
    tree = file.tree
    if layout.filter:
        tree = _select(whole_characters(file.text) if file.format == "json" else to_json(tree), file, layout)
    elif isinstance(tree, dict) and layout.under:
        tree = child(tree, layout.under)
    if not isinstance(tree, list):
        where = f", at the top or under {quoted(layout.under)}" if layout.under else " at the top"
        raise refusal(file.name, f"it holds no list of records{where}", "select them with a `records:` filter")
    return Records(as_records(tree, file.name, output, tree_lines(file, layout.id)))


def read_table(file: DataFile, layout: Layout, header_only: bool = False) -> Records:
    if file.format == "workbook":
        from proofsite.files.workbooks import read_workbook  # openpyxl is slow to import.

        return read_workbook(file, layout, header_only)
    return read_delimited(file, layout, header_only)


def _select(json_text: str, file: DataFile, layout: Layout) -> list[Tree]:
    from proofsite.files.selection import select

    return select(layout.filter, json_text, file.name, layout.filter_place or Place(file.name))


def child(tree: Tree, name: str) -> Tree:
    """The value of a key, however it is spelt."""
    if not isinstance(tree, dict):
        return None
    return tree.get(name, next((value for key, value in tree.items() if name_key(key) == name_key(name)), None))


def as_records(
    trees: Sequence[Tree], file: str, layout: Layout, line_of: LineFinder, label: str = "record"
) -> list[Record]:
    if len(trees) > limits.MAX_ITEMS:
        raise limits.too_many(file)
    problems, records = Problems(), []
    spellings: dict[tuple[str, ...], list[str]] = {}
    for number, tree in enumerate(trees, 1):
        if not isinstance(tree, dict):
            problem = f"it is {quoted(text_of(tree))}, not an object"
            problems.add(Place(file, None, f"{label} {number}"), problem, "give each record named fields")
            continue
        keys = tuple(tree)
        if keys not in spellings:
            spellings[keys] = layout.respelt(keys)
        values = dict(zip(spellings[keys], tree.values(), strict=True))
        name = " ".join(filter(None, (text_of(values.get(part)) for part in layout.id)))
        place = Place(file, line_of(tree), f"id {quoted(name)}" if name else f"{label} {number}")
        records.append(Record(values, place))
    problems.raise_any()
    return records


def tree_lines(file: DataFile, id_fields: Sequence[str]) -> LineFinder:
    """Finds a record's line by its id. Neither `json` nor jq reports positions."""
    if not id_fields:
        return lambda _: None
    keys = "|".join(map(re.escape, id_fields))
    found, line, position = [], 1, 0
    for match in re.finditer(rf"""({keys})"? *: *(?:"([^"\n]*)"|([^\s,}}]+))""", file.text):
        line += file.text.count("\n", position, match.start())
        position = match.start()
        if not re.match(r"\w", file.text[position - 1 : position]):
            found.append(((match[1], match[2] or match[3] or ""), line))
    lines = _unambiguous(found)
    return lambda values: next(filter(None, (lines.get((key, text_of(values.get(key)))) for key in id_fields)), None)


def _table_lines(table: Records, layout: Layout) -> LineFinder:
    """Finds the line that a filtered row came from, by its id."""
    lines = _unambiguous((tuple(map(row.text, layout.id)), row.place.line) for row in table.rows)
    return lambda values: lines.get(tuple(text_of(values.get(part)) for part in layout.id))


def _unambiguous(pairs: Iterable[tuple[tuple[str, ...], int | None]]) -> dict[tuple[str, ...], int | None]:
    lines: dict[tuple[str, ...], int | None] = {}
    for key, line in pairs:
        lines[key] = None if key in lines else line
    return lines
