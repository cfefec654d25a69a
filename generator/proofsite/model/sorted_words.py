"""Finding words by how they start or end, without a look at all the others."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable

_NEIGHBOURS = 3


class SortedWords:
    """Some words, sorted once by their starts and once by their ends."""

    def __init__(self, words: Iterable[str]) -> None:
        self._forwards = sorted(words)
        self._backwards = sorted(word[::-1] for word in self._forwards)

    def around(self, word: str) -> list[str]:
        """Return a word's neighbours in both orders. A slip leaves the start of a name or its end whole."""
        by_end = _neighbours(self._backwards, word[::-1])
        return _neighbours(self._forwards, word) + [other[::-1] for other in by_end]

    def with_either(self, start: str, end: str) -> list[str]:
        """Return the words with some start, or those with some end if they are fewer."""
        by_start, by_end = _starting_with(self._forwards, start), _starting_with(self._backwards, end[::-1])
        if len(by_start) <= len(by_end):
            return self._forwards[by_start.start : by_start.stop]
        return [word[::-1] for word in self._backwards[by_end.start : by_end.stop]]


def _neighbours(words: list[str], word: str) -> list[str]:
    position = bisect_left(words, word)
    return words[max(position - _NEIGHBOURS, 0) : position + _NEIGHBOURS]


def _starting_with(words: list[str], start: str) -> range:
    return range(bisect_left(words, start), bisect_right(words, start, key=lambda word: word[: len(start)]))
