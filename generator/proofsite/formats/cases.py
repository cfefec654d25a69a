"""One run of one test, as any format of test results gives it, and the fact that it becomes."""

from collections.abc import Iterable, Sequence
from datetime import date
from functools import cache, lru_cache
from pathlib import Path

from msgspec import Struct

from proofsite.files.data_file import DataFile
from proofsite.formats.name_tags import tags_in_names
from proofsite.formats.private_text import without_machine, without_root
from proofsite.kinds.reader import SourceReader
from proofsite.kinds.tests.options import TestsOptions
from proofsite.kinds.tests.words import OF_SUITE, WORDS, Doubt, Outcome
from proofsite.model.facts import DOUBTFUL, FLAKY, LEFT_OUT, NO_FIELDS, Item, Result
from proofsite.model.name_tokens import without_tokens
from proofsite.model.problems import Place
from proofsite.model.runs import Break, Run


class Case(Struct, gc=False, array_like=True):
    """What a runner wrote about one case. A format fills it in as it reads."""

    place: Place
    # From the outermost in.
    suites: tuple[str, ...] = ()
    classname: str = ""
    name: str = ""
    file: str = ""
    outcome: Outcome = "passed"
    seconds: float | None = None
    day: date | None = None
    message: str = ""
    flaky: bool = False
    # Why the file gives cause to think that it does not work, though it did not fail.
    doubt: Doubt | None = None
    # An error of a suite itself, and not of a case in it.
    of_suite: bool = False
    # Its failure ended the process, so the tests after it never ran.
    has_crashed: bool = False
    # The runner knew of it, and did not run it.
    is_left_out: bool = False
    # Each tag's sort and text, and the value of the field that the source names for the environment.
    tags: tuple[tuple[str, str], ...] = ()
    environment: str = ""

    @property
    def has_failed(self) -> bool:
        """Whether it ended in a failure or an error."""
        return self.outcome in ("failed", "error")

    def doubt_pass(self, doubt: Doubt) -> None:
        """Take the weight from a pass. Any other outcome stays as it is."""
        if self.outcome == "passed" and not self.doubt:
            self.doubt = doubt


class Cases:
    """Makes the items of one source. The runs of a test mostly have the same texts, and share them."""

    def __init__(self, reader: SourceReader) -> None:
        self._root = reader.project.root
        self._options = reader.options.of_kind(TestsOptions)
        self._texts: dict[tuple[object, ...], tuple[tuple[str, ...], dict[str, str]]] = {}

    def as_item(self, case: Case, run: Run) -> Item:
        """Return a case as an item with one result. The tests kind then joins the runs of each test, and names it."""
        key = case.suites, case.classname, case.name, case.file, case.message, case.tags
        suites, known = self._texts.get(key) or self._texts.setdefault(key, self._texts_of(case))
        result = Result(
            check="test",
            word=case.outcome,
            outcome="unverified" if case.doubt else WORDS[case.outcome].verdict,
            run=run,
            place=case.place,
            seconds=case.seconds,
            own_day=case.day,
            known=known,
            flags=_flags(case.flaky, case.of_suite, case.is_left_out, case.doubt),
        )
        name = known["name"] or ("(suite error)" if case.of_suite else "(unnamed)")
        fields = {self._options.environment: case.environment} if case.environment else NO_FIELDS
        return Item(source=run.source, id=name, outline=suites, place=case.place, fields=fields, results=(result,))

    def _texts_of(self, case: Case) -> tuple[tuple[str, ...], dict[str, str]]:
        """Return a case's suites, and its other texts by their names, as they may be shown."""
        root, pattern = self._root, self._options.tag_pattern
        suites = _shown_suites(case.suites, root)
        known = {
            "suite": suites[-1] if suites else "",
            "classname": _shown_owner(case.classname, root),
            "name": without_tokens(without_root(case.name, root)),
            "file": without_machine(case.file, root),
            "message": without_machine(case.message, root),
        }
        in_names = tags_in_names(pattern, (*case.suites, case.classname, case.name)) if pattern else ()
        for sort, text in (*case.tags, *in_names):
            known[sort] = f"{known[sort]}\n{text}" if sort in known else text
        return suites, known


def items_of_run(reader: SourceReader, file: DataFile, cases: Iterable[Case], breaks: Sequence[Break]) -> list[Item]:
    """Return the cases of one file as items, of a run with the breaks that the file shows."""
    reader.note_breaks(file, breaks)
    run, maker = reader.run_of(file), Cases(reader)
    return [maker.as_item(case, run) for case in cases]


@lru_cache(maxsize=256)
def _shown_suites(suites: tuple[str, ...], root: Path) -> tuple[str, ...]:
    return tuple(_shown_owner(suite, root) for suite in suites)


@lru_cache(maxsize=256)
def _shown_owner(name: str, root: Path) -> str:
    """Return the name of a class or a suite as it may be shown. Many cases in a row have the same."""
    return without_tokens(without_root(name, root))


@cache  # A set is larger than the result that has it, so results share them.
def _flags(flaky: bool, of_suite: bool, is_left_out: bool, doubt: Doubt | None) -> frozenset[str]:
    flags: set[str] = set()
    if flaky:
        flags.add(FLAKY)
    if of_suite:
        flags.add(OF_SUITE)
    if is_left_out:
        flags.add(LEFT_OUT)
    if doubt:
        flags.update((DOUBTFUL, doubt))
    return frozenset(flags)
