"""The native coverage ledger, joined with its inject ledger and its catalog."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import TypeVar

from proofsite.files.data_file import distinct, matching
from proofsite.files.layout import Layout, Record
from proofsite.files.records import read_records
from proofsite.kinds.levels import LEGEND, rule_on
from proofsite.kinds.reading import Judged, Reading, other_fields
from proofsite.model.details import LEVELS, Event, Fields, Wiring
from proofsite.model.problems import Place, closest, quoted
from proofsite.model.report import DEFAULT_GROUP, Item

COLUMNS = ("domain", "id", "camera", "inject", "live_level", "pipeline", "notes")
INJECT_COLUMNS = ("domain", "id", "camera", "result", "key", "notes")

BOOLEANS = dict.fromkeys(("true", "1", "yes", "y"), True) | dict.fromkeys(("false", "0", "no", "n"), False)
_WIRING: dict[str, Wiring] = {
    **dict.fromkeys(("pass", "ok"), "pass"),
    **dict.fromkeys(("skip_b", "skip", ""), "not run"),
    **dict.fromkeys(("fail", "register_failed"), "failed"),
    **{word: "pass" if truth else "not run" for word, truth in BOOLEANS.items()},
}
_LEVELS = {level: level for level in LEVELS} | {"": "none"}
_CLAIMS = {level: f'Live level "{level}".' for level in LEVELS}
PAIR = re.compile(r"""(?<![\w\-/?&.=])([A-Za-z_][\w.-]*)=("[^"]*"|'[^']*'|[^\s,;]+)""")

LAYOUT = Layout(
    names=(*COLUMNS, "result", "key"),
    id=("id",),
    status=("live_level", "result"),
    is_status_word=lambda word: word.lower() in (*LEVELS, "pass", "skip_b", "register_failed"),
    accepts_word=lambda word: not word,
)

Meaning = TypeVar("Meaning")
_Key = tuple[str, str]


@dataclass
class _Row:
    """What one ledger, inject or catalog row says."""

    domain: str
    id: str
    place: Place
    camera: bool
    inject: Wiring = "not run"
    level: str = "none"
    pipeline: str = ""
    notes: str = ""
    fields: Fields = field(default_factory=dict)

    @property
    def key(self) -> _Key:
        return (self.domain or DEFAULT_GROUP).casefold(), self.id


def is_inject_ledger(names: Iterable[str]) -> bool:
    present = set(names)
    # A ledger with a `result` column and a misspelt level must not pass for an inject ledger.
    return "result" in present and not present & {"inject", "pipeline"} and not closest("live_level", present)


def judge_ledger(reading: Reading) -> Judged:
    catalog = _read_catalog(reading)
    live: list[_Row] = []
    injects: dict[_Key, list[_Row]] = {}
    for file, records in reading.each_file(LAYOUT):
        if is_inject_ledger(records.columns or (name for row in records.rows for name in row.values)):
            if reading.has_fields(file, records, INJECT_COLUMNS[:4]):
                for row in (_inject_row(reading, record) for record in records.rows):
                    injects.setdefault(row.key, []).append(row)
        elif reading.has_fields(file, records, COLUMNS if records.columns else COLUMNS[:3], COLUMNS[3:]):
            live += (_live_row(reading, record) for record in records.rows)
    known = {row.key for row in live}
    unclaimed = {**(catalog or {}), **{key: rows[0] for key, rows in injects.items()}}
    items = [_item(reading.name, row, injects.get(row.key, []), catalog) for row in live]
    for key, row in unclaimed.items():
        if key not in known:
            # Of repeats that disagree on the camera, the one that keeps the id in the count wins.
            camera = any(each.camera for each in injects.get(key, [row]))
            bare = _Row(row.domain, row.id, row.place, camera)
            items.append(_item(reading.name, bare, injects.get(key, []), catalog, claim="None: it has no ledger row."))
    return Judged(items, LEGEND)


def _live_row(reading: Reading, record: Record) -> _Row:
    return _Row(
        record.text("domain"),
        reading.id_of(record, ("id",)),
        record.place,
        _word(reading, record, "camera", BOOLEANS, True),
        _word(reading, record, "inject", _WIRING, "not run"),
        _word(reading, record, "live_level", _LEVELS, "none"),
        record.text("pipeline"),
        record.text("notes"),
        other_fields(record.values, COLUMNS),
    )


def _inject_row(reading: Reading, record: Record) -> _Row:
    extras = other_fields(record.values, INJECT_COLUMNS[:4])
    return _Row(
        record.text("domain"),
        reading.id_of(record, ("id",)),
        record.place,
        _word(reading, record, "camera", BOOLEANS, True),
        _word(reading, record, "result", _WIRING, "not run"),
        fields={
            f"inject.{name}": value for name, value in ({"result": record.text("result")} | extras).items() if value
        },
    )


def _read_catalog(reading: Reading) -> dict[_Key, _Row] | None:
    if not reading.config.catalog:
        return None
    rows = {}
    for pattern in reading.config.catalog:
        files = matching(reading.project, pattern)
        if not files:
            reading.problems.add(reading.place("catalog"), f"no file matches {quoted(pattern)}", "correct the path")
        reading.files = [file for file in reading.files if file.path not in {each.path for each in files}]
        for file in distinct(files):
            with reading.problems.gathered():
                records = read_records(file, replace(LAYOUT, names=COLUMNS[:3], status=("id",)))
                for record in records.rows if reading.has_fields(file, records, COLUMNS[:2]) else ():
                    camera = _word(reading, record, "camera", BOOLEANS | {"": True}, True)
                    row = _Row(record.text("domain"), reading.id_of(record, ("id",)), record.place, camera)
                    rows[row.key] = row
    return rows


def _word(reading: Reading, record: Record, name: str, words: Mapping[str, Meaning], stand_in: Meaning) -> Meaning:
    """An unknown word is a problem that stops the run. The stand-in only lets reading go on to find the others."""
    meaning = words.get(record.text(name).lower())
    if meaning is None:
        reading.unknown_word(record, name, words)
        return stand_in
    return meaning


def _item(source: str, row: _Row, injects: list[_Row], catalog: dict[_Key, _Row] | None, claim: str = "") -> Item:
    pairs = {name: _pair_value(value) for name, value in PAIR.findall(row.notes)} if "=" in row.notes else {}
    shared = next((value for name, value in pairs.items() if name.lower() == "shared"), "")
    wirings = {row.inject, *(each.inject for each in injects)}
    event = Event(
        camera=row.camera,
        inject="failed" if "failed" in wirings else "pass" if "pass" in wirings else "not run",
        pipeline=row.pipeline,
        # `shared=<pipeline_id>` is the placeholder from a manual, and names nothing.
        shared="" if shared.startswith("<") else shared,
        in_catalog=catalog is None or row.key in catalog,
    )
    ruling = rule_on(row.level, event)
    telling = min(injects, key=lambda each: each.inject != event.inject, default=None)
    return Item(
        source=source,
        group=row.domain,
        id=row.id,
        status=row.level,
        verdict=ruling.verdict,
        claim=claim or _CLAIMS[row.level],
        reason=ruling.reason,
        next_step=ruling.next_step,
        rung=ruling.rung,
        place=row.place,
        notes=row.notes,
        fields={f"notes.{name}": value for name, value in pairs.items()}
        | row.fields
        | (telling.fields if telling else {}),
        detail=event,
        other_files=tuple(each.place.file for each in injects),
    )


def _pair_value(value: str) -> str:
    return value[1:-1].strip() if value[0] in "\"'" and value[0] == value[-1] else value.rstrip(".)")
