"""Plans: the native tree of systems and tasks, and any mapped list of tasks."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import get_args

from proofsite.config.consistency import WEIGHTLESS_EVIDENCE
from proofsite.config.words import WordMap, folded
from proofsite.files.data_file import DataFile
from proofsite.files.dates import read_date
from proofsite.files.layout import Layout, Record, name_key
from proofsite.files.records import as_records, child, read_records, tree_lines
from proofsite.files.tree import Tree, text_of
from proofsite.kinds.gates import Gates
from proofsite.kinds.ledger import BOOLEANS
from proofsite.kinds.mapping import Mapping
from proofsite.kinds.reading import Judged, Reading, entries, other_fields
from proofsite.kinds.tasks import LEGEND, rule_on
from proofsite.model.details import TIERS, Evidence, Task, TaskState, Weight
from proofsite.model.problems import Place, quoted, refusal
from proofsite.model.report import Item, System, Word

STATES: tuple[TaskState, ...] = get_args(TaskState)

_TEXT_KEYS = ("tier", "source", "gate", "verification")
_TASK_KEYS = (*_TEXT_KEYS, "test_names", "evidence", "dependencies")
_TASK = Layout(names=("id", "state", "title", *_TASK_KEYS), id=("id",))
_SYSTEM = Layout(
    names=("id", "title", "wave", "status", "status_evidence", "dependencies", "dark", "dark_blocker", "tasks"),
    id=("id",),
    under="systems",
)
_EVIDENCE = Layout(names=("kind", "source", "date", "note"))
_STATE_OF = {name_key(state): state for state in STATES}
_TIER_OF = {spelling.casefold(): tier for tier, name in TIERS.items() for spelling in (tier, name)}


def judge_plan(reading: Reading, gates: Gates) -> Judged:
    judge = _Judge(reading, gates)
    judged = Judged([], judge.legend)
    for file in reading.files:
        with reading.problems.gathered():
            _read_systems(judge, file, judged)
    return judged


def judge_mapped_plan(reading: Reading, gates: Gates) -> Judged:
    config, judge = reading.config, _Judge(reading, gates)
    mapping = Mapping(reading, WordMap(config.states), extra_names=_TASK_KEYS)
    items, names = [], mapping.names
    for name, record in mapping.records():
        status = record.text(config.status)
        if state := mapping.meaning(status, record.place):
            group, title = (record.text(key) if key else "" for key in (config.group, config.title))
            items.append(judge.item(record, names, name, group, title, status, state))
    return Judged(items, judge.legend)


def _read_systems(judge: "_Judge", file: DataFile, judged: Judged) -> None:
    reading = judge.reading
    if file.is_table:
        raise refusal(file.name, "a table is not a native plan", "map it with `id:`, `status:` and `states:`")
    systems = read_records(file, reading.with_options(_SYSTEM)).rows
    if isinstance(file.tree, dict) and not reading.config.records:
        judged.fields |= other_fields(file.tree, [key for key in file.tree if name_key(key) == "systems"])
    line_of = tree_lines(file, ["id"])
    for record in systems:
        name, tasks = reading.id_of(record, ["id"]), record.values.get("tasks")
        if name.casefold() in judged.systems:
            reading.problems.add(record.place, f"the system {quoted(name)} is repeated", "merge the two, or rename one")
        judged.systems[name.casefold()] = judge.system(record, name)
        if not isinstance(tasks, list):
            reading.problems.add(record.place, f"the system {quoted(name)} has no list of `tasks`", "add `tasks: []`")
            continue
        reading.count(len(tasks), file)
        with reading.problems.gathered():
            for task in as_records(tasks, file.name, _TASK, line_of, f"system {quoted(name)}, task"):
                task_id, state = reading.id_of(task, ["id"]), _STATE_OF.get(name_key(task.text("state")))
                if state:
                    judged.items.append(judge.item(task, _TASK.names, task_id, name, task.text("title"), state, state))
                else:
                    reading.unknown_word(task, "state", STATES)


@dataclass
class _Judge:
    reading: Reading
    gates: Gates

    @cached_property
    def own_kinds(self) -> dict[str, Weight]:
        lists = (self.reading.project.config.evidence_kinds, self.reading.config.evidence_kinds)
        weights: dict[str, Weight] = {folded(word): "proof" for kinds in lists for word in kinds.proof}
        weights.update((folded(word), "note") for kinds in lists for word in kinds.note)
        return weights

    @cached_property
    def weights(self) -> dict[str, Weight]:
        built_in: dict[str, Weight] = {"runtime-verified": "proof", "hermetic-green": "proof", "recorded-note": "note"}
        weightless: dict[str, Weight] = dict.fromkeys(WEIGHTLESS_EVIDENCE, "none")
        return built_in | weightless | self.own_kinds

    @property
    def legend(self) -> tuple[Word, ...]:
        own = (
            Word(word, "verified" if weight == "proof" else "partial", f"This project's own word for {weight}.")
            for word, weight in self.own_kinds.items()
        )
        return (*(word for word in LEGEND if word.word not in self.own_kinds), *own)

    def system(self, record: Record, name: str) -> System:
        dark = BOOLEANS.get(record.text("dark").lower() or "false")
        if dark is None:
            self.reading.unknown_word(record, "dark", ("true", "false"))
        return System(
            name=name,
            place=record.place,
            title=record.text("title"),
            wave=record.text("wave"),
            status=record.text("status"),
            evidence=self._evidence(record, "status_evidence"),
            dependencies=self._names(record, "dependencies"),
            dark=bool(dark),
            dark_blocker=record.text("dark_blocker"),
            fields=other_fields(record.values, _SYSTEM.names),
        )

    def item(
        self, record: Record, read: tuple[str, ...], name: str, group: str, title: str, status: str, state: TaskState
    ) -> Item:
        # A structure under one of these names is shown as fields, since it is not the text that we expect.
        nested = [key for key in _TEXT_KEYS if isinstance(record.values.get(key), dict | list)]
        texts = {key: "" if key in nested else record.text(key) for key in _TEXT_KEYS}
        task = Task(
            state=state,
            tier=_TIER_OF.get(texts["tier"].casefold(), texts["tier"]),
            origin=texts["source"],
            gate=texts["gate"],
            verification=texts["verification"],
            gates=tuple(map(self.gates.match, self._names(record, "test_names"))),
            evidence=self._evidence(record, "evidence"),
            dependencies=self._names(record, "dependencies"),
        )
        ruling = rule_on(task)
        return Item(
            source=self.reading.name,
            group=group,
            id=name,
            title=title,
            status=status,
            verdict=ruling.verdict,
            claim=f"Declared {quoted(status)}" + ("." if folded(status) == state else f", which means {state}."),
            reason=ruling.reason,
            next_step=ruling.next_step,
            rung=ruling.rung,
            place=record.place,
            fields=other_fields(record.values, [key for key in read if key not in nested]),
            detail=task,
        )

    def _names(self, record: Record, key: str) -> tuple[str, ...]:
        """A list of names. In a table's cell, commas, semicolons or line breaks part them."""
        value = record.values.get(key)
        names = list[Tree](re.findall(r"(?:\[[^\]]*\]|[^,;\n])+", value)) if isinstance(value, str) else entries(value)
        if any(isinstance(name, dict | list) for name in names):
            self.reading.problems.add(record.place, f"`{key}` is not a list of names", "write each entry as text")
        return tuple(dict.fromkeys(filter(None, map(text_of, names))))

    def _evidence(self, record: Record, key: str) -> tuple[Evidence, ...]:
        found = []
        for entry in entries(record.values.get(key)):
            with self.reading.problems.gathered():
                if isinstance(entry, dict):
                    found.append(self._described(entry, record.place))
                elif isinstance(entry, list):
                    raise refusal(record.place, f"an entry of `{key}` is a list", "write it as text or an object")
                elif isinstance(entry, str) and entry.strip():
                    found.append(Evidence("recorded-note", "note", entry.strip()))
        return tuple(found)

    def _described(self, entry: dict[str, Tree], place: Place) -> Evidence:
        record = Record(dict(zip(_EVIDENCE.respelt(entry), entry.values(), strict=True)), place)
        kind = folded(record.text("kind"))
        return Evidence(
            kind=kind,
            weight=self.weights.get(kind, "unknown"),
            source=record.text("source"),
            date=read_date(record.text("date"), place),
            note=record.text("note"),
            fields=other_fields(record.values, _EVIDENCE.names),
        )


def is_plan(tree: Tree) -> bool:
    return isinstance(child(tree, "systems"), list)
