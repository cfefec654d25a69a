"""Validation results: several files that join by id, each bringing some layers."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from proofsite.config.words import WordMap
from proofsite.files.layout import Layout, Record
from proofsite.kinds.layers import DECISIVE, NATIVE_WORDS, NOT_RUN, rule_on
from proofsite.kinds.mapping import Mapping
from proofsite.kinds.reading import Judged, Reading, other_fields
from proofsite.model.details import LAYER_LABELS, Fields, Layer, Scene
from proofsite.model.problems import Place, closest, quoted
from proofsite.model.report import Item, Repeat, Word
from proofsite.model.verdicts import RANK
from proofsite.model.wording import listed

LEGEND = (
    *(
        Word(word, verdict, LAYER_LABELS[layer])
        for layer, words in NATIVE_WORDS.items()
        for word, verdict in words.items()
        if word != NOT_RUN
    ),
    Word(NOT_RUN, "unverified", "Any layer, also when it is absent"),
)

LAYOUT = Layout(
    names=("sceneId", "id", "sceneName", "name", "archetype", "group", *NATIVE_WORDS),
    id=("sceneId", "id"),
    status=tuple(NATIVE_WORDS),
    is_status_word=lambda word: any(word.lower() in words for words in NATIVE_WORDS.values()),
    under="scenes",
)


@dataclass
class _Part:
    """What one record says about an item."""

    id: str
    group: str
    title: str
    place: Place
    layers: list[Layer]
    fields: Fields


def judge_validation(reading: Reading) -> Judged:
    by_id: defaultdict[str, list[_Part]] = defaultdict(list)
    for part in _native_parts(reading):
        by_id[part.id].append(part)
    blanks = [Layer(name, "", "unverified") for name in NATIVE_WORDS]
    return _judged(reading, list(by_id.values()), blanks, DECISIVE, LEGEND)


def judge_mapped_validation(reading: Reading) -> Judged:
    config = reading.config
    mapping = Mapping(reading, WordMap(config.verdicts))
    by_id: defaultdict[str, defaultdict[str, list[_Part]]] = defaultdict(lambda: defaultdict(list))
    names, present = mapping.names, set[str]()
    for name, record in mapping.records():
        present.update(record.values)
        words = [(layer, word) for layer in config.layers if (word := record.text(layer))]
        layers = [Layer(layer, word, mapping.meaning(word, record.place) or "unverified") for layer, word in words]
        group, title = (record.text(key) if key else "" for key in (config.group, config.title))
        part = _Part(name, group, title, record.place, layers, other_fields(record.values, names))
        by_id[name][group.casefold()].append(part)
    joined = [parts for groups in by_id.values() for parts in _join_groups(reading, groups)]
    if joined and not any(part.layers for parts in joined for part in parts):
        problem = f"no record has a value for {listed(list(map(quoted, config.layers)))}"
        reading.problems.add(reading.place("layers"), problem, "name the fields that hold the results")
    # A layer with no result proves nothing, whatever the mapping says of an empty word.
    # And one that no file has at all cannot be taken for excluded.
    blank = mapping.words.get("")
    blank = "unverified" if blank in (None, "verified", "partial") else blank
    blanks = [Layer(name, "", blank if name in present else "unverified") for name in config.layers]
    legend = tuple(Word(word, verdict) for word, verdict in mapping.words.pairs)
    return _judged(reading, joined, blanks, config.decisive, legend)


def _join_groups(reading: Reading, groups: dict[str, list[_Part]]) -> list[list[_Part]]:
    """Often only one file names the group, so a record from another file joins the item with its id."""
    named = [parts for group, parts in groups.items() if group]
    grouped_files = {part.place.file for parts in named for part in parts}
    loose = [part for part in groups.get("", []) if part.place.file not in grouped_files]
    if not named or not loose:
        return list(groups.values())
    if len(named) > 1:
        problem = f"the id {quoted(loose[0].id)} stands in several groups, and this record names none"
        reading.problems.add(loose[0].place, problem, "add its group")
    named[0] += loose
    return [*named, *filter(None, [[part for part in groups[""] if part.place.file in grouped_files]])]


def _native_parts(reading: Reading) -> Iterator[_Part]:
    for _, records in reading.each_file(LAYOUT):
        for record in records.rows:
            id_key, title_key, group_key = (
                first if first in record.values else second
                for first, second in (("sceneId", "id"), ("sceneName", "name"), ("archetype", "group"))
            )
            if name := reading.id_of(record, (id_key,)):
                fields = other_fields(record.values, (id_key, title_key, group_key, *NATIVE_WORDS))
                _refuse_misspelt_layers(reading, record, fields)
                layers = list(_native_layers(reading, record))
                yield _Part(name, record.text(group_key), record.text(title_key), record.place, layers, fields)


def _native_layers(reading: Reading, record: Record) -> Iterator[Layer]:
    for name, words in NATIVE_WORDS.items():
        if name in record.values and (word := record.text(name).lower()):
            if word in words:
                yield Layer(name, word, words[word])
            else:
                reading.unknown_word(record, name, words)


def _refuse_misspelt_layers(reading: Reading, record: Record, fields: Fields) -> None:
    """Shown as a plain field, a misspelt layer would hide its failure."""
    for name, value in fields.items():
        layer = _layer_meant(name, value.lower()[:40])
        if layer and not record.text(layer):
            problem = f"{quoted(name)} holds a layer's result, but is not a layer"
            reading.problems.add(record.place, problem, f"did you mean {quoted(layer)}?")


@lru_cache(maxsize=1024)
def _layer_meant(name: str, word: str) -> str | None:
    owners = (
        layer for layer, words in NATIVE_WORDS.items() if word in words and word != NOT_RUN and "stat" in name.lower()
    )
    return next(owners, None) or _near_layer(name)


@lru_cache(maxsize=1024)
def _near_layer(name: str) -> str | None:
    return closest(name, NATIVE_WORDS, cutoff=0.92)


def _judged(
    reading: Reading, joined: list[list[_Part]], blanks: list[Layer], decisive: str, legend: tuple[Word, ...]
) -> Judged:
    counts: dict[str, Counter[str]] = {blank.name: Counter() for blank in blanks}
    for layer in (layer for parts in joined for part in parts for layer in part.layers):
        counts[layer.name][layer.word] += 1
    items = [_item(reading.name, parts, blanks, decisive) for parts in joined]
    return Judged(items, legend, layers=counts, decisive=decisive)


_rule_on = lru_cache(maxsize=4096)(rule_on)


def _item(source: str, parts: list[_Part], blanks: list[Layer], decisive: str) -> Item:
    results: defaultdict[str, list[tuple[Layer, _Part]]] = defaultdict(list)
    values: defaultdict[str, dict[str, None]] = defaultdict(dict)
    for part in parts:
        for layer in part.layers:
            results[layer.name].append((layer, part))
        for name, value in part.fields.items():
            values[name][value] = None
    weakest = {name: min(found, key=lambda pair: RANK[pair[0].verdict]) for name, found in results.items()}
    layers = tuple(weakest[blank.name][0] if blank.name in weakest else blank for blank in blanks)
    verdict, telling, reason, next_step = _rule_on(layers, decisive)
    return Item(
        source=source,
        group=next((part.group for part in parts if part.group), ""),
        id=parts[0].id,
        title=next((part.title for part in parts if part.title), ""),
        status=telling.word or NOT_RUN,
        verdict=verdict,
        claim=f"Results for {len(results)} of {len(blanks)} layers." if len(blanks) > 1 else f"{quoted(telling.word)}.",
        reason=reason,
        next_step=next_step,
        place=weakest[telling.name][1].place if telling.name in weakest else parts[0].place,
        fields={name: "\n".join(texts) for name, texts in values.items()},
        detail=Scene(layers),
        other_files=tuple(part.place.file for part in parts),
        repeats=tuple(
            Repeat(part.place, layer.word, layer.verdict, fields=part.fields, layer=layer.name)
            for found in results.values()
            if len(found) > 1
            for layer, part in found
        ),
    )
