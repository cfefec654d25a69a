"""Finding the tests that the name of a gate stands for.

Only whole names match. A failure counts wherever it may belong to the gate, and a pass only where it surely does.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import product

from proofsite.kinds.kind import Finder, Found
from proofsite.kinds.tests import spelling
from proofsite.kinds.tests.hints import Hints
from proofsite.kinds.tests.likeness import Likeness, Match
from proofsite.kinds.tests.shelves import Shelf, Way, bad_news, shelves_of, ways_to
from proofsite.kinds.tests.spelling import Parts, Spelling
from proofsite.kinds.tests.suspects import Suspects
from proofsite.model.facts import ProjectFiles
from proofsite.model.name_tokens import without_tokens
from proofsite.model.report import JudgedItem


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
                yield from _that_count(match, match.way.shelf.named(name))

    def loosely_named(self, rest: Parts) -> list[JudgedItem]:
        """Return the test that the rest of a name means though it leaves out a class, or else those that failed."""
        *classes, name = rest
        found = self._by_test.get((name, classes[-1] if classes else ""), [])
        found = [match for match in found if set(classes) <= set(match.way.inner)]
        is_the_only_one = _are_one_home(match.way.shelf for match in found)
        tests: list[JudgedItem] = []
        for way, is_sure in found:
            tests += _that_count(Match(way, is_sure and is_the_only_one), way.shelf.named(name))
        return tests

    @cached_property
    def _by_test(self) -> dict[tuple[str, str], list[Match]]:
        """The shelves by each test's name, alone and with each class. Python's tests need their class."""
        found: dict[tuple[str, str], list[Match]] = {}
        for match in self.matches:
            is_package = match.way.by == "owner" and match.way.spelling.module == match.way.spelling.parts
            if not is_package and not _is_python(match.way):
                for key in product(match.way.shelf.by_name, {"", *match.way.inner}):
                    found.setdefault(key, []).append(match)
        return found


class _Index:
    """Every shelf, under each spelling that it can be named by."""

    def __init__(self, shelves: list[Shelf], project: ProjectFiles) -> None:
        self._shelves = shelves
        self._likeness = Likeness(project)
        self._suspects = Suspects(shelves, self._likeness)
        self._places: dict[str, _Place] = {}
        self._by_ending: dict[str, list[Way]] = {}
        self._by_whole_name: dict[str, list[Way]] = {}
        # The ways by a file, under each ending of its path, with its extension.
        self._by_file: dict[tuple[str, str], list[Way]] = {}
        self._by_test: dict[str, list[Shelf]] = {}
        for shelf in shelves:
            for way in ways_to(shelf):
                self._add(way)
            for name in shelf.by_name:
                self._by_test.setdefault(name, []).append(shelf)

    def find(self, name: str) -> Found:
        """Return the tests that a name stands for or, with none, what may lie behind that."""
        name = without_tokens(spelling.normal(name))
        tests = self._tests_named(name) or self._failures_around(name)
        if not name.isascii():
            # One stray byte makes a file of UTF-8 read as Windows-1252, and must not hide the failures in it.
            tests += bad_news(self._tests_named(name.encode(errors="replace").decode("windows-1252", "replace")))
        if not tests:
            is_placed = any(place.matches for place, _ in self._readings(name))
            return Found((), self._suspects.may_be(name, is_placed), self._hints.nearest(name))
        return Found(tests)

    def _add(self, way: Way) -> None:
        if way.by == "name":
            self._by_ending.setdefault(way.spelling.dotted, []).append(way)
            return
        self._by_whole_name.setdefault(way.spelling.dotted, []).append(way)
        for ending in way.spelling.tails():
            self._by_ending.setdefault(ending, []).append(way)
            if way.by == "file" and way.spelling.extension:
                self._by_file.setdefault((ending, way.spelling.extension), []).append(way)

    def _tests_named(self, name: str) -> list[JudgedItem]:
        """Return the tests of the first reading of a name that has any, and each failed test of just that name."""
        namesakes = self._by_name_alone(name)
        if tests := self._in_places(name):
            return tests + bad_news(namesakes)
        # GoogleTest and unittest put a dot before the name of a test.
        owner, _, last = name.rpartition(".")
        if not namesakes and owner and last in self._by_test and not spelling.is_source_file(name):
            return self._in_places(f"{owner}::{last}")
        return namesakes

    def _in_places(self, name: str) -> list[JudgedItem]:
        tests: list[JudgedItem] = []
        for place, rest in self._readings(name):
            tests += place.named(rest)
        if tests:
            return tests
        for place, rest in self._readings(name):
            if rest:
                tests += place.loosely_named(rest)
        return tests

    def _readings(self, name: str) -> Iterator[tuple[_Place, Parts]]:
        """Yield each place that a name may start with. Rust and C++ write `::` inside a module's name too."""
        parts = spelling.parts_of_gate(name)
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
        return self._likeness.matches(gate, ways) + self._documents(start)

    def _documents(self, start: str) -> list[Match]:
        """Return the matches of a name as a feature, a script or a web page. It may also be read as a module."""
        file = spelling.of_path(start)
        if file.extension not in spelling.DOCUMENT_ENDINGS:
            return []
        ways = list(self._by_ending.get(file.dotted, ()))
        for ending in file.tails()[1:]:
            ways += self._by_whole_name.get(ending, ())
        return self._likeness.matches(file, [way for way in ways if way.spelling.extension == file.extension])

    def _files_of_other_languages(self, start: str) -> list[Way]:
        """Return the ways by a file that a runner named, whose ending is none that we know."""
        file = spelling.of_path(start)
        ways = self._by_file.get((file.dotted, file.extension), ())
        return [
            way._replace(spelling=spelling.of_name(".".join([*way.spelling.parts, file.extension]))) for way in ways
        ]

    def _by_name_alone(self, name: str) -> list[JudgedItem]:
        """Return the one test with this name or, if several have it, those that failed."""
        shelves = self._by_test.get(name, [])
        tests: list[JudgedItem] = []
        for shelf in shelves:
            tests += shelf.named(name)
        # Node writes a pass under a file's name if that reported no test, as when it exits early.
        if _are_one_home(shelves) and (" " in name or not spelling.is_source_file(name)):
            return tests
        return bad_news(tests)

    def _failures_around(self, name: str) -> list[JudgedItem]:
        """Return the failures of whole packages that a gate with no results lies in, as from a broken conftest.py."""
        if not self._suspects.unloaded:
            return []
        gate = spelling.of_either(spelling.parts_of_gate(name)[0])
        tests: list[JudgedItem] = []
        for path in self._likeness.paths_of(gate) or [gate]:
            for end in range(1, len(path.parts)):
                tests += self._failures_of_whole(Spelling(path.parts[:end]))
        return tests

    def _failures_of_whole(self, folder: Spelling) -> Iterator[JudgedItem]:
        ways = list(self._by_ending.get(folder.dotted, ()))
        for ending in folder.tails():
            ways += self._by_whole_name.get(ending, ())
        for way in ways:
            if way.by == "owner" and not way.inner and not way.shelf.tests and not way.spelling.is_absolute:
                yield from bad_news(way.shelf.whole)

    @cached_property
    def _hints(self) -> Hints:
        return Hints(self._shelves)


def _that_count(match: Match, tests: list[JudgedItem]) -> list[JudgedItem]:
    return tests if match.is_sure else bad_news(tests)


def _are_one_home(shelves: Iterable[Shelf]) -> bool:
    return len({shelf.home._replace(has_bad_news=False) for shelf in shelves}) == 1


def _is_python(way: Way) -> bool:
    return way.extension == "py" or way.shelf.home.suite == "pytest"
