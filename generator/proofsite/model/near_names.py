"""Hints for unknown names, where both those and the known ones may be thousands."""

from collections.abc import Iterable, Iterator
from functools import cached_property

from proofsite.model.problems import choose_from, closest
from proofsite.model.sorted_words import SortedWords

# Up to this many names are all compared with an unknown one.
MOST_COMPARED = 100


class NearNames:
    """Some known names. Of many, only those one slip away from a word and its neighbours in order are compared."""

    def __init__(self, names: Iterable[str]) -> None:
        self._names = list(names)
        self._spellings = {name.casefold(): name for name in self._names}
        self._nearest: dict[str, str | None] = {}

    def nearest(self, word: str) -> str | None:
        """Return the name that is most like a word, if any is near enough."""
        if word not in self._nearest:
            self._nearest[word] = closest(word, self._candidates(word.casefold()))
        return self._nearest[word]

    def remedy_for(self, word: str) -> str:
        """Return the remedy for an unknown word."""
        near = self.nearest(word)
        return choose_from(word, [near] if near else self._names[:MOST_COMPARED])

    def _candidates(self, word: str) -> list[str]:
        if len(self._names) <= MOST_COMPARED:
            return self._names
        near = [*self._one_slip_from(word), *self._sorted.around(word)]
        return [self._spellings[each] for each in near if each in self._spellings]

    def _one_slip_from(self, word: str) -> Iterator[str]:
        """Yield a word with one character left out, swapped with the next, added or replaced."""
        for position, characters in enumerate(self._characters[: len(word) + 1]):
            start, rest = word[:position], word[position:]
            yield start + rest[1:]
            yield start + rest[1:2] + rest[:1] + rest[2:]
            for character in characters:
                yield start + character + rest
                yield start + character + rest[1:]

    @cached_property
    def _characters(self) -> list[set[str]]:
        """The characters that the names have at each position, up to the one after the longest name."""
        characters: list[set[str]] = [set() for _ in range(max(map(len, self._spellings)) + 1)]
        for name in self._spellings:
            for position, character in enumerate(name):
                characters[position].add(character)
        return characters

    @cached_property
    def _sorted(self) -> SortedWords:
        return SortedWords(self._spellings)
