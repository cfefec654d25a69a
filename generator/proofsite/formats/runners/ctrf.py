"""CTRF JSON, from before and after version 1.0 of its specification."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import date

from proofsite.files.data_file import DataFile
from proofsite.files.layout import Layout, Record
from proofsite.files.lines import tree_lines
from proofsite.files.records import as_records
from proofsite.files.tree import Tree, child, entries, name_key, text_of
from proofsite.formats.cases import Case, items_of_run
from proofsite.formats.format import Format, Sample, file_by_file
from proofsite.formats.runner_text import (
    day_of_milliseconds,
    duration,
    is_generic,
    short_message,
    uncoloured,
    with_last_line,
)
from proofsite.kinds.reader import SourceReader
from proofsite.kinds.tests.words import Outcome
from proofsite.model import tags
from proofsite.model.facts import Item
from proofsite.model.problems import Place, refusal
from proofsite.model.runs import Break

_OUTCOMES: dict[str, Outcome] = {
    "passed": "passed",
    "failed": "failed",
    "skipped": "skipped",
    "pending": "skipped",
    "other": "skipped",
}
_NAMES = ("name", "status", "rawStatus", "suite", "filePath", "duration", "start", "message", "trace", "flaky")
_LAYOUT = Layout(names=(*_NAMES, "retries", "tags"), id=("name",))
# The runner's own word, on a test that did not fail.
_EXPECTED_TO_FAIL = ("failed", "xfail", "xfailed", "expectedfailure")
_NEVER_ENDED = ("interrupted", "running")


def _tests_in(tree: Tree) -> Tree:
    return child(child(tree, "results"), "tests")


def _recognises(sample: Sample) -> bool:
    return isinstance(_tests_in(sample.tree), list)


def _read(reader: SourceReader, file: DataFile) -> list[Item]:
    tests = _tests_in(file.tree)
    if not isinstance(tests, list):
        raise refusal(file.name, "it has no `results.tests` list, so it is not CTRF", "export CTRF or JUnit XML")
    summary = child(child(file.tree, "results"), "summary")
    day = day_of_milliseconds(text_of(child(summary, "start")))
    cases, breaks = [], []
    for record in as_records(tests, file.name, _LAYOUT, tree_lines(file, ["name"]), "test"):
        if outcome := _OUTCOMES.get(record.text("status").lower()):
            case = _case(record, outcome, day)
            case.environment = _environment(reader.options.environment, record, child(file.tree, "results"))
            cases.append(case)
        else:
            reader.unknown_word(record, "status", _OUTCOMES)
        if name_key(record.text("rawStatus")) in _NEVER_ENDED:
            breaks.append(Break("never ended", record.place))
    if _count(summary, "failed") and not any(case.has_failed or case.flaky for case in cases):
        breaks.append(Break("header", Place(file.name)))
    _doubt_unless_skips_show(cases, summary)
    return items_of_run(reader, file, cases, breaks)


def _case(record: Record, outcome: Outcome, day: date | None) -> Case:
    # Before version 1.0 the suite is one string, and from then on a list from the outermost in.
    suite = " > ".join(map(text_of, entries(record.values.get("suite"))))
    case = Case(
        place=record.place,
        suites=(suite,),
        name=uncoloured(record.text("name")),
        file=record.text("filePath"),
        outcome=outcome,
        seconds=duration(record.text("duration"), unit=0.001),
        day=day or day_of_milliseconds(record.text("start")),
        flaky=record.text("flaky").lower() == "true" or bool(_count(record.values, "retries")),
        tags=tuple(_tags(record)),
    )
    if outcome != "passed":
        case.message = short_message(record.text("message"))
    if is_generic(case.message):
        case.message = with_last_line(case.message, record.text("trace"))
    if not case.has_failed and name_key(record.text("rawStatus")) in _EXPECTED_TO_FAIL:
        case.outcome, case.doubt = "skipped", "expected failure"
    return case


def _tags(record: Record) -> Iterator[tuple[str, str]]:
    for text in map(text_of, entries(record.values.get("tags"))):
        yield from tags.of_runner(text)


def _environment(field: str, record: Record, results: Tree) -> str:
    """Return the value of a field in a test, among its labels or extras, or else in the run's environment."""
    if not field:
        return ""
    inner = [child(record.values, name) for name in ("labels", "extra", "parameters")]
    values = [text_of(child(tree, field)) for tree in (record.values, *inner, child(results, "environment"))]
    return next(filter(None, values), "")


def _doubt_unless_skips_show(cases: list[Case], summary: Tree) -> None:
    counted = sum(_count(summary, word) for word, outcome in _OUTCOMES.items() if outcome == "skipped")
    if counted > sum(case.outcome == "skipped" for case in cases):
        for case in cases:
            case.doubt_pass("skip in header")


def _count(tree: Tree, key: str) -> float:
    with suppress(ValueError):
        return float(text_of(child(tree, key)))
    return 0


FORMAT = Format(name="ctrf", kind="tests", written_as=".json", recognises=_recognises, read=file_by_file(_read))
