"""The records of tasks to facts. The native format and a team's mapping both come through here."""

import re
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from proofsite.config.words import WordMap, folded
from proofsite.files.layout import Record
from proofsite.files.tree import Tree, entries, is_nested, other_fields, text_of
from proofsite.kinds.plan.evidence import read_entry
from proofsite.kinds.plan.options import PlanOptions
from proofsite.kinds.plan.words import LEGEND, STATES, TEXT_KEYS, TIERS, State
from proofsite.kinds.reader import Contents, MappedRow, SourceReader
from proofsite.model.facts import Item, Link, Relation, Result, SourceFacts
from proofsite.model.problems import refusal
from proofsite.model.runs import Run
from proofsite.model.verdicts import Word

# In a table's cell, commas, semicolons or line breaks part several names, but not inside a test's [parameters].
_NAME_IN_CELL = re.compile(r"(?:\[[^\]]*\]|[^,;\n])+")


def from_rows(reader: SourceReader, rows: Iterable[MappedRow]) -> Contents:
    """Make a task of each row that a team's mapping selects."""
    options = reader.options.of_kind(PlanOptions)
    states = WordMap(options.states)
    tasks = TaskReader(reader, options.mapped_fields)
    items = []
    for row in rows:
        status = row.record.text(options.status)
        if state := states.get(status):
            items.append(tasks.task(row, status, state))
        else:
            reader.unmapped_word(status, row.record.place)
    return Contents(items)


def with_own_words(reader: SourceReader, source: SourceFacts) -> SourceFacts:
    """Return a plan with the team's own words for evidence in its legend."""
    vocabulary = replace(source.vocabulary, legend=tuple(_evidence_words(reader).values()), states=STATES)
    return replace(source, vocabulary=vocabulary)


class TaskReader:
    """Reads tasks, and the evidence and names that tasks and systems have."""

    def __init__(self, reader: SourceReader, read_fields: Sequence[str]) -> None:
        self._reader = reader
        self._read_fields = read_fields
        self._evidence_words = _evidence_words(reader)

    def task(self, row: MappedRow, status: str, state: State) -> Item:
        """Return the task in a row. `status` is the data's own word for its state."""
        record = row.record
        # A structure under one of these names is shown as fields, since it is not the text that we expect.
        nested = [key for key in TEXT_KEYS if is_nested(record.values.get(key))]
        known = {key: record.text(key) for key in TEXT_KEYS if key not in nested}
        known |= {"title": row.title, "state": state, "tier": _tier(known.get("tier", ""))}
        if globs := [*self._reader.options.of_kind(PlanOptions).covers, *self._names(record, "covers")]:
            known["covers"] = "\n".join(dict.fromkeys(globs))
        read = [key for key in self._read_fields if key not in nested]
        return Item(
            source=self._reader.name,
            group=row.group,
            id=row.id,
            status=status,
            place=record.place,
            known=known,
            fields=other_fields(record.values, read),
            links=self.links(record, "test_names", "verified-by") + self.links(record, "dependencies", "needs"),
            results=self.evidence(record, "evidence", row.run),
        )

    def links(self, record: Record, key: str, relation: Relation) -> tuple[Link, ...]:
        """Return a link for each distinct name in a field."""
        return tuple(Link(relation=relation, field=key, known={key: name}) for name in self._names(record, key))

    def _names(self, record: Record, key: str) -> list[str]:
        value = record.values.get(key)
        written: Sequence[Tree] = _NAME_IN_CELL.findall(value) if isinstance(value, str) else entries(value)
        if any(map(is_nested, written)):
            self._reader.problems.add(record.place, f"`{key}` is not a list of names", "write each entry as text")
        return [name for name in dict.fromkeys(map(text_of, written)) if name]

    def evidence(self, record: Record, key: str, run: Run) -> tuple[Result, ...]:
        """Return a result for each entry of evidence in a field. Plain text is a note."""
        results = []
        for entry in entries(record.values.get(key)):
            with self._reader.problems.gathered():
                if isinstance(entry, list):
                    raise refusal(record.place, f"an entry of `{key}` is a list", "write it as text or an object")
                if isinstance(entry, str) and entry.strip():
                    entry = {"kind": "recorded-note", "source": entry}
                if isinstance(entry, dict):
                    results.append(read_entry(entry, key, record.place, run, self._evidence_words))
        return tuple(results)


def _evidence_words(reader: SourceReader) -> dict[str, Word]:
    """Return the built-in kinds of evidence, then the team's own. A word that is listed as both is only a note."""
    lists = (reader.project.config.evidence_kinds, reader.options.of_kind(PlanOptions).evidence_kinds)
    own = {}
    for kinds in lists:
        for word in map(folded, kinds.proof):
            own[word] = Word(word, "verified", "This project's own word for proof.")
    for kinds in lists:
        for word in map(folded, kinds.note):
            own[word] = Word(word, "partial", "This project's own word for note.")
    built_in = {word.word: word for word in LEGEND if word.word not in own}
    return built_in | own


def _tier(written: str) -> str:
    """Return the letter of a built-in tier, however it is written. A team's own tier stays as it is."""
    for letter, name in TIERS.items():
        if written.casefold() in (letter.casefold(), name.casefold()):
            return letter
    return written
