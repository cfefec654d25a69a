"""What the mapped kinds share: the layout that a mapping describes, and its words."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Generic

from proofsite.config.words import Meaning, WordMap, folded
from proofsite.files.layout import Layout, Record
from proofsite.kinds.reading import Reading
from proofsite.model.problems import Place, closest, quoted
from proofsite.model.wording import plural

_SAFE_IN_YAML = re.compile(r"[A-Za-z0-9][\w.-]*")


def yaml_word(word: str) -> str:
    safe = _SAFE_IN_YAML.fullmatch(word) and word.lower() != "null"
    return word if safe else json.dumps(word, ensure_ascii=not word.isprintable())


@dataclass
class Mapping(Generic[Meaning]):
    reading: Reading
    words: WordMap[Meaning]
    # Fields that the kind reads besides those that the config names.
    extra_names: tuple[str, ...] = ()
    _unknown: dict[str, list[tuple[str, Place]]] = field(default_factory=dict)

    @property
    def names(self) -> tuple[str, ...]:
        config = self.reading.config
        named = (*config.id, config.group, config.title, config.status, *config.layers, *self.extra_names)
        return tuple(filter(None, named))

    def records(self) -> Iterator[tuple[str, Record]]:
        """Each record with its id. Words that `meaning` did not know are reported at the end."""
        config = self.reading.config
        status = config.layers or (config.status,)
        layout = Layout(
            names=self.names,
            id=config.id,
            status=status,
            is_status_word=self._is_listed,
            accepts_word=lambda word: self.words.get(word) is not None,
        )
        for file, records in self.reading.each_file(layout):
            needed = [*config.id[:1], *filter(None, [config.status])]
            wanted = [*config.id[1:], config.group, config.title, *config.layers]
            if records.columns:
                needed += config.id[1:]
                # Of a validation's files, one is enough to name the groups.
                needed += [config.group] if config.group and not config.layers else []
            if self.reading.has_fields(file, records, needed, [name for name in wanted if name not in needed]):
                yield from ((name, row) for row in records.rows if (name := self.reading.id_of(row, config.id)))
        self._report_unknown_words()

    def meaning(self, word: str, place: Place) -> Meaning | None:
        meaning = self.words.get(word)
        if meaning is None:
            self._unknown.setdefault(folded(word), []).append((word, place))
        return meaning

    def _is_listed(self, word: str) -> bool:
        """A word that the config names. A catch-all pattern would make any text look like a status."""
        return self.words.knows_exactly(word) or self.words.get(word) not in (None, self.words.get("\0"))

    def _report_unknown_words(self) -> None:
        key, cautious = ("states", "open") if self.reading.config.kind == "plan" else ("verdicts", "unverified")
        known = [word for word, _ in self.words.pairs]
        for uses in self._unknown.values():
            word, place = uses[0]
            listed = [*(known_word for known_word, meaning in self.words.pairs if meaning == cautious), word]
            line = f"{cautious}: [{', '.join(map(yaml_word, listed))}]"
            remedy = f"say what it means under `{key}:` at {self.reading.place(key)}, for example `{line}`"
            if near := closest(word, known, cutoff=0.8):
                remedy = f"correct it to {quoted(near)}, or {remedy}"
            self.reading.problems.add(place, f"unknown word {quoted(word)}", remedy)
            for _, other in uses[1:10]:
                self.reading.problems.add(other, f"unknown word {quoted(word)}", f"see {place}")
            if len(uses) > 10:
                problem = f"unknown word {quoted(word)}, here and in {plural(len(uses) - 11, 'more record')}"
                self.reading.problems.add(uses[10][1], problem, f"see {place}")
