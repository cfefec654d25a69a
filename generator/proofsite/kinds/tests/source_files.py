"""The project's files that some tests are written in, as far as their runner or their gate tells."""

from collections.abc import Iterator, Sequence

from proofsite.kinds.tests import spelling
from proofsite.kinds.tests.cases import file_of
from proofsite.kinds.tests.likeness import Likeness
from proofsite.kinds.tests.spelling import Spelling
from proofsite.model.facts import Item, ProjectFiles

# The languages in which a class has a file of its own name.
_FILE_PER_CLASS = ("java", "kt", "scala", "groovy", "cs", "php", "swift")


def files_of(gate: str, tests: Sequence[Item], project: ProjectFiles) -> set[str]:
    """Return every file that a gate's tests may be in. Where a name fits several, all of them count."""
    likeness = Likeness(project)
    homes: set[tuple[str, str, str]] = set()
    for test in tests:
        homes.update((file_of(result), result.private("classname"), result.private("suite")) for result in test.results)
    files: set[str] = set()
    for file, classname, suite in homes:
        files |= _first_found(likeness, _spellings(file, classname, suite))
    start = spelling.parts_of_gate(gate)[0]
    # An inherited test is reported in the file of its base class, and the gate names that of the class which ran.
    if not files or spelling.is_source_file(start):
        files |= _first_found(likeness, _spellings("", start, ""))
    return files


def _first_found(likeness: Likeness, names: Iterator[Spelling]) -> set[str]:
    for name in names:
        if files := likeness.files_named(name):
            return files
    return set()


def _spellings(file: str, owner: str, suite: str) -> Iterator[Spelling]:
    """Yield what may name a test's file, surest first."""
    if file:
        yield spelling.of_path(file)
    for path in (owner, suite):
        if spelling.is_source_file(path):
            yield spelling.of_path(path)
    if owner and " " not in owner and not spelling.is_source_file(owner):
        yield from _files_of_owner(spelling.of_name(owner), is_pytest=suite == "pytest")


def _files_of_owner(name: Spelling, is_pytest: bool) -> Iterator[Spelling]:
    """Yield the files that a module or class may be in."""
    outer_class = name.parts[: len(name.module) + 1]
    # In .NET a namespace has capitals too, and its name may well be that of a file which is under test.
    for part in reversed(name.parts[len(outer_class) :]):
        yield Spelling((part.partition("(")[0],), "cs")
    if outer_class != name.module:
        yield from (Spelling(outer_class, extension) for extension in _FILE_PER_CLASS)
    # A class of Python's may be in lower case, and then passes for a module. So does a package of Go's.
    for end in range(len(name.module), 0, -1):
        if (is_pytest and end == len(name.module)) or "test" in name.parts[end - 1]:
            yield Spelling(name.parts[:end], "py")
    if outer_class != name.module:  # Its folders need not follow its package.
        yield from (Spelling(outer_class[-1:], extension) for extension in _FILE_PER_CLASS)
