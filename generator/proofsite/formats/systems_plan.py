"""The native plan: a tree of systems, each with its tasks."""

from collections.abc import Sequence

from proofsite.files.data_file import DataFile
from proofsite.files.layout import Layout, Record
from proofsite.files.lines import LineFinder, tree_lines
from proofsite.files.records import as_records, read_records
from proofsite.files.tree import child, entries, name_key, other_fields
from proofsite.formats.format import Format, Sample
from proofsite.kinds.claims.reading import ClaimReader
from proofsite.kinds.plan.options import PlanOptions
from proofsite.kinds.plan.records import task_in
from proofsite.kinds.plan.words import DARK, STATES, TASK_KEYS
from proofsite.kinds.reader import BOOLEANS, Contents, MappedRow, SourceReader
from proofsite.model.facts import GroupFacts
from proofsite.model.problems import Place, quoted, refusal
from proofsite.model.runs import Run

_TASK = Layout(names=("id", "state", "title", *TASK_KEYS), id=("id",))
_SYSTEM_TEXTS = ("title", "wave", "status", "dark_blocker")
_SYSTEM = Layout(
    names=("id", *_SYSTEM_TEXTS, "status_evidence", "dependencies", "dark", "tasks"), id=("id",), under="systems"
)
_STATES = {name_key(state): state for state in STATES}


def _recognises(sample: Sample) -> bool:
    return isinstance(child(sample.tree, "systems"), list)


def _read(reader: SourceReader, files: Sequence[DataFile]) -> Contents:
    plan = _Plan(reader)
    for file in files:
        with reader.problems.gathered():
            plan.add_file(file)
    return plan.contents


class _Plan:
    """The files of one plan, as they are read."""

    def __init__(self, reader: SourceReader) -> None:
        self.contents = Contents(ids_span_groups=True)
        self._reader = reader
        self._claims = ClaimReader(reader, _TASK.names)
        self._system_names: set[str] = set()

    def add_file(self, file: DataFile) -> None:
        """Read the systems of one file, and whatever stands beside them."""
        reader = self._reader
        if file.is_table:
            raise refusal(file.name, "a table is not a native plan", "map it with `id:`, `status:` and `states:`")
        line_of = tree_lines(file, ["id"])
        systems = read_records(file, reader.with_options(_SYSTEM), line_of).rows
        if isinstance(file.tree, dict) and not reader.options.of_kind(PlanOptions).records:
            read = [key for key in file.tree if name_key(key) == "systems"]
            self.contents.fields |= other_fields(file.tree, read)
            if any(child(task, "state") for task in entries(child(file.tree, "tasks"))):
                problem = "its top-level `tasks` belong to no system, and would not be counted"
                reader.problems.add(Place(file.name), problem, "move them into one of its `systems`")
        for record in systems:
            system = self._system(record, reader.run_of(file))
            self.contents.groups.append(system)
            self._add_tasks(record, system.name, file, line_of)

    def _system(self, record: Record, run: Run) -> GroupFacts:
        reader = self._reader
        name = reader.id_of(record, ["id"])
        if name.casefold() in self._system_names:
            reader.problems.add(record.place, f"the system {quoted(name)} is repeated", "merge the two, or rename one")
        self._system_names.add(name.casefold())
        is_dark = BOOLEANS.get(record.text("dark").lower() or "false")
        if is_dark is None:
            reader.unknown_word(record, "dark", ("true", "false"))
        return GroupFacts(
            name=name,
            place=record.place,
            known={key: record.text(key) for key in _SYSTEM_TEXTS},
            fields=other_fields(record.values, _SYSTEM.names),
            flags=frozenset([DARK]) if is_dark else frozenset(),
            results=self._claims.evidence(record, "status_evidence", run),
            links=self._claims.links(record, "dependencies", "needs"),
        )

    def _add_tasks(self, system: Record, name: str, file: DataFile, line_of: LineFinder) -> None:
        reader, trees = self._reader, system.values.get("tasks")
        if not isinstance(trees, list):
            reader.problems.add(system.place, f"the system {quoted(name)} has no list of `tasks`", "add `tasks: []`")
            return
        reader.count(len(trees), file)
        run = reader.run_of(file)
        with reader.problems.gathered():
            for record in as_records(trees, file.name, _TASK, line_of, f"system {quoted(name)}, task"):
                row = MappedRow(reader.id_of(record, ["id"]), name, record.text("title"), record, run)
                if state := _STATES.get(name_key(record.text("state"))):
                    self.contents.items.append(task_in(self._claims, row, status=state, state=state))
                else:
                    reader.unknown_word(record, "state", STATES)


FORMAT = Format(name="systems", kind="plan", recognises=_recognises, read=_read, is_default=True)
