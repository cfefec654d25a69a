"""The names and messages of .NET's tests, which TRX and NUnit's XML have in common."""

import re
from functools import lru_cache
from itertools import accumulate

from proofsite.formats.runner_text import short_message
from proofsite.kinds.tests.spelling import is_source_file

_METHOD = re.compile(r"\w+")
# NUnit's adapter gives a row of a generic method as the method itself.
_GENERIC_ROW = re.compile(r"(\w+)<[^()]+>\(.*\)", re.DOTALL)
# A class with its namespace, and then any arguments or nested class. No real one is deeper than this.
_CLASS = re.compile(r"(\w+(?:\.\w+){0,30})(?:[(<`+].*)?", re.DOTALL)
_STACK = re.compile(r"^[ \t]+at \S+ ?\(|\bStack ?Trace:|^--TearDown", re.MULTILINE)


def name_of_test(method: str, shown: str) -> str:
    """Return a name that starts with the test's method, so that a gate on that reaches each of its data rows.

    `shown` is the runner's name for the test, which may be any text of the team's.
    """
    if row := _GENERIC_ROW.fullmatch(method):
        method, shown = row[1], shown or method
    if not _METHOD.fullmatch(method) or shown in ("", method):
        return shown or method
    arguments = shown.removeprefix(method).lstrip()
    if shown.startswith(method) and arguments.startswith("(") and arguments.endswith(")"):
        return method + arguments
    return f"{method}[{shown}]"


@lru_cache(maxsize=256)
def suites_of_class(name: str) -> tuple[str, ...]:
    """Return the full name of each namespace around a class, and then its own, as NUnit's XML nests them."""
    found = _CLASS.fullmatch(name)
    if not found or is_source_file(name):
        return (name,)
    outer = accumulate(found[1].split("."), "{}.{}".format)
    return tuple(dict.fromkeys([*outer, name]))


def without_stack(message: str) -> str:
    """Return the first lines of a message. That of a set-up or a teardown may have a stack in it."""
    return short_message(_STACK.split(message, maxsplit=1)[0])
