"""One run of one test, as any format of test results gives it, and the fact that it becomes."""

import re
from pathlib import Path

from msgspec import Struct

from proofsite.kinds.tests.words import OF_SUITE, WORDS, Outcome
from proofsite.model.facts import FLAKY, Item, Result, Run
from proofsite.model.problems import Place

_START_OF_PATH = r"(?<![\w/.])"
_END_OF_FOLDER = r"(?:[/\\]|(?![\w-]))"


class Case(Struct, kw_only=True):
    """What a runner wrote about one case. A format fills it in as it reads."""

    place: Place
    # From the outermost in.
    suites: tuple[str, ...] = ()
    classname: str = ""
    name: str = ""
    file: str = ""
    outcome: Outcome = "passed"
    seconds: float | None = None
    message: str = ""
    flaky: bool = False
    # An error of a suite itself, and not of a case in it.
    of_suite: bool = False


def as_item(case: Case, run: Run, root: Path) -> Item:
    """Return a case as an item with one result. The tests kind then joins the runs of each test, and names it."""
    suites = tuple(_without_root(suite, root) for suite in case.suites)
    known = {
        "suite": suites[-1] if suites else "",
        "classname": _without_root(case.classname, root),
        "name": _without_root(case.name, root),
        "file": _without_root(case.file, root),
        "message": _without_root(case.message, root),
    }
    flags = set()
    if case.flaky:
        flags.add(FLAKY)
    if case.of_suite:
        flags.add(OF_SUITE)
    result = Result(
        check="test",
        word=case.outcome,
        outcome=WORDS[case.outcome].verdict,
        run=run,
        place=case.place,
        seconds=case.seconds,
        known=known,
        flags=frozenset(flags),
    )
    no_name = "(suite error)" if case.of_suite else "(unnamed)"
    return Item(source=run.source, id=known["name"] or no_name, outline=suites, place=case.place, results=(result,))


def _without_root(text: str, root: Path) -> str:
    """Drop the project's folder from the paths in a text. It differs between machines, and has no place on the site."""
    if not root.name:  # The top of the file system, which every path starts with.
        return text
    for spelling in (str(root), root.as_posix()):
        if spelling in text:
            text = text.replace("file://", "")
            text = re.sub(_START_OF_PATH + re.escape(spelling) + _END_OF_FOLDER, "", text)
    return text
