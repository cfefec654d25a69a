"""The ways that runners and people write where a test lives: as a path, or as a dotted name."""

import re
import unicodedata
from typing import NamedTuple

_SOURCE_FILE = re.compile(r"(.+)\.(py|[cm]?[jt]sx?|java|kt|scala|groovy|go|rs|php|phpt|rb|cs|swift|cc|cpp|c)")
_SEPARATOR = re.compile(r"::|[./\\$+]")
_ABSOLUTE = re.compile(r"/|…/|[A-Za-z]:/|file:")
_CLASS_START = re.compile("[A-Z0-9]")
# A parameter set or a subtest: `test[1]`, `test(int)[1]`, `TestGo/sub`, or PHPUnit's wording.
_VARIANT = re.compile(r"([^\s\[(/]+)(?:\[.*\]|\(.*\)(?:\[.*\])?|/\S*| with data set .*)", re.DOTALL)
_UNITTEST_SUBTEST = re.compile(r"(test\w*) [\[(].*[\])]", re.DOTALL)
# A row of a scenario outline, as we name it and as behave does.
_EXAMPLE = re.compile(r"(.+?) (?:\[example .*\]|-- @\d+\.\d+.*)", re.DOTALL)
# The address of a page of web-platform-tests, and then its variant or subsuite.
_PAGE_ENDINGS = ("html", "htm", "xhtml", "xht", "svg", "xml")
_PAGE = re.compile(rf"(/[^?# ]+\.(?:{'|'.join(_PAGE_ENDINGS)}))(?:[?# ].*)?", re.DOTALL)
# Files of tests whose ending could as well be the name of a module.
DOCUMENT_ENDINGS = ("feature", "robot", "ps1", "t", *_PAGE_ENDINGS)
# The tests in these have titles, so `Open/Close` is not `Open` with a parameter.
TITLED_ENDINGS = (".feature", ".robot")
# How the names of those of Go's tests start that can have subtests.
GO_TESTS = ("Test", "Fuzz")
# A folder may have brackets, as in `app/[id]/page.test.js`. Python 3.11.2 gets this wrong if it is possessive.
_START_OF_GATE = re.compile(r"(?:\[[^\[\]]*\]|(?!::).)*", re.DOTALL)
# Jest puts whole sentences in a class name. No path or module has more parts than this.
_MOST_PARTS = 30

Parts = tuple[str, ...]


class Spelling(NamedTuple):
    """A file, module or class, as the folders or names that lead to it."""

    parts: Parts
    # Only a file has one.
    extension: str = ""
    # It starts above the project, as an absolute path and the name of a Go package do.
    is_absolute: bool = False

    @property
    def dotted(self) -> str:
        """What it is compared by, so that `a/b.py` and `a.b` are alike."""
        return ".".join(self.parts)

    @property
    def module(self) -> Parts:
        """Its parts without the classes at their end, which start with a capital."""
        length = len(self.parts)
        while length and not self.extension and _CLASS_START.match(self.parts[length - 1]):
            length -= 1
        return self.parts[:length]

    def tails(self) -> list[str]:
        """Return each of its endings: `a.b.c`, `b.c` and `c`."""
        parts = self.parts[-_MOST_PARTS:]
        return [".".join(parts[start:]) for start in range(len(parts))]


def is_source_file(name: str) -> bool:
    """Tell whether a name ends as the file of a test does."""
    return bool(_SOURCE_FILE.fullmatch(name))


def is_test_module(name: str) -> bool:
    """Tell whether a name is one that pytest takes for a module of tests."""
    return name.startswith("test_") or name.endswith("_test")


def of_path(path: str) -> Spelling:
    """Return the spelling of a file."""
    path = normal(path).replace("\\", "/")
    *folders, name = [part for part in path.split("/") if part not in ("", ".")] or [""]
    stem, dot, extension = name.rpartition(".")
    if not dot:
        stem, extension = name, ""
    return Spelling((*folders, stem), extension, bool(_ABSOLUTE.match(path)))


def of_name(name: str) -> Spelling:
    """Return the spelling of a module, a package or a class."""
    return Spelling(tuple(_SEPARATOR.split(normal(name))), is_absolute="/" in name or "::" in name)


def of_either(name: str) -> Spelling:
    """Return the spelling of a name that may be a file's."""
    if is_source_file(name):
        return of_path(name)
    return of_name(name)


def of_page(name: str) -> Spelling | None:
    """Return the spelling of the web page that a name is the address of, if it is one."""
    page = _PAGE.fullmatch(name)
    return of_path(page[1].removeprefix("/")) if page else None


def base_name(name: str) -> str:
    """Return a test's name without its parameters."""
    variant = _VARIANT.fullmatch(name) or _UNITTEST_SUBTEST.fullmatch(name)
    return variant[1] if variant else name


def outline_name(name: str) -> str:
    """Return a scenario's name without its row of examples."""
    row = _EXAMPLE.fullmatch(name)
    return row[1] if row else name


def parents_in_go(name: str) -> list[str]:
    """Return the tests that a subtest of Go's is in: `TestA` and `TestA/b` for `TestA/b/c`."""
    if not name.startswith(GO_TESTS):
        return []
    parts = name.split("/", _MOST_PARTS)
    return ["/".join(parts[:end]) for end in range(1, len(parts))]


def parts_of_gate(name: str) -> Parts:
    """Split a gate's name at `::`, but not inside its parameters, which may hold `::` themselves."""
    start = _START_OF_GATE.match(name)
    assert start
    if start[0] == name:
        return (name,)
    stem, bracket, parameters = name[start.end() :].removeprefix("::").partition("[")
    *parts, last = stem.split("::")
    return (start[0], *parts, last + bracket + parameters)


def normal(name: str) -> str:
    """Return a name with its accents in one form. macOS and editors differ in that."""
    return unicodedata.normalize("NFC", name)
