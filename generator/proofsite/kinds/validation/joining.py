"""The records of a validation to one item for each id, with the results from every file."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from proofsite.config.words import WordMap
from proofsite.files.tree import other_fields
from proofsite.kinds.reader import Contents, MappedRow, SourceReader
from proofsite.kinds.statuses import legend_of
from proofsite.kinds.validation.options import ValidationOptions
from proofsite.kinds.validation.words import legend_for_layers
from proofsite.model.facts import NO_FIELDS, Fields, Item, Result, SourceFacts, Vocabulary
from proofsite.model.grouping import grouped
from proofsite.model.problems import quoted
from proofsite.model.verdicts import Layer, Verdict
from proofsite.model.wording import listed


def from_rows(reader: SourceReader, rows: Iterable[MappedRow]) -> Contents:
    """Make a part of an item of each row that a team's mapping selects."""
    options = reader.options.of_kind(ValidationOptions)
    words, read = WordMap(options.verdicts), options.mapped_fields
    parts = []
    fields_seen: set[str] = set()
    for row in rows:
        fields_seen.update(row.record.values)
        layers = _mapped_layers(reader, row, options, words)
        parts.append(part_of_item(row, layers, other_fields(row.record.values, read)))
    if parts and not any(part.results for part in parts):
        problem = f"no record has a value for {listed(list(map(quoted, options.status_fields)))}"
        reader.problems.add(reader.place("layers"), problem, "name the fields that hold the results")
    blanks = tuple(Layer(name, "", _blank_verdict(words, name in fields_seen)) for name in options.status_fields)
    legend = legend_of(words)
    if len(blanks) > 1:
        legend = legend_for_layers(legend, options.decisive)
    return Contents(parts, vocabulary=Vocabulary(legend=legend, layers=blanks, decisive=options.decisive))


def part_of_item(row: MappedRow, layers: Iterable[Layer], fields: Fields) -> Item:
    """Return what one record says about an item: a result for each layer that it has a word for."""
    place = row.record.place
    fields = fields or NO_FIELDS
    results = tuple(
        Result(check=layer.name, word=layer.word, outcome=layer.verdict, run=row.run, place=place, fields=fields)
        for layer in layers
    )
    return Item(
        source=row.run.source,
        group=row.group,
        id=row.id,
        place=place,
        known={"title": row.title},
        fields=fields,
        results=results,
    )


def joined_by_id(reader: SourceReader, source: SourceFacts) -> SourceFacts:
    """Return the source with the parts of each item joined."""
    items = []
    for parts in grouped(source.items, lambda part: part.id).values():
        if source.ids_span_groups:
            items.append(_joined(parts))
        else:
            items += map(_joined, _split_by_group(reader, parts))
    return replace(source, items=tuple(items))


def _mapped_layers(
    reader: SourceReader, row: MappedRow, options: ValidationOptions, words: WordMap[Verdict]
) -> list[Layer]:
    layers = []
    for name in options.status_fields:
        word = row.record.text(name)
        if not word:
            continue
        verdict = words.get(word)
        if verdict is None:
            reader.unmapped_word(word, row.record.place)
        layers.append(Layer(name, word, verdict or "unverified"))
    return layers


def _blank_verdict(words: WordMap[Verdict], some_file_has_layer: bool) -> Verdict:
    """Return how a layer with no result counts.

    It proves nothing, whatever the mapping says of an empty word. One that no file has cannot be taken for excluded.
    """
    verdict = words.get("")
    if verdict is None or verdict in ("verified", "partial") or not some_file_has_layer:
        return "unverified"
    return verdict


def _split_by_group(reader: SourceReader, parts: list[Item]) -> list[list[Item]]:
    """Return the parts of each item that has this id. A part from a file that names no group joins the others."""
    by_group = grouped(parts, lambda part: part.group.casefold())
    named = [members for group, members in by_group.items() if group]
    files_with_groups = {part.place.file for part in parts if part.group}
    ungrouped = by_group.get("", [])
    loose = [part for part in ungrouped if part.place.file not in files_with_groups]
    if not named or not loose:
        return list(by_group.values())
    if len(named) > 1:
        problem = f"the id {quoted(loose[0].id)} stands in several groups, and this record names none"
        reader.problems.add(loose[0].place, problem, "add its group")
    named[0] += loose
    if apart := [part for part in ungrouped if part.place.file in files_with_groups]:
        return [*named, apart]
    return named


def _joined(parts: list[Item]) -> Item:
    """Join the parts of one item. The first title and group count, and a field has each of its values once."""
    group, title = "", ""
    results: list[Result] = []
    values: dict[str, dict[str, None]] = {}
    for part in parts:
        group = group or part.group
        title = title or part.title
        results += part.results
        for name, value in part.fields.items():
            values.setdefault(name, {})[value] = None
    return replace(
        parts[0],
        group=group,
        known={"title": title},
        fields={name: "\n".join(texts) for name, texts in values.items()},
        results=tuple(results),
        other_files=tuple(part.place.file for part in parts),
    )


def joined_rows(rows: Sequence[Item]) -> Item:
    """Return one item with the layers of this run and those that are carried."""
    return replace(rows[0], results=tuple(result for row in rows for result in row.results), kept_verdict=None)
