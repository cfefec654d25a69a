"""Any table or tree to a list of records."""

from collections.abc import Sequence
from dataclasses import replace

from proofsite.files import limits
from proofsite.files.data_file import DataFile
from proofsite.files.delimited import read_delimited
from proofsite.files.json_text import whole_characters
from proofsite.files.layout import HEADING, Layout, Record, Records
from proofsite.files.lines import LineFinder, json_lines, table_lines, tree_lines
from proofsite.files.markdown.rows import read_tables
from proofsite.files.spellings import refuse_before_filter, refuse_two_spellings, rival_spellings
from proofsite.files.tables import UNSAVED, UNSAVED_REMEDY
from proofsite.files.tree import Tree, child, text_of, to_json
from proofsite.files.xml_tree import elements_below_root, xml_tree
from proofsite.model.problems import InputError, Place, Problems, quoted, refusal
from proofsite.model.wording import joined


def read_records(file: DataFile, layout: Layout, line_of: LineFinder | None = None) -> Records:
    """Return a file's records, through the layout's filter if it has one.

    `line_of` is for a caller that has looked for the lines of a tree already.
    """
    return with_file_fields(_records_in(file, layout, line_of), file, layout)


def with_file_fields(records: Records, file: DataFile, layout: Layout) -> Records:
    """Give each record those of the file's own fields that the layout reads, such as `$file`."""
    wanted = {name: value for name, value in file.own_fields.items() if name in layout.names}
    if wanted:
        for row in records.rows:
            row.values.update(wanted)
        if records.columns:
            records.columns = [*records.columns, *wanted]
    return records


def tree_of(file: DataFile) -> Tree:
    """Return the content of a JSON, YAML or XML file."""
    if file.syntax == "xml":
        return xml_tree(file)
    return file.tree


def _records_in(file: DataFile, layout: Layout, line_of: LineFinder | None) -> Records:
    if file.is_table or file.syntax == "markdown":
        return _table_records(file, layout)
    if file.syntax == "jsonl" and not layout.filter:
        trees = [tree for _, tree in file.numbered_lines]
        return Records(as_records(trees, file.name, layout, json_lines(file)))
    trees = _selected_in_tree(file, layout) if layout.filter else _list_in_tree(file, layout)
    return Records(as_records(trees, file.name, layout, line_of or tree_lines(file, layout.id)))


def read_table(file: DataFile, layout: Layout, header_only: bool = False) -> Records:
    """Return the rows of a workbook, a text table or Markdown's tables. With `header_only`, the columns will do."""
    if file.syntax == "markdown":
        return read_tables(file.markdown, layout)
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
    with_rivals: set[tuple[str, ...]] = set()
    # What a filter yields is spelt the format's way, however the filter spells it.
    unfiltered = replace(layout, filter="") if layout.filter else layout
    for number, tree in enumerate(trees, 1):
        if not isinstance(tree, dict):
            problem = f"it is {quoted(text_of(tree))}, not an object"
            problems.add(Place(file, None, f"{label} {number}"), problem, "give each record named fields")
            continue
        keys = tuple(tree)
        if keys not in spellings:
            spellings[keys] = unfiltered.respelt(keys)
            if rival_spellings(keys, layout):
                with_rivals.add(keys)
        values = dict(zip(spellings[keys], tree.values(), strict=True))
        name = joined(" ", *[text_of(values.get(part)) for part in layout.id])
        description = f"id {quoted(name)}" if name else f"{label} {number}"
        place = Place(file, line_of(tree), description)
        if keys in with_rivals:
            with problems.gathered():
                refuse_two_spellings(tree, layout, place)
        records.append(Record(values, place))
    problems.raise_any()
    return records


def _table_records(file: DataFile, layout: Layout) -> Records:
    table = read_table(file, layout)
    if not layout.filter:
        return table
    rows = _filtered(table, file, layout)
    if table.left_out:
        _refuse_lost_columns(table, rows, file, layout)
    if file.syntax == "workbook":
        _refuse_unsaved(rows, layout)
    if file.syntax == "markdown":
        rows = list(map(_in_group_of_heading, rows))
    return Records(rows, table.ragged, passed_over=table.passed_over)


def _in_group_of_heading(row: Record) -> Record:
    """Return a row that a filter has passed on with its heading, with that as its group and not as a field."""
    values = {name: value for name, value in row.values.items() if name != HEADING}
    return Record(values, row.place, group=row.text(HEADING))


def _filtered(table: Records, file: DataFile, layout: Layout) -> list[Record]:
    selected = _select(to_json([row.values for row in table.rows]), file, layout)
    return as_records(selected, file.name, layout, table_lines(table, layout.id))


def _refuse_lost_columns(table: Records, rows: list[Record], file: DataFile, layout: Layout) -> None:
    """Refuse a filter that reads a hidden column without naming it, as `to_entries` does. It may hold a failure."""

    def read_fields(records: list[Record]) -> list[list[str]]:
        return [[record.text(name) for name in layout.names] for record in records]

    try:
        whole = read_table(file, replace(layout, keeps_hidden_columns=True))
        # A row that has nothing but hidden cells counts as empty.
        lines = {row.place.line for row in table.rows}
        whole.rows = [row for row in whole.rows if row.place.line in lines]
        is_same = read_fields(_filtered(whole, file, layout)) == read_fields(rows)
    except InputError:  # Its message might quote a hidden cell.
        is_same = False
    if not is_same:
        remedy = "name the column in the filter, or unhide or remove it"
        raise refusal(file.name, "a hidden column changes what the `records` filter yields", remedy)


def _refuse_unsaved(rows: list[Record], layout: Layout) -> None:
    """Refuse a formula with no saved value that a filter has put in a field that is read."""
    for row in rows:
        for name in layout.names:
            if UNSAVED in row.text(name):
                raise refusal(row.place, f"{quoted(name)} comes from a formula with no saved value", UNSAVED_REMEDY)


def _selected_in_tree(file: DataFile, layout: Layout) -> list[Tree]:
    tree = tree_of(file)
    refuse_before_filter(tree, file, layout)
    if file.syntax == "json":
        return _select(whole_characters(file.text), file, layout)
    return _select(to_json(tree), file, layout)


def _list_in_tree(file: DataFile, layout: Layout) -> list[Tree]:
    # Where the file's name is the id, the whole file is one record.
    is_one_record = not file.own_fields.keys().isdisjoint(layout.id[-1:])
    if file.syntax == "xml":
        return list(xml_tree(file).values()) if is_one_record else elements_below_root(file)
    tree = file.tree
    if isinstance(tree, dict) and is_one_record:
        return [tree]
    if isinstance(tree, dict) and layout.under:
        tree = child(tree, layout.under)
    if isinstance(tree, list):
        return tree
    problem = "it holds no list of records at the top"
    if layout.under:
        problem = f"it holds no list of records, at the top or under {quoted(layout.under)}"
    raise refusal(file.name, problem, "select them with a `records:` filter")


def _select(json_text: str, file: DataFile, layout: Layout) -> list[Tree]:
    from proofsite.files.selection import select  # Most projects have no filter, and need not import jq.

    return select(layout.filter, json_text, file.name, layout.filter_place or Place(file.name), file.own_fields)
