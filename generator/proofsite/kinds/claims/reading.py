"""The record of any claim to facts: its texts, its links and its evidence."""

import re
from collections.abc import Sequence

from proofsite.config.words import folded
from proofsite.files.layout import Record
from proofsite.files.tree import Tree, entries, is_nested, other_fields, text_of
from proofsite.kinds.claims.evidence import read_entry
from proofsite.kinds.claims.options import EvidenceOptions
from proofsite.kinds.claims.words import LEGEND, MORE_WORDS
from proofsite.kinds.reader import MappedRow, SourceReader
from proofsite.model.claims import as_read
from proofsite.model.digests import digest
from proofsite.model.facts import Item, Link, Relation, Result
from proofsite.model.problems import refusal
from proofsite.model.runs import Run
from proofsite.model.verdicts import Word

# In a table's cell, commas, semicolons or line breaks part several names, but not inside a test's [parameters].
_NAME_IN_CELL = re.compile(r"(?:\[[^\]]*\]|[^,;\n])+")


class ClaimReader:
    """Reads claims, and the evidence and names that they and their groups have."""

    def __init__(self, reader: SourceReader, read_fields: Sequence[str]) -> None:
        self._reader = reader
        self._options = reader.options.of_kind(EvidenceOptions)
        self._read_fields = read_fields
        self._evidence_words = evidence_words(reader)

    def claim(self, row: MappedRow, status: str, text_keys: Sequence[str]) -> Item:
        """Return the claim in a row. Each of `text_keys` is a field that holds one text."""
        record = row.record
        # A structure under one of these names is shown as fields, since it is not the text that we expect.
        nested = [key for key in text_keys if is_nested(record.values.get(key))]
        known = {key: record.text(key) for key in text_keys if key not in nested}
        known["title"] = row.title
        if record.more_words:
            known[MORE_WORDS] = digest(as_read(record.more_words), 12)
        for key, shared in (("covers", self._options.covers), ("environments", self._options.environments)):
            if names := [*shared, *self._names(record, key)]:
                known[key] = "\n".join(dict.fromkeys(names))
        read = [key for key in self._read_fields if key not in nested]
        return Item(
            source=self._reader.name,
            group=row.group,
            id=row.id,
            status=status,
            place=record.place,
            known=known,
            fields=other_fields(record.values, read),
            links=self.links(record, "test_names", "verified-by") + self.links(record, "parents", "refines"),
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


def evidence_words(reader: SourceReader) -> dict[str, Word]:
    """Return the built-in kinds of evidence, then the team's own. A word that is listed as both is only a note."""
    lists = (reader.project.config.evidence_kinds, reader.options.of_kind(EvidenceOptions).evidence_kinds)
    own = {}
    for kinds in lists:
        for word in map(folded, kinds.proof):
            own[word] = Word(word, "verified", "This project's own word for proof.")
    for kinds in lists:
        for word in map(folded, kinds.note):
            own[word] = Word(word, "partial", "This project's own word for note.")
    built_in = {word.word: word for word in LEGEND if word.word not in own}
    return built_in | own
