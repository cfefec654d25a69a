"""Any table or tree to a list of records."""

from collections.abc import Sequence
from dataclasses import replace

from proofsite.files import limits
from proofsite.files.data_file import DataFile
from proofsite.files.delimited import read_delimited
from proofsite.files.json_text import whole_characters
from proofsite.files.layout import Layout, Record, Records
from proofsite.files.lines import LineFinder, json_lines, table_lines, tree_lines
from proofsite.files.tree import Tree, child, text_of, to_json
from proofsite.model.problems import Place, Problems, quoted, refusal
from proofsite.model.wording import joined


def read_records(file: DataFile, layout: Layout, line_of: LineFinder | None = None) -> Records:
    """Return a file's records, through the layout's filter if it has one.

    `line_of` is for a caller that has looked for the lines of a tree already.
    """
    if file.is_table:
        return _table_records(file, layout)
    if file.syntax == "jsonl" and not layout.filter:
        trees = [tree for _, tree in file.numbered_lines]
        return Records(as_records(trees, file.name, layout, json_lines(file)))
    trees = _list_in_tree(file, layout)
    return Records(as_records(trees, file.name, _after_filter(layout), line_of or tree_lines(file, layout.id)))


def read_table(file: DataFile, layout: Layout, header_only: bool = False) -> Records:
    """Return the rows of a workbook or a text table, or with `header_only` just its columns."""
    if file.syntax == "workbook":
        from proofsite.files.workbooks import read_workbook  # openpyxl is slow to import.

        return read_workbook(file, layout, header_only)
    return read_delimited(file, layout, header_only)


def as_records(
    trees: Sequence[Tree], file: str, layout: Layout, line_of: LineFinder, label: str = "record"
) -> list[Record]:
    """Turn objects into records, with their keys spelt the layout's way. `label` is what messages call one."""
    if len(trees) > limits.MAX_ITEMS:
        raise limits.too_many(file)
    problems = Problems()
    records = []
    # Most objects in a list have the same keys, so each set of keys is respelt once.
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
        name = joined(" ", *[text_of(values.get(part)) for part in layout.id])
        description = f"id {quoted(name)}" if name else f"{label} {number}"
        records.append(Record(values, Place(file, line_of(tree), description)))
    problems.raise_any()
    return records


def _table_records(file: DataFile, layout: Layout) -> Records:
    table = read_table(file, layout)
    if not layout.filter:
        return table
    selected = _select(to_json([row.values for row in table.rows]), file, layout)
    rows = as_records(selected, file.name, _after_filter(layout), table_lines(table, layout.id))
    return Records(rows, table.ragged)


def _list_in_tree(file: DataFile, layout: Layout) -> list[Tree]:
    tree = file.tree
    if layout.filter and file.syntax == "json":
        return _select(whole_characters(file.text), file, layout)
    if layout.filter:
        return _select(to_json(tree), file, layout)
    if isinstance(tree, dict) and layout.under:
        tree = child(tree, layout.under)
    if isinstance(tree, list):
        return tree
    problem = "it holds no list of records at the top"
    if layout.under:
        problem = f"it holds no list of records, at the top or under {quoted(layout.under)}"
    raise refusal(file.name, problem, "select them with a `records:` filter")


def _after_filter(layout: Layout) -> Layout:
    """Return the layout for what a filter yields. That is spelt the format's way, however the filter spells it."""
    return replace(layout, filter="")


def _select(json_text: str, file: DataFile, layout: Layout) -> list[Tree]:
    from proofsite.files.selection import select  # Most projects have no filter, and need not import jq.

    return select(layout.filter, json_text, file.name, layout.filter_place or Place(file.name))
