"""Finding the tests that the name of a gate stands for.

Only whole names match. A failure counts wherever it may belong to the gate, and a pass only where it surely does.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from proofsite.kinds.kind import Finder, Found
from proofsite.kinds.tests import spelling
from proofsite.kinds.tests.hints import Hints
from proofsite.kinds.tests.likeness import Match, matches, paths_of
from proofsite.kinds.tests.shelves import Shelf, Way, shelves_of, ways_to
from proofsite.kinds.tests.spelling import Parts, Spelling
from proofsite.model.facts import ProjectFiles
from proofsite.model.report import JudgedItem
from proofsite.model.verdicts import RANK

# The last part of the name of a module or a class, as against that of a folder.
_HOLDS_TESTS = re.compile(r"test_.*|.*_test|[A-Z].*")
# Vitest names a test by its suites, and gives the failure of a suite's hook to that suite's name.
_INSIDE = " > "


def finder_for(tests: Sequence[JudgedItem], project: ProjectFiles) -> Finder:
    """Return a function from the name of a gate to its tests."""
    return _Index(shelves_of(tests), project).find


class _Place:
    """The shelves that the first part of a gate's name, its file, module or suite, may mean."""

    def __init__(self, found: list[Match]) -> None:
        self.matches = found
        # By the classes that they are directly in, and by every class that they are anywhere in.
        self._directly_in: dict[Parts, list[Match]] = {}
        self._within: dict[Parts, list[Match]] = {}
        for match in found:
            inner = match.way.inner
            self._directly_in.setdefault(inner, []).append(match)
            for end in range(len(inner) + 1):
                self._within.setdefault(inner[:end], []).append(match)

    def named(self, rest: Parts) -> Iterator[JudgedItem]:
        """Yield the tests that the rest of the gate's name picks out."""
        for match in self._within.get(rest, ()):
            yield from _that_count(match, [*match.way.shelf.tests, *match.way.shelf.whole])
        for end in range(len(rest)):
            name = "::".join(rest[end:])
            for match in self._directly_in.get(rest[:end], ()):
                yield from _that_count(match, _with_name(match.way.shelf, name))

    def loosely_named(self, rest: Parts) -> list[Match]:
        """Return the shelves with a test of that name, in classes or suites that the gate leaves out."""
        *classes, name = rest
        found = [match for match in self.matches if name in match.way.shelf.by_name]
        return [match for match in found if set(classes) <= set(match.way.inner)]


class _Index:
    """Every shelf, under each spelling that it can be named by."""

    def __init__(self, shelves: list[Shelf], project: ProjectFiles) -> None:
        self._shelves = shelves
        self._project = project
        self._places: dict[str, _Place] = {}
        self._by_ending: dict[str, list[Way]] = {}
        self._by_whole_name: dict[str, list[Way]] = {}
        for shelf in shelves:
            for way in ways_to(shelf):
                self._add(way)

    def find(self, name: str) -> Found:
        """Return the tests that a name stands for or, with none, what may lie behind that."""
        name = spelling.normal(name)
        tests = self._tests_named(name) or self._failures_around(name)
        if not name.isascii():
            # One stray byte makes a file of UTF-8 read as Windows-1252, and must not hide the failures in it.
            tests += _failed(self._tests_named(name.encode(errors="replace").decode("windows-1252", "replace")))
        if not tests:
            return Found((), self._may_have_failed(name), self._hints.nearest(name))
        distinct = {test.key: test for test in tests}
        return Found(sorted(distinct.values(), key=lambda test: (RANK[test.verdict], test.status, test.key)))

    def _add(self, way: Way) -> None:
        if way.by == "suite":
            self._by_ending.setdefault(way.spelling.dotted, []).append(way)
            return
        self._by_whole_name.setdefault(way.spelling.dotted, []).append(way)
        for ending in way.spelling.tails():
            self._by_ending.setdefault(ending, []).append(way)

    def _tests_named(self, name: str) -> list[JudgedItem]:
        tests: list[JudgedItem] = []
        for place, rest in self._readings(name):
            tests += place.named(rest)
        return tests or self._the_only_one(self._loosely_named(name), _split(name)[-1]) or self._by_name_alone(name)

    def _readings(self, name: str) -> Iterator[tuple[_Place, Parts]]:
        """Yield each place that a name may start with. Rust and C++ write `::` inside a module's name too."""
        parts = _split(name)
        for end in range(1, len(parts) + 1):
            start = "::".join(parts[:end])
            if start not in self._places:
                self._places[start] = _Place(self._matches(start))
            yield self._places[start], parts[end:]

    def _matches(self, start: str) -> list[Match]:
        gate = spelling.of_either(start)
        ways = list(self._by_ending.get(gate.dotted, ()))
        if "::" not in start and gate.module:
            for ending in gate.tails()[1:]:
                ways += self._by_whole_name.get(ending, ())
        if gate.extension:
            ways = [way for way in ways if way.extension in ("", gate.extension)]
        elif "/" in start or "." in start:
            ways += self._files_of_other_languages(start)
        return matches(gate, ways, self._project)

    def _files_of_other_languages(self, start: str) -> list[Way]:
        """Return the ways by a file that a runner named, whose ending is none that we know."""
        file = spelling.of_path(start)
        ways = self._by_ending.get(file.dotted, ())
        return [
            way._replace(spelling=spelling.of_name(".".join([*way.spelling.parts, file.extension])))
            for way in ways
            if way.by == "file" and file.extension and way.spelling.extension == file.extension
        ]

    def _loosely_named(self, name: str) -> list[Match]:
        found = []
        for place, rest in self._readings(name):
            if rest:
                found += place.loosely_named(rest)
        return found

    def _the_only_one(self, found: list[Match], name: str) -> list[JudgedItem]:
        """Return the test that a gate means though it leaves out its class. In Python that names another test."""
        found = [match for match in found if match.way.by != "owner" and not _is_python(match.way)]
        homes = {match.way.shelf.home._replace(failed=False) for match in found}
        tests: list[JudgedItem] = []
        for match in found:
            is_sure = match.is_sure and len(homes) == 1
            tests += _that_count(Match(match.way, is_sure), _with_name(match.way.shelf, name))
        return tests

    def _by_name_alone(self, name: str) -> list[JudgedItem]:
        """Return the one test with this name or, if several have it, those that failed."""
        shelves = self._shelves_with_name.get(name, [])
        tests: list[JudgedItem] = []
        for shelf in shelves:
            tests += _with_name(shelf, name)
        if len({shelf.home._replace(failed=False) for shelf in shelves}) > 1:
            return _failed(tests)
        return tests

    def _failures_around(self, name: str) -> list[JudgedItem]:
        """Return the failures of whole packages that a gate with no results lies in, as from a broken conftest.py."""
        if not self._unloaded:
            return []
        gate = spelling.of_either(_split(name)[0])
        tests: list[JudgedItem] = []
        for path in paths_of(gate, self._project) or [gate]:
            for end in range(1, len(path.parts)):
                tests += self._failures_of_whole(Spelling(path.parts[:end]))
        return tests

    def _failures_of_whole(self, folder: Spelling) -> Iterator[JudgedItem]:
        ways = list(self._by_ending.get(folder.dotted, ()))
        for ending in folder.tails():
            ways += self._by_whole_name.get(ending, ())
        for way in ways:
            if way.by == "owner" and not way.inner and not way.shelf.tests and not way.spelling.is_absolute:
                yield from _failed(way.shelf.whole)

    def _may_have_failed(self, name: str) -> bool:
        """Tell whether something failed that a name with no results may mean, though nothing shows that it does."""
        last = _split(name)[-1]
        if any(_failed(match.way.shelf.by_name[last]) for match in self._loosely_named(name)):
            return True
        gate = spelling.of_either(_split(name)[0])
        if not gate.extension:
            return bool(self._unloaded) and not any(place.matches for place, _ in self._readings(name))
        is_anywhere = len(gate.parts) == 1 and not paths_of(gate, self._project)
        return is_anywhere and any(map(_is_folder, self._unloaded))

    @cached_property
    def _unloaded(self) -> list[Shelf]:
        """The shelves that have nothing but a failure of their whole file or package."""
        return [shelf for shelf in self._shelves if shelf.home.failed and not shelf.tests]

    @cached_property
    def _shelves_with_name(self) -> dict[str, list[Shelf]]:
        shelves: dict[str, list[Shelf]] = {}
        for shelf in self._shelves:
            for name in shelf.by_name:
                shelves.setdefault(name, []).append(shelf)
        return shelves

    @cached_property
    def _hints(self) -> Hints:
        return Hints(self._shelves)


def _with_name(shelf: Shelf, name: str) -> list[JudgedItem]:
    """Return a shelf's tests of some name, and the results that stand for something around them."""
    tests = [*shelf.by_name.get(name, ()), *shelf.whole]
    while _INSIDE in name:
        name = name.rpartition(_INSIDE)[0]
        tests += _failed(shelf.by_name.get(name, ()))
    return tests


def _that_count(match: Match, tests: list[JudgedItem]) -> list[JudgedItem]:
    return tests if match.is_sure else _failed(tests)


def _failed(tests: Iterable[JudgedItem]) -> list[JudgedItem]:
    return [test for test in tests if test.verdict == "failed"]


def _is_python(way: Way) -> bool:
    return way.extension == "py" or way.shelf.home.suite == "pytest"


def _is_folder(shelf: Shelf) -> bool:
    owner = spelling.of_either(shelf.home.owner)
    return not owner.extension and not _HOLDS_TESTS.fullmatch(owner.parts[-1])


def _split(name: str) -> Parts:
    """Split a gate's name at `::`, but not inside its parameters, which may hold `::` themselves."""
    stem, bracket, parameters = name.partition("[")
    *parts, last = stem.split("::")
    return (*parts, last + bracket + parameters)
