"""Words compare as text, trimmed and in any letter case. `*` is the only wildcard."""

import re
from collections.abc import Iterable, Mapping
from fnmatch import translate
from functools import cache
from typing import Generic, TypeVar

Meaning = TypeVar("Meaning", bound=str)


def folded(word: str) -> str:
    return word.strip().casefold()


@cache
def _pattern(word: str) -> re.Pattern[str]:
    return re.compile(translate(re.sub(r"[?\[]", r"[\g<0>]", folded(word))))


def matches(text: str, words: Iterable[str]) -> bool:
    return any(_pattern(word).match(folded(text)) for word in words)


class WordMap(Generic[Meaning]):
    """An exact word beats a pattern, and among patterns the first wins."""

    def __init__(self, words: Mapping[Meaning, Iterable[str]]) -> None:
        self.pairs = [(word, meaning) for meaning, spellings in words.items() for word in spellings]
        self._exact = {folded(word): meaning for word, meaning in self.pairs if "*" not in word}
        self._patterns = [(_pattern(word), meaning) for word, meaning in self.pairs if "*" in word]

    def knows_exactly(self, word: str) -> bool:
        return folded(word) in self._exact

    def get(self, word: str) -> Meaning | None:
        key = folded(word)
        if key in self._exact:
            return self._exact[key]
        meaning = next((meaning for pattern, meaning in self._patterns if pattern.match(key)), None)
        # A blank cell proves nothing, so only an explicit "" can make it green.
        return None if not key and meaning in ("verified", "done") else meaning
