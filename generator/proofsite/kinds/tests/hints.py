"""For a gate that matches no test: the name most like it that would match one."""

from collections.abc import Sequence
from difflib import SequenceMatcher

from proofsite.kinds.tests import spelling
from proofsite.kinds.tests.shelves import Shelf
from proofsite.model.problems import closest
from proofsite.model.sorted_words import SortedWords
from proofsite.model.wording import joined

_MOST_COMPARED = 20
_LONGEST_COMPARED = 200
# What Node gives every test for a class.
_NO_CLASS = "test"


class Hints:
    """Every name that would match a test, by its last word in lower case."""

    def __init__(self, shelves: Sequence[Shelf]) -> None:
        self._names: dict[str, dict[str, None]] = {}
        for shelf in shelves:
            if not _has_hidden_name(shelf):
                self._add_shelf(shelf)
        self._words = SortedWords(self._names)

    def nearest(self, gate: str) -> str:
        """Return the name that a gate most likely means, or nothing if none is near."""
        last = gate.rpartition("::")[2]
        word = last if "::" in gate else spelling.of_either(last).parts[-1]
        word = word.casefold()[:_LONGEST_COMPARED]
        best = closest(word, self._words.around(word), cutoff=0.8)
        if best is None:
            return ""
        names = [name for name in self._names[best] if name != gate]
        return max(names, key=lambda name: _likeness(gate, name), default="")

    def _add_shelf(self, shelf: Shelf) -> None:
        home = shelf.home
        owner = home.owner
        if owner == _NO_CLASS or " " in owner:
            owner = home.file or home.suite
        for place in (home.file, owner):
            self._add(spelling.of_either(place).parts[-1], place)
        if module := spelling.of_either(owner).module:
            self._add(module[-1], owner if spelling.is_source_file(owner) else ".".join(module))
        for name in shelf.by_name:
            self._add(name, joined("::", owner, name))

    def _add(self, word: str, name: str) -> None:
        if word:
            names = self._names.setdefault(word.casefold()[:_LONGEST_COMPARED], {})
            if len(names) < _MOST_COMPARED:
                names[name] = None


def _has_hidden_name(shelf: Shelf) -> bool:
    for test in shelf.tests or shelf.whole:
        if any(test.results[0].is_hidden(name) for name in ("suite", "classname", "file", "name")):
            return True
    return False


def _likeness(gate: str, name: str) -> float:
    return SequenceMatcher(None, gate[-_LONGEST_COMPARED:], name[-_LONGEST_COMPARED:]).ratio()
