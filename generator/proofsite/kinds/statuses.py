"""Items with one status word each, whose meaning a team's mapping gives. Any kind may read and judge this way."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from proofsite.config.sections import Texts
from proofsite.config.sources import StatusOptions
from proofsite.config.words import WordMap
from proofsite.files.tree import name_key, other_fields
from proofsite.kinds.reader import Contents, MappedRow, SourceReader
from proofsite.model import tags
from proofsite.model.facts import Item, Result, SourceFacts, Vocabulary
from proofsite.model.problems import quoted
from proofsite.model.report import Ruling
from proofsite.model.verdicts import RANK, Verdict, Word

_NEXT_STEPS: dict[Verdict, str] = {
    "verified": "",
    "partial": "Prove this very item, and record the result.",
    "unverified": "Test it, and record the result.",
    "unsupported": "Find a way to test it, then record the result.",
    "failed": "Fix it, and replace this result with a passing one.",
    "excluded": "Nothing, unless it becomes a goal.",
}


def from_rows(reader: SourceReader, rows: Iterable[MappedRow]) -> Contents:
    """Make an item of each row, with one result: the word in its status field."""
    options = reader.options.of_kind(StatusOptions)
    words = WordMap(options.verdicts)
    read = set(options.mapped_fields)
    if len(options.id) > 1:  # The parts of a joined id are worth seeing apart.
        read -= set(options.id)
    items = []
    for row in rows:
        word, place = row.record.text(options.status), row.record.place
        outcome = words.get(word)
        if outcome is None:
            reader.unmapped_word(word, place)
            continue
        result = Result(check=options.status, word=word, outcome=outcome, run=row.run, place=place)
        items.append(_item(row, result, options.built_in_fields, read))
    return Contents(items, vocabulary=Vocabulary(legend=legend_of(words)))


def legend_of(words: WordMap[Verdict]) -> tuple[Word, ...]:
    """Return the legend of a team's own words."""
    return tuple(Word(word, verdict) for word, verdict in words.pairs)


def ruling_for(item: Item, source: SourceFacts) -> Ruling:
    """Give an item the outcome of its worst result."""
    worst = min(item.results, key=lambda result: RANK[result.outcome])
    claim, reason = _explained(worst.check, worst.word, worst.outcome)
    next_step = _NEXT_STEPS[worst.outcome]
    return Ruling(verdict=worst.outcome, claim=claim, reason=reason, next_step=next_step, results=item.results)


def tags_of(item: Item) -> Iterator[tags.Tag]:
    """Yield the ids in an item's field `verifies`."""
    fields = item.originals.fields if item.originals else item.fields
    for field, value in fields.items():
        if name_key(field) == tags.FULL:
            for name in tags.names_in(value):
                yield tags.Tag(name, is_hidden=item.fields.get(field) != value)


def _item(row: MappedRow, result: Result, built_in: Texts, read: set[str]) -> Item:
    # Notes that are an object become fields, such as `notes.owner`.
    note_fields = other_fields({"notes": row.record.values.get("notes")}, ())
    known = {name: row.record.text(name) for name in built_in}
    known |= {"title": row.title, "notes": note_fields.pop("notes", "")}
    return Item(
        source=row.run.source,
        group=row.group,
        id=row.id,
        status=result.word,
        place=row.record.place,
        known=known,
        fields=other_fields(row.record.values, read) | note_fields,
        results=(result,),
    )


@lru_cache(maxsize=256)
def _explained(field: str, word: str, verdict: Verdict) -> tuple[str, str]:
    value = quoted(word) if word else "empty"
    said = f"Its {quoted(field)} field is {value}"
    return f"{said}.", f"{said}, which this project counts as {verdict}."
