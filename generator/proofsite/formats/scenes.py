"""The native validation: a list of scenes, each with a word for some of the six layers."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from proofsite.files.data_file import DataFile
from proofsite.files.layout import Layout, Record
from proofsite.files.tree import child, name_key, other_fields
from proofsite.formats.format import Format, Sample
from proofsite.kinds.reader import Contents, MappedRow, SourceReader
from proofsite.kinds.validation.joining import part_of_item
from proofsite.kinds.validation.words import GROUP_KEYS, ID_KEYS, OUTCOMES, TITLE_KEYS, VOCABULARY
from proofsite.model.facts import Item
from proofsite.model.problems import closest, quoted
from proofsite.model.runs import Run
from proofsite.model.verdicts import NOT_RUN, Layer

_LONGEST_WORD = 40


def _is_layer_word(word: str) -> bool:
    return word.lower() == NOT_RUN or any(word.lower() in words for words in OUTCOMES.values())


_LAYOUT = Layout(
    names=(*ID_KEYS, *TITLE_KEYS, *GROUP_KEYS, *OUTCOMES),
    id=ID_KEYS,
    status=tuple(OUTCOMES),
    is_status_word=_is_layer_word,
    under="scenes",
)


def _recognises(sample: Sample) -> bool:
    if sample.tree == [] or isinstance(child(sample.tree, "scenes"), list):
        return True
    return any(name_key(name) in sample.field_keys for name in ("sceneId", *OUTCOMES))


def _read(reader: SourceReader, files: Sequence[DataFile]) -> Contents:
    contents = Contents(vocabulary=VOCABULARY, ids_span_groups=True)
    for file, records in reader.records_of(files, _LAYOUT):
        run = reader.run_of(file)
        for record in records.rows:
            if part := _part(reader, record, run):
                contents.items.append(part)
    return contents


def _part(reader: SourceReader, record: Record, run: Run) -> Item | None:
    id_key, title_key, group_key = _key_in(record, ID_KEYS), _key_in(record, TITLE_KEYS), _key_in(record, GROUP_KEYS)
    name = reader.id_of(record, (id_key,))
    if not name:
        return None
    fields = other_fields(record.values, (id_key, title_key, group_key, *OUTCOMES, *record.hidden))
    _refuse_misspelt_layers(reader, record, fields)
    row = MappedRow(name, record.text(group_key), record.text(title_key), record, run)
    return part_of_item(row, _layers(reader, record), fields)


def _key_in(record: Record, keys: tuple[str, str]) -> str:
    preferred, other = keys
    return preferred if preferred in record.values else other


def _layers(reader: SourceReader, record: Record) -> Iterator[Layer]:
    for name, outcomes in OUTCOMES.items():
        if name not in record.values:
            continue
        word = record.text(name).lower()
        if word in outcomes or word == NOT_RUN:
            yield _layer(name, word)
        elif word:
            reader.unknown_word(record, name, [*outcomes, NOT_RUN])


@lru_cache
def _layer(name: str, word: str) -> Layer:
    """Return a layer's word and outcome. It is cached so that all the results with one word share its text."""
    return Layer(name, word, OUTCOMES[name].get(word, "unverified"))


def _refuse_misspelt_layers(reader: SourceReader, record: Record, fields: dict[str, str]) -> None:
    """Note each field that looks like a layer. Shown as a plain field, it would hide its failure."""
    for name, value in fields.items():
        layer = _layer_with_word(name, value.lower()[:_LONGEST_WORD]) or _layer_named_like(name)
        if layer and not record.text(layer):
            problem = f"{quoted(name)} holds a layer's result, but is not a layer"
            reader.problems.add(record.place, problem, f"did you mean {quoted(layer)}?")


def _layer_with_word(name: str, word: str) -> str | None:
    """Return the layer that a word belongs to, if it stands in a field that is named like a status."""
    if "stat" not in name.lower():
        return None
    for layer, outcomes in OUTCOMES.items():
        if word in outcomes:
            return layer
    return None


@lru_cache(maxsize=1024)
def _layer_named_like(name: str) -> str | None:
    return closest(name, OUTCOMES, cutoff=0.92)


FORMAT = Format(name="scenes", kind="validation", recognises=_recognises, read=_read, layout=_LAYOUT, is_default=True)
