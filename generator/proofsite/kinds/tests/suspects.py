"""For a gate that matches no test: whether something failed that it may mean all the same."""

import re
from collections.abc import Sequence
from functools import cached_property

from proofsite.kinds.tests import spelling
from proofsite.kinds.tests.likeness import Likeness
from proofsite.kinds.tests.shelves import Shelf

_WORD = re.compile(r"\w+")


class Suspects:
    """The failures of a run, for the gates that cannot be tied to any."""

    def __init__(self, shelves: Sequence[Shelf], likeness: Likeness) -> None:
        self._failed = [shelf for shelf in shelves if shelf.home.has_bad_news]
        self._likeness = likeness
        # Those that have nothing but a failure of their whole file or package.
        self.unloaded = [shelf for shelf in self._failed if not shelf.tests]
        self._has_unloaded_folder = any(map(_is_folder, self.unloaded))

    def may_be(self, name: str, is_placed: bool) -> bool:
        """Tell whether a failure may be the gate's. `is_placed` says that its file, module or suite has results."""
        if not self._failed:
            return False
        start, *rest = spelling.parts_of_gate(name)
        gate = spelling.of_either(start)
        if not is_placed:
            if gate.extension == "py" and self._likeness.paths_of(gate):  # It is known which file that is.
                return False
            could_be_anywhere = len(gate.parts) == 1 and self._has_unloaded_folder
            if self.unloaded and (could_be_anywhere or not gate.extension):
                return True
        # Go's results name a file's folder, and never the file.
        place = gate.parts[:-1] if gate.extension == "go" else gate.parts
        return self._one_has_all(_words_in(*place, *rest))

    def _one_has_all(self, words: set[str]) -> bool:
        """Tell whether some failed test has all these words in its name and those of its home."""
        having = sorted((self._by_word.get(word, set()) for word in words), key=len)
        return bool(having and set.intersection(*having))

    @cached_property
    def _by_word(self) -> dict[str, set[tuple[int, str]]]:
        tests: dict[str, set[tuple[int, str]]] = {}
        for number, shelf in enumerate(self._failed):
            home = shelf.home
            for name in shelf.by_name:
                for word in _words_in(*home.suites, home.owner, home.file, name):
                    tests.setdefault(word, set()).add((number, name))
        return tests


def _words_in(*names: str) -> set[str]:
    return set(_WORD.findall(spelling.normal(" ".join(names)).casefold()))


def _is_folder(shelf: Shelf) -> bool:
    owner = spelling.of_either(shelf.home.owner)
    return not owner.extension and owner.module == owner.parts and not spelling.is_test_module(owner.parts[-1])
