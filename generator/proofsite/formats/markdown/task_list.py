"""A Markdown task list as a plan, as spec-kit and Kiro write one. A tick is a claim, and proves nothing."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

from msgspec.structs import replace as with_changes

from proofsite.config.sections import Texts
from proofsite.config.sources import RecordOptions, SourceOptions
from proofsite.files.data_file import DataFile
from proofsite.files.layout import Layout, Record, Records
from proofsite.files.markdown.blocks import Markdown
from proofsite.files.markdown.ids import Lead
from proofsite.files.markdown.rows import read_tables
from proofsite.files.tree import Tree
from proofsite.formats.format import Format, Sample
from proofsite.formats.markdown.entries import Entry, entries_in
from proofsite.formats.markdown.records import EntryRecords, add
from proofsite.formats.markdown.starts import Start, task_starts
from proofsite.kinds.plan.options import PlanOptions
from proofsite.kinds.plan.records import from_rows
from proofsite.kinds.plan.words import STATES, State
from proofsite.kinds.reader import Contents, MappedRow, SourceReader
from proofsite.model.facts import TWO_MEANINGS, Item
from proofsite.model.grouping import grouped
from proofsite.model.passed_over import PassedOver
from proofsite.model.problems import Place, quoted

# Any other mark leaves a task open.
_STATES: dict[str, State] = {
    **dict.fromkeys(("x", "X", "✓", "✔", "✔\ufe0f", "✅"), "done"),
    **dict.fromkeys(("-", "~", "/", ">"), "in-progress"),
}
# spec-kit's marks for a task that may run beside others, and for its user story.
_LABEL = re.compile(r"\[(?:(?P<parallel>P)|(?P<story>US\d+))\]\s*")
_DEPENDS_ON = re.compile(r"\(depends on ([^()]+)\)", re.IGNORECASE)
_BETWEEN_IDS = re.compile(r"\s*(?:,|\band\b|&)\s*")
_MAPPING = "id: [$folder, id], title: title, status: status, states: {done: done, in-progress: in-progress, open: open}"


def tasks_in(document: Markdown, layout: Layout) -> tuple[list[Entry], list[Start]]:
    """Return a file's tasks, and the boxes that are none for lack of an id. With no id at all, words stand for it."""
    starts = task_starts(document, layout.id_pattern)
    with_ids = {line: start for line, start in starts.items() if start.lead.id}
    if not with_ids and not layout.id_pattern:
        named = {line: _named_by_words(start, document) for line, start in starts.items() if start.lead.rest}
        return entries_in(document, named, layout), []
    entries = entries_in(document, with_ids, layout)
    # A box within a task is one of its steps.
    steps = {line for entry in entries for line in entry.text_lines}
    steps.update(line for entry in entries for pair in entry.pairs for line in pair.lines)
    return entries, [start for line, start in starts.items() if line not in with_ids and line not in steps]


def _named_by_words(start: Start, document: Markdown) -> Start:
    return start._replace(lead=Lead(document.inline.plain(start.source), "", is_set_off=False))


def _recognises(sample: Sample) -> bool:
    """Tell whether a file is surely a plan, since some of its boxes have ids."""
    if sample.file.syntax != "markdown":
        return False
    return any(start.lead.id for start in task_starts(sample.file.markdown, "").values())


def with_default_mapping(options: SourceOptions) -> PlanOptions:
    """Return the options of a plan that has no mapping, with the one that a task list is read by."""
    states: dict[State, Texts] = {state: (state,) for state in STATES}
    return with_changes(options.of_kind(PlanOptions), id=("id",), title="title", status="status", states=states)


def _read(reader: SourceReader, files: Sequence[DataFile]) -> Contents:
    reader = replace(reader, options=with_default_mapping(reader.options))
    layout = Layout(names=reader.options.of_kind(PlanOptions).mapped_fields, id=("id",))
    rows = []
    for file, records in reader.records_of(files, layout, partial(_listed, reader)):
        run = reader.run_of(file)
        rows += [MappedRow(each.text("id"), each.group, each.text("title"), each, run) for each in records.rows]
    _refuse_ids_in_two_files(reader, rows)
    contents = from_rows(reader, rows)
    alike = grouped(contents.items, lambda task: task.key)
    in_doubt = {key for key, tasks in alike.items() if len({task.title for task in tasks}) > 1}
    contents.items = [_in_doubt(task) if task.key in in_doubt else task for task in contents.items]
    return contents


def _in_doubt(task: Item) -> Item:
    return with_changes(task, flags=task.flags | {TWO_MEANINGS})


def _refuse_ids_in_two_files(reader: SourceReader, rows: Sequence[MappedRow]) -> None:
    """Refuse lists that each number their tasks from the start, since the proof of one T001 is not that of another."""
    firsts: dict[str, Place] = {}
    refused = set()
    for row in rows:
        place = row.record.place
        first = firsts.setdefault(row.id, place)
        if first.file != place.file and row.title and place.file not in refused:
            refused.add(place.file)
            remedy = f"make each list a source, or start each id with its folder by the mapping `{_MAPPING}`"
            reader.problems.add(place, f"the id {quoted(row.id)} is also that of the task at {first}", remedy)


def _records(reader: SourceReader, file: DataFile, layout: Layout) -> Records:
    """Return the tasks in a file's tables and lists, for a plan with a mapping."""
    tables = read_tables(file.markdown, layout)
    # Beside a table of tasks, a list with no ids is something else.
    if tables.rows and not any(start.lead.id for start in task_starts(file.markdown, layout.id_pattern).values()):
        return tables
    listed = _listed(reader, file, layout)
    return Records(tables.rows + listed.rows, tables.ragged, passed_over=tables.passed_over + listed.passed_over)


def _listed(reader: SourceReader, file: DataFile, layout: Layout) -> Records:
    document = file.markdown
    entries, without_ids = tasks_in(document, layout)
    maker = EntryRecords(document, file, reader.options.of_kind(RecordOptions), layout)
    by_id = {entry.start.lead.id: entry for entry in entries}
    rows = maker.with_full_links([_record_of(entry, by_id, maker) for entry in entries])
    return Records(rows, passed_over=[PassedOver("box", document.place(start.line)) for start in without_ids])


def _record_of(entry: Entry, by_id: Mapping[str, Entry], maker: EntryRecords) -> Record:
    start, title = entry.start, entry.title
    labels: dict[str, Tree] = {}
    while label := _LABEL.match(title):
        add(labels, "parallel" if label["parallel"] else "story", label["story"] or "yes", ", ")
        title = title[label.end() :]
    record = maker.record_of(entry, start.lead.id, title)
    values = record.values
    if maker.status_field in values:
        values[f"{maker.status_field} in words"] = values[maker.status_field]
    values |= {**labels, maker.status_field: _STATES.get(start.mark or "", "open")}
    if start.is_optional:
        values["optional"] = "yes"
    add(values, maker.column("parents"), _parent_of(entry, by_id))
    for written in _DEPENDS_ON.findall(title):
        add(values, maker.column("dependencies"), "\n".join(filter(by_id.__contains__, _BETWEEN_IDS.split(written))))
    return record


def _parent_of(entry: Entry, by_id: Mapping[str, Entry]) -> str:
    """Return the task that another stands within or, as Kiro may not indent, that its number is part of."""
    if entry.outer:
        return entry.outer.start.lead.id
    whole = entry.start.lead.id.rpartition(".")[0]
    return whole if entry.start.lead.is_number and whole in by_id else ""


FORMAT = Format(
    name="markdown",
    kind="plan",
    written_as=".md",
    recognises=_recognises,
    read=_read,
    records=_records,
    default_for="markdown",
)
