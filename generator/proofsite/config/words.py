"""Words compare as text, trimmed and in any letter case. `*` is the only wildcard."""

import json
import re
from collections.abc import Iterable, Mapping
from fnmatch import translate
from functools import cache
from typing import Generic, TypeVar

Meaning = TypeVar("Meaning", bound=str)

_SAFE_IN_YAML = re.compile(r"[A-Za-z0-9][\w.-]*")
# A blank cell proves nothing, so no pattern gives it one of these meanings.
_NEVER_FOR_A_BLANK = ("verified", "done")


def folded(word: str) -> str:
    """Return what a word is compared by."""
    return word.strip().casefold()


def matches(text: str, words: Iterable[str]) -> bool:
    """Tell whether a text is one of the words, or fits one that has a wildcard."""
    return any(_pattern(word).match(folded(text)) for word in words)


def yaml_word(word: str) -> str:
    """Write a word so that YAML reads it back as the same text."""
    if _SAFE_IN_YAML.fullmatch(word) and word.lower() != "null":
        return word
    return json.dumps(word, ensure_ascii=not word.isprintable())


def yaml_list(words: Iterable[str]) -> str:
    """Write words as a YAML list on one line."""
    return f"[{', '.join(map(yaml_word, words))}]"


@cache
def _pattern(word: str) -> re.Pattern[str]:
    only_stars = re.sub(r"[?\[]", r"[\g<0>]", folded(word))
    return re.compile(translate(only_stars))


class WordMap(Generic[Meaning]):
    """What a mapping says each word means. An exact word beats a pattern, and among patterns the first wins."""

    def __init__(self, meanings: Mapping[Meaning, Iterable[str]]) -> None:
        self.pairs: list[tuple[str, Meaning]] = []
        for meaning, words in meanings.items():
            self.pairs += [(word, meaning) for word in words]
        self._exact = {folded(word): meaning for word, meaning in self.pairs if "*" not in word}
        self._patterns = [(_pattern(word), meaning) for word, meaning in self.pairs if "*" in word]

    def get(self, word: str) -> Meaning | None:
        """Return what a word means, or None if the mapping does not say."""
        key = folded(word)
        if key in self._exact:
            return self._exact[key]
        for pattern, meaning in self._patterns:
            if not pattern.match(key):
                continue
            if not key and meaning in _NEVER_FOR_A_BLANK:
                return None
            return meaning
        return None

    def accepts(self, word: str) -> bool:
        """Tell whether a word has a meaning, if only by a catch-all pattern."""
        return self.get(word) is not None

    def lists(self, word: str) -> bool:
        """Tell whether the mapping names a word. A catch-all pattern would make any text look like a status."""
        catch_all = self.get("\0")
        return folded(word) in self._exact or self.get(word) not in (None, catch_all)
