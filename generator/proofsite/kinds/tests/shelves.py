"""Tests sorted by where they live, with every spelling that a gate can name each place by."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from proofsite.kinds.tests import spelling
from proofsite.kinds.tests.cases import file_of, stands_for, worst_of
from proofsite.kinds.tests.spelling import Parts, Spelling
from proofsite.model.facts import Key
from proofsite.model.report import JudgedItem

# Joins the suites in a name of Vitest's or CTRF's. Vitest gives the failure of a suite's hook to that suite's name.
_INSIDE = " > "


class Home(NamedTuple):
    """Where a test lives. Those with bad news are kept apart, since a name in doubt reaches them and no others."""

    suites: tuple[str, ...]
    # Its module or class.
    owner: str
    file: str
    has_bad_news: bool

    @property
    def suite(self) -> str:
        """The innermost suite."""
        return self.suites[-1] if self.suites else ""

    @property
    def has_dotted_suites(self) -> bool:
        """Whether its owner is a suite whose name continues that of one around it, as `Locker.Latch` does."""
        return self.owner in self.suites and any(self.owner.startswith(f"{suite}.") for suite in self.suites)

    @property
    def without_arguments(self) -> "Home":
        """That of its class, if it is one of the fixtures that NUnit makes of that, as `Locker.Latch(2)` is."""
        if len(self.suites) > 1 and self.owner == self.suite and self.owner.startswith(f"{self.suites[-2]}("):
            return self._replace(suites=self.suites[:-1], owner=self.suites[-2])
        return self

    @property
    def files(self) -> list[Spelling]:
        """Its file, and its suite and owner if a runner put a file's path there."""
        paths = [path for path in (self.suite, self.owner) if spelling.is_source_file(path)]
        return [spelling.of_path(path) for path in dict.fromkeys([self.file, *paths]) if path]


@dataclass(eq=False)
class Shelf:
    """The tests that have the same home."""

    home: Home
    tests: list[JudgedItem] = field(default_factory=list)
    # Each test under its name, with and without its parameters.
    by_name: dict[str, list[JudgedItem]] = field(default_factory=dict)
    # The results that stand for all of this home, or of one around it, and so for any test that a gate names in it.
    whole: list[JudgedItem] = field(default_factory=list)

    def add(self, test: JudgedItem, name: str) -> None:
        """Add one test."""
        self.tests.append(test)
        names = {name, spelling.outline_name(name)}
        if test.status != "passed":
            names.update([spelling.base_name(name), *spelling.parents_in_go(name)])
        elif not self.home.file.endswith(spelling.TITLED_ENDINGS):
            names.add(spelling.base_name(name))
        for written in names - {""}:
            self.by_name.setdefault(written, []).append(test)

    def named(self, name: str) -> list[JudgedItem]:
        """Return the tests of some name, and the results that stand for something around them."""
        tests = [*self.by_name.get(name, ()), *self.whole]
        if not self.home.has_bad_news:
            return tests
        # A parent in Go fails along with any of its subtests, so its failure is its own only if it stands alone.
        for parent in spelling.parents_in_go(name) or [spelling.base_name(name)]:
            family = self.by_name.get(parent, [])
            is_alone = len(family) == 1 and family[0].results[0].private("name") == parent
            if is_alone and parent.startswith(spelling.GO_TESTS):
                tests += family
        for suite in _suites_around(name):
            tests += self.by_name.get(suite, ())
        return tests


class Way(NamedTuple):
    """One way to name a shelf: by a file, an owner or a suite, and then by the classes and suites inside that."""

    shelf: Shelf
    # A name, such as a suite's, must be written whole. Of the others, the end is enough.
    by: Literal["file", "owner", "name"]
    spelling: Spelling
    inner: Parts
    # That of the shelf's file, if it has one.
    extension: str


def bad_news(tests: Iterable[JudgedItem]) -> list[JudgedItem]:
    """Return those of some tests that failed, are expected to fail, or whose pass is in doubt."""
    return [test for test in tests if test.is_bad_news]


def shelves_of(tests: Sequence[JudgedItem]) -> list[Shelf]:
    """Return the shelves of some tests."""
    shelves: dict[Home, Shelf] = {}
    for test in tests:
        worst = worst_of(test.results)
        whole = stands_for(worst)
        owner = whole or worst.private("classname") or test.private("suite")
        for file in sorted({file_of(result) for result in test.results}):
            home = Home(test.outline, owner, file, test.is_bad_news)
            if home not in shelves:
                shelves[home] = Shelf(home)
            if whole:
                shelves[home].whole.append(test)
            else:
                shelves[home].add(test, spelling.normal(worst.private("name")))
    _hand_down_failures(list(shelves.values()))
    return list(shelves.values())


def failures_around(tests: Sequence[JudgedItem]) -> dict[Key, list[JudgedItem]]:
    """Return the failures of each whole package, file, class or suite that a test is in, by the test."""
    around: dict[Key, list[JudgedItem]] = {}
    for shelf in shelves_of(tests):
        if failures := bad_news(shelf.whole):
            around |= dict.fromkeys([test.key for test in shelf.tests], failures)
    return around


def ways_to(shelf: Shelf) -> Iterator[Way]:
    """Yield every way to name a shelf. A class that is named for its file may be written after it, or left out."""
    for way in _shortest_ways_to(shelf):
        yield way
        last = way.spelling.parts[-1]
        if way.by != "name" and last[:1].isupper():
            yield way._replace(inner=(last, *way.inner))


def _suites_around(name: str) -> Iterator[str]:
    while _INSIDE in name:
        name = name.rpartition(_INSIDE)[0]
        yield name


def _shortest_ways_to(shelf: Shelf) -> Iterator[Way]:
    home = shelf.home
    files = home.files
    extension = files[0].extension if files else ""
    for file in files:
        yield Way(shelf, "file", file, _classes_in(file, home), extension)
    yield from _ways_by_owner(shelf, home, extension)
    if home.without_arguments != home:
        yield from _ways_by_owner(shelf, home.without_arguments, extension)
    for depth, suite in enumerate(home.suites, 1):
        inner = tuple(map(spelling.normal, home.suites[depth:]))
        if suite:
            yield Way(shelf, "name", spelling.of_name(suite), (*inner, *_own_classes(home)), extension)
        for outer in _suites_around(suite):
            between = suite.removeprefix(outer + _INSIDE).split(_INSIDE)
            yield Way(shelf, "name", spelling.of_name(outer), (*between, *inner), extension)


def _ways_by_owner(shelf: Shelf, home: Home, extension: str) -> Iterator[Way]:
    owner = spelling.of_name(home.owner)
    # Read as a module, every page would be in `html`, which is also a folder of tests.
    if page := spelling.of_page(home.owner):
        yield Way(shelf, "file", page, (), extension)
        return
    # CTest and Jest repeat a test's name as its class, and the dots in that are no modules.
    if home.owner in shelf.by_name and owner.module == owner.parts and home.suite != "pytest":
        yield Way(shelf, "name", owner, (), extension)
        return
    # Only a whole module can be named, with any number of its classes.
    shortest = len(owner.module)
    # In .NET and Robot Framework, each start of the name is a suite, whatever its letter case.
    if home.has_dotted_suites:
        shortest = 1
    # A class may be in lower case after all. Where that is in doubt, a failure counts and a pass does not.
    if home.has_bad_news and shelf.tests and not extension and not owner.is_absolute:
        modules = [end for end, part in enumerate(owner.module, 1) if spelling.is_test_module(part)]
        shortest = min([shortest - 1, *modules])
    for end in range(max(shortest, 1), len(owner.parts) + 1):
        yield Way(shelf, "owner", owner._replace(parts=owner.parts[:end]), owner.parts[end:], extension)


def _classes_in(file: Spelling, home: Home) -> Parts:
    """Return the classes between a file and its tests. One that is named for the file goes without saying."""
    parts = spelling.of_name(home.owner).parts
    if file.parts[-1] in parts and not spelling.is_source_file(home.owner):
        return parts[len(parts) - parts[::-1].index(file.parts[-1]) :]
    return _own_classes(home._replace(suites=()))


def _own_classes(home: Home) -> Parts:
    if home.owner in home.suites or " " in home.owner:
        return ()
    owner = spelling.of_name(home.owner)
    return owner.parts[len(owner.module) :]


def _hand_down_failures(shelves: list[Shelf]) -> None:
    """Give the failure of a whole package, module, file or suite to each shelf inside it."""
    failures: dict[tuple[str, ...], list[JudgedItem]] = {}
    for shelf in shelves:
        if shelf.whole and shelf.home.has_bad_news:
            for scope in _scopes_of_whole(shelf.home):
                failures.setdefault(scope, []).extend(shelf.whole)
    if not failures:
        return
    for shelf in shelves:
        if shelf.tests:
            for scope in _scopes_around(shelf.home):
                shelf.whole += failures.get(scope, ())


def _scopes_of_whole(home: Home) -> Iterator[tuple[str, ...]]:
    yield "owner", *spelling.of_name(home.owner).parts
    if spelling.is_source_file(home.owner):
        yield "file", *spelling.of_path(home.owner).parts
    if home.owner == home.suite:
        yield "suite", *home.suites


def _scopes_around(home: Home) -> Iterator[tuple[str, ...]]:
    owner = spelling.of_name(home.owner)
    # A Go package has no part in those of the folders below it.
    shortest = len(owner.parts) if owner.is_absolute else 1
    for end in range(shortest, len(owner.parts) + 1):
        yield "owner", *owner.parts[:end]
    for file in home.files:
        yield "file", *file.parts
    for depth in range(1, len(home.suites) + 1):
        yield "suite", *home.suites[:depth]
