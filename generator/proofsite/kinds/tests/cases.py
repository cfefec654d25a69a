"""What the facts about a test come to. Each result has the suite, class, name and file that its runner gave."""

import re
from collections.abc import Iterable

from proofsite.kinds.kind import Memory
from proofsite.kinds.tests.words import OF_SUITE, WORST_FIRST
from proofsite.model.facts import Fields, Item, Result
from proofsite.model.report import JudgedItem

# The names that runners give a case which stands for its whole class or package.
_WHOLE_CLASS = re.compile(r"|\[(build|setup) failed\]|Failure|initializationError|classMethod|setUpClass.*")


def worst_of(results: Iterable[Result]) -> Result:
    """Return the first of the worst runs of a test."""
    return min(results, key=lambda result: WORST_FIRST.index(result.word))


def stands_for(result: Result) -> str:
    """Return the suite, module or class that a result stands for as a whole, as a failed import does.

    Each runner has its own way to say that a whole file or class could not be run.
    """
    suite, classname, name = result.private("suite"), result.private("classname"), result.private("name")
    if OF_SUITE in result.flags:
        return suite or "(suite)"
    if result.word == "passed":
        return ""
    if not classname and (suite == "pytest" or result.private("message").startswith("collection ")):
        return name
    if classname == "Test suite failed to run":
        return name or suite
    if _WHOLE_CLASS.fullmatch(name) or name == classname == suite:
        return classname or suite
    return ""


def own_values(test: Item) -> Fields:
    """Return a test's own fields as text."""
    return {"suite": test.shown("suite"), "classname": test.shown("classname"), "file": test.shown("file")}


def remember(test: JudgedItem) -> Memory:
    """Return what a test stands for, so that its error may vanish once tests in there pass."""
    return Memory(stands_for=stands_for(worst_of(test.results)))
