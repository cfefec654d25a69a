"""Finding the tests that the name of a gate stands for, by whole names only."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from proofsite.kinds.kind import Finder
from proofsite.kinds.tests.cases import stands_for, worst_of
from proofsite.kinds.tests.words import WORST_FIRST
from proofsite.model.report import JudgedItem

_SOURCE_FILE = re.compile(r"(.+)\.(py|[cm]?[jt]sx?|java|kt|scala|go|rs|php|phpt|rb|cs|swift|cc|cpp|c)")
_SEPARATOR = re.compile(r"::|[./\\$+]")
# A parameter set or a subtest: `test[1]`, `test(int)[1]`, `TestGo/sub`, or PHPUnit's wording.
_VARIANT = re.compile(r"([^\s\[(/]+)(?:\[.*\]|\(.*\)(?:\[.*\])?|/\S*| with data set .*)", re.DOTALL)
_CLASS_START = re.compile("[A-Z0-9]")
# Jest puts whole sentences in a class name. No path or module has more parts than this.
_MOST_PARTS = 30


class _Home(NamedTuple):
    """Where a test lives. Failed tests are kept apart, since a name in doubt reaches them and not the others."""

    suite: str
    # Its module or class.
    owner: str
    file: str
    failed: bool


@dataclass
class _Shelf:
    """The tests that have the same home."""

    classes: tuple[str, ...]
    extension: str
    tests: list[JudgedItem] = field(default_factory=list)
    by_name: dict[str, list[JudgedItem]] = field(default_factory=dict)
    # The results that stand for the whole home, and so for any test that a gate names in it.
    whole: list[JudgedItem] = field(default_factory=list)

    def add(self, test: JudgedItem, name: str) -> None:
        """Add one test, under its name with and without its parameters."""
        self.tests.append(test)
        variant = _VARIANT.fullmatch(name)
        names = {name, variant[1]} if variant else {name}
        for spelling in names - {""}:
            self.by_name.setdefault(spelling, []).append(test)

    def add_whole(self, test: JudgedItem) -> None:
        """Add a result that stands for all of the home."""
        self.tests.append(test)
        self.whole.append(test)

    def named(self, parts: list[str]) -> Iterator[JudgedItem]:
        """Yield the tests that the rest of a gate's name, after its file or module, picks out."""
        if not parts or self._has_classes(parts):
            yield from self.tests
            return
        yield from self.whole
        yield from self.by_name.get("::".join(parts), ())
        if len(parts) > 1 and self._has_classes(parts[:-1]):
            yield from self.by_name.get(parts[-1], ())

    def _has_classes(self, wanted: list[str]) -> bool:
        starts = range(len(self.classes))
        return any(list(self.classes[start : start + len(wanted)]) == wanted for start in starts)


def finder_for(tests: Sequence[JudgedItem]) -> Finder:
    """Return a function from the name of a gate to its tests, worst first."""
    return _Index(tests).find


class _Index:
    """Every shelf, under each file and each dotted name that it can be named by."""

    def __init__(self, tests: Sequence[JudgedItem]) -> None:
        self._shelves: dict[_Home, _Shelf] = {}
        self._by_file: dict[str, list[_Shelf]] = {}
        self._by_name: dict[str, list[_Shelf]] = {}
        self._suite_errors: dict[str, JudgedItem] = {}
        for test in tests:
            self._add(test)
        # An error of a suite itself fails every class in it.
        for home, shelf in self._shelves.items():
            if home.suite in self._suite_errors:
                shelf.add_whole(self._suite_errors[home.suite])

    def find(self, name: str) -> list[JudgedItem]:
        """Return the tests that a name stands for, worst first."""
        parts = _split(name)
        found = {}
        # Rust and C++ write `::` inside a module's name too, so the name may split at any of them.
        for end in range(1, len(parts) + 1):
            for shelf in self._shelves_named("::".join(parts[:end])):
                for test in shelf.named(parts[end:]):
                    found[test.key] = test
        return sorted(found.values(), key=lambda test: (WORST_FIRST.index(test.status), test.key))

    def _add(self, test: JudgedItem) -> None:
        worst = worst_of(test.results)
        whole, name, classname = stands_for(worst), worst.private("name"), worst.private("classname")
        suite = test.private("suite")
        for file in {result.private("file") for result in test.results}:
            shelf = self._shelf_at(_Home(suite, whole or classname or suite, file, test.verdict == "failed"))
            if whole:
                shelf.add_whole(test)
            else:
                shelf.add(test, name)
        if whole and not name and not classname:
            self._suite_errors[suite] = test

    def _shelf_at(self, home: _Home) -> _Shelf:
        if home in self._shelves:
            return self._shelves[home]
        paths, parts = _paths_of(home), _SEPARATOR.split(home.owner)
        module_length = _module_length(parts, in_doubt=home.failed and not paths)
        extension = paths[0].rpartition(".")[2] if paths else ""
        shelf = self._shelves[home] = _Shelf(tuple(parts[module_length:]), extension)
        files: set[str] = set()
        names = {_dotted(home.suite)}
        for path in paths:
            files.update(_tails(path.split("/"), "/"))
            names.update(_tails(path.rpartition(".")[0].split("/"), "."))
        # Only a whole module can be named, with any number of its classes.
        for end in range(max(module_length, 1), len(parts) + 1):
            names.update(_tails(parts[:end], "."))
        for file in files:
            self._by_file.setdefault(file, []).append(shelf)
        for name in names:
            self._by_name.setdefault(name, []).append(shelf)
        return shelf

    def _shelves_named(self, name: str) -> Iterator[_Shelf]:
        path = _slashed(name)
        yield from self._by_file.get(path, ())
        file = _SOURCE_FILE.fullmatch(path)
        if not file:
            yield from self._by_name.get(_dotted(name), ())
            return
        # Many runners give no file, only the module that it is imported as.
        module, extension = file[1].replace("/", "."), file[2]
        for shelf in self._by_name.get(module, ()):
            if shelf.extension in ("", extension):
                yield shelf


def _split(name: str) -> list[str]:
    """Split a gate's name at `::`, but not inside its parameters, which may hold `::` themselves."""
    stem, bracket, parameters = name.partition("[")
    parts = stem.split("::")
    parts[-1] += bracket + parameters
    return parts


def _paths_of(home: _Home) -> list[str]:
    """Return a test's file, and its suite and owner if a runner put a file's path there."""
    paths = []
    for path in (home.file, home.suite, home.owner):
        if path and (path == home.file or _SOURCE_FILE.fullmatch(path)):
            paths.append(_slashed(path))
    return paths


def _module_length(parts: list[str], in_doubt: bool) -> int:
    """Return how many parts of a dotted name are its module. Classes start with a capital, and come after it."""
    length = len(parts)
    while length and _CLASS_START.match(parts[length - 1]):
        length -= 1
    # A class may be in lower case after all. Where that is in doubt, a failure counts and a pass does not.
    if in_doubt and length > 1:
        return length - 1
    return length


def _slashed(path: str) -> str:
    return path.replace("\\", "/").removeprefix("./")


def _dotted(name: str) -> str:
    return ".".join(_SEPARATOR.split(name))


def _tails(parts: list[str], separator: str) -> list[str]:
    """Return every ending of a path or dotted name: `a/b/c`, `b/c` and `c`."""
    parts = parts[-_MOST_PARTS:]
    return [separator.join(parts[start:]) for start in range(len(parts))]
