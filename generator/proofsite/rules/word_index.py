"""Finding things by their words, compared as `config/words.py` compares them."""

from collections.abc import Iterable, Sequence, Set
from functools import cached_property

from proofsite.config.words import folded, matches
from proofsite.model.sorted_words import SortedWords

Positions = Set[int]
_NONE: Positions = frozenset()


class WordIndex:
    """The positions in a list of things, by the words that each thing has."""

    def __init__(self, words_of_each: Iterable[Sequence[str]]) -> None:
        self._by_word: dict[str, set[int]] = {}
        self._by_pattern: dict[str, Positions] = {}
        self.without_words: set[int] = set()
        for position, words in enumerate(words_of_each):
            if not words:
                self.without_words.add(position)
            for word in words:
                self._by_word.setdefault(folded(word), set()).add(position)

    def exactly(self, word: str) -> Positions:
        """Return the things that have a word, in which `*` is no wildcard."""
        return self._by_word.get(folded(word), _NONE)

    def matching(self, word: str) -> Positions:
        """Return the things that have a word, or one that fits it if it has a wildcard."""
        if "*" not in word:
            return self.exactly(word)
        if word not in self._by_pattern:
            fitting = [self._by_word[each] for each in self._may_fit(word) if matches(each, [word])]
            self._by_pattern[word] = set().union(*fitting)
        return self._by_pattern[word]

    def _may_fit(self, pattern: str) -> list[str]:
        pieces = folded(pattern).split("*")
        longest = max(pieces, key=len)
        return [word for word in self._sorted.with_either(pieces[0], pieces[-1]) if longest in word]

    @cached_property
    def _sorted(self) -> SortedWords:
        return SortedWords(self._by_word)
