"""The native coverage ledger, joined with its inject ledger and its catalog."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TypeVar

from proofsite.config.sections import Fault, Faults, Texts
from proofsite.config.sources import FormatOptions, SourceOptions
from proofsite.files.data_file import DataFile, matching
from proofsite.files.layout import Layout, Record
from proofsite.files.records import read_records
from proofsite.files.tree import name_key, other_fields
from proofsite.formats.format import Format, Sample
from proofsite.formats.pairs import pairs_in
from proofsite.kinds.ledger import words
from proofsite.kinds.ledger.rows import SHARED, wiring_of
from proofsite.kinds.reader import BOOLEANS, Contents, SourceReader
from proofsite.model.facts import DEFAULT_GROUP, Item, Result
from proofsite.model.grouping import grouped
from proofsite.model.problems import Place, closest, quoted
from proofsite.model.runs import Run

Meaning = TypeVar("Meaning")
_Key = tuple[str, str]

_COLUMNS = ("domain", "id", "camera", "inject", "live_level", "pipeline", "notes")
_INJECT_COLUMNS = ("domain", "id", "camera", "result")
_CATALOG_COLUMNS = ("domain", "id", "camera")

_LEVELS = {level: level for level in words.LEVELS} | {"": "none"}
_WIRING: dict[str, words.Wiring] = {
    **dict.fromkeys(("pass", "ok"), "pass"),
    **dict.fromkeys(("skip_b", "skip", ""), "not run"),
    **dict.fromkeys(("fail", "register_failed"), "failed"),
    **dict.fromkeys(("true", "1", "yes", "y"), "pass"),
    **dict.fromkeys(("false", "0", "no", "n"), "not run"),
}
_LAYOUT = Layout(
    names=(*_COLUMNS, "result", "key"),
    id=("id",),
    status=("live_level", "result"),
    is_status_word=lambda word: word.lower() in (*words.LEVELS, "pass", "skip_b", "register_failed"),
    accepts_word=lambda word: not word,
)


class CatalogOptions(FormatOptions, frozen=True, kw_only=True):
    """The table of all the ids that a ledger should have."""

    catalog: Texts = ()

    def faults(self, source: SourceOptions) -> Faults:
        """Yield a fault if a mapped ledger has a catalog."""
        if self.catalog and source.is_mapped:
            remedy = "remove it, and set `expect` to notice missing rows"
            yield Fault("catalog", "only a native ledger takes a `catalog`", remedy)

    def paths(self) -> Texts:
        """Return the catalog's paths."""
        return self.catalog


@dataclass(slots=True)
class _Row:
    """What one row of a ledger, an inject ledger or a catalog says."""

    domain: str
    id: str
    place: Place
    camera: bool
    level: str = "none"
    pipeline: str = ""
    notes: str = ""
    results: tuple[Result, ...] = ()
    fields: dict[str, str] = field(default_factory=dict)

    @property
    def key(self) -> _Key:
        """What rows of different files are joined by."""
        return (self.domain or DEFAULT_GROUP).casefold(), self.id


def _recognises(sample: Sample) -> bool:
    keys = sample.field_keys
    # A ledger that lacks a column is still a ledger, so that the message can name the column.
    has_most_columns = len(keys.intersection(map(name_key, _COLUMNS))) >= len(_COLUMNS) - 2
    return name_key("live_level") in keys or has_most_columns or keys.issuperset(_INJECT_COLUMNS)


def _read(reader: SourceReader, files: Sequence[DataFile]) -> Contents:
    catalog = _read_catalog(reader)
    live_rows, inject_rows = _read_rows(reader, files)
    injects = grouped(inject_rows, lambda row: row.key)
    rows = [*live_rows, *_unlisted_rows(live_rows, injects, catalog or {})]
    items = []
    for row in rows:
        key = row.key
        items.append(_item(reader.name, row, injects.get(key, []), in_catalog=catalog is None or key in catalog))
    return Contents(items, vocabulary=words.VOCABULARY)


def _read_rows(reader: SourceReader, files: Sequence[DataFile]) -> tuple[list[_Row], list[_Row]]:
    """Return the rows of the ledgers, and those of the inject ledgers."""
    live_rows, inject_rows = [], []
    for file, records in reader.records_of(files, _LAYOUT):
        run = reader.run_of(file)
        if _is_inject_ledger(records.field_names):
            if reader.has_fields(file, records, _INJECT_COLUMNS):
                inject_rows += [_inject_row(reader, record, run) for record in records.rows]
            continue
        # A table needs every column, but an object may leave out a key that has no value.
        needed = _COLUMNS if records.columns else _CATALOG_COLUMNS
        if reader.has_fields(file, records, needed, [name for name in _COLUMNS if name not in needed]):
            live_rows += [_live_row(reader, record, run) for record in records.rows]
    return live_rows, inject_rows


def _is_inject_ledger(names: list[str]) -> bool:
    if "result" not in names or "inject" in names or "pipeline" in names:
        return False
    # A ledger with a `result` column and a misspelt level must not pass for an inject ledger.
    return not closest("live_level", names)


def _live_row(reader: SourceReader, record: Record, run: Run) -> _Row:
    row = _named_row(reader, record, BOOLEANS)
    inject = _inject_result(reader, record, "inject", run)
    row.level = _word(reader, record, "live_level", _LEVELS, "none")
    outcome = words.LEVELS[row.level].verdict
    row.results = (Result(check=words.LIVE_FIRE, word=row.level, outcome=outcome, run=run, place=row.place), inject)
    row.pipeline = record.text("pipeline")
    row.notes = record.text("notes")
    row.fields = other_fields(record.values, _COLUMNS + record.hidden)
    return row


def _inject_row(reader: SourceReader, record: Record, run: Run) -> _Row:
    row = _named_row(reader, record, BOOLEANS)
    row.results = (_inject_result(reader, record, "result", run),)
    fields = {"result": record.text("result")} | other_fields(record.values, _INJECT_COLUMNS + record.hidden)
    row.fields = {f"inject.{name}": value for name, value in fields.items() if value}
    return row


def _named_row(reader: SourceReader, record: Record, camera_words: Mapping[str, bool]) -> _Row:
    name = reader.id_of(record, ("id",))
    return _Row(record.text("domain"), name, record.place, _word(reader, record, "camera", camera_words, True))


def _inject_result(reader: SourceReader, record: Record, column: str, run: Run) -> Result:
    wiring = _word(reader, record, column, _WIRING, "not run")
    outcome, flags = words.OUTCOME_OF_WIRING[wiring], words.FLAGS_OF_WIRING.get(wiring, frozenset())
    return Result(check=words.INJECT, word=wiring, outcome=outcome, run=run, place=record.place, flags=flags)


def _word(reader: SourceReader, record: Record, name: str, known: Mapping[str, Meaning], otherwise: Meaning) -> Meaning:
    """Return what a field's word means. An unknown one stops the run: `otherwise` only lets reading go on."""
    meaning = known.get(record.text(name).lower())
    if meaning is None:
        reader.unknown_word(record, name, known)
        return otherwise
    return meaning


def _read_catalog(reader: SourceReader) -> dict[_Key, _Row] | None:
    patterns = reader.options.of_format(CatalogOptions).catalog
    if not patterns:
        return None
    rows: dict[_Key, _Row] = {}
    for pattern in patterns:
        files = [file.read_as(reader.options.encoding) for file in matching(reader.project.root, pattern)]
        if not files:
            reader.problems.add(reader.place("catalog"), f"no file matches {quoted(pattern)}", "correct the path")
        for file in files:
            with reader.problems.gathered():
                rows |= {row.key: row for row in _catalog_rows(reader, file)}
    return rows


def _catalog_rows(reader: SourceReader, file: DataFile) -> list[_Row]:
    records = read_records(file, replace(_LAYOUT, names=_CATALOG_COLUMNS, status=("id",)))
    if not reader.has_fields(file, records, ("domain", "id")):
        return []
    camera_words = BOOLEANS | {"": True}
    return [_named_row(reader, record, camera_words) for record in records.rows]


def _unlisted_rows(live_rows: list[_Row], injects: dict[_Key, list[_Row]], catalog: dict[_Key, _Row]) -> Iterator[_Row]:
    """Yield a row with no live fire for each id that only the catalog or an inject ledger has."""
    mentions = {key: [row] for key, row in catalog.items()} | injects
    listed = {row.key for row in live_rows} if mentions else set()
    for key, rows in mentions.items():
        if key not in listed:
            # Of repeats that disagree on the camera, the one that keeps the id in the count wins.
            yield _Row(rows[0].domain, rows[0].id, rows[0].place, camera=any(row.camera for row in rows))


def _item(source: str, row: _Row, injects: list[_Row], in_catalog: bool) -> Item:
    pairs = pairs_in(row.notes)
    results = list(row.results)
    for inject in injects:
        results += inject.results
    fields = {f"notes.{key}": value for key, value in pairs.items()} | row.fields
    if injects:
        fields |= _telling_inject(injects, results).fields
    return Item(
        source=source,
        group=row.domain,
        id=row.id,
        status=row.level,
        place=row.place,
        known={"camera": str(row.camera).lower(), "pipeline": row.pipeline, "notes": row.notes, SHARED: _shared(pairs)},
        fields=fields,
        flags=frozenset() if in_catalog else frozenset([words.NOT_IN_CATALOG]),
        results=tuple(results),
        other_files=tuple(inject.place.file for inject in injects),
    )


def _telling_inject(injects: list[_Row], results: list[Result]) -> _Row:
    """Return the first row of an inject ledger that says what all of an id's injects come to."""
    wiring = wiring_of(results)
    for inject in injects:
        if inject.results[0].word == wiring:
            return inject
    return injects[0]


def _shared(pairs: dict[str, str]) -> str:
    for key, value in pairs.items():
        if key.lower() == "shared":
            # `shared=<pipeline_id>` is the placeholder from a manual, and names nothing.
            return "" if value.startswith("<") else value
    return ""


FORMAT = Format(
    name="coverage",
    kind="ledger",
    recognises=_recognises,
    read=_read,
    layout=_LAYOUT,
    options=CatalogOptions,
    is_default=True,
)
