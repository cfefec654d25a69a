"""The names and messages of .NET's tests, which TRX and NUnit's XML have in common."""

import re

from proofsite.formats.runner_text import short_message

_METHOD = re.compile(r"\w+")
_STACK = re.compile(r"^[ \t]+at \S+ ?\(|\bStack ?Trace:|^--TearDown", re.MULTILINE)


def name_of_test(method: str, shown: str) -> str:
    """Return a name that starts with the test's method, so that a gate on that reaches each of its data rows.

    `shown` is the runner's name for the test, which may be any text of the team's.
    """
    if not _METHOD.fullmatch(method) or shown in ("", method):
        return shown or method
    arguments = shown.removeprefix(method).lstrip()
    if shown.startswith(method) and arguments.startswith("(") and arguments.endswith(")"):
        return method + arguments
    return f"{method}[{shown}]"


def without_stack(message: str) -> str:
    """Return the first lines of a message. That of a set-up or a teardown may have a stack in it."""
    return short_message(_STACK.split(message, maxsplit=1)[0])
