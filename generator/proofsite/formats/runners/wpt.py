"""Results of web-platform-tests: wptrunner's wptreport.json, and the file of the older runner in the browser."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import accumulate

from msgspec.structs import replace

from proofsite.files.data_file import DataFile
from proofsite.files.json_text import parse_json
from proofsite.files.layout import Record
from proofsite.files.lines import LineFinder, tree_lines
from proofsite.files.tree import Tree, child, entries, name_key, text_of
from proofsite.formats.cases import Case, items_of_run
from proofsite.formats.format import Format, Sample, file_by_file
from proofsite.formats.runner_text import day_of_milliseconds, duration, short_message
from proofsite.formats.runners.nested_records import placed, record_of, record_under, records_under
from proofsite.kinds.reader import SourceReader
from proofsite.kinds.tests.words import Outcome
from proofsite.model.facts import Item
from proofsite.model.problems import Place, choose_from, quoted, refusal
from proofsite.model.runs import Break

# wptrunner leaves this in a test that it started and did not end.
_NO_STATUS = ""
_OF_SUBTEST: dict[str, Outcome] = {
    "PASS": "passed",
    "FAIL": "failed",
    "ERROR": "error",
    "TIMEOUT": "error",
    "CRASH": "error",
    "ASSERT": "error",
    "PRECONDITION_FAILED": "skipped",
    "NOTRUN": "skipped",
    "SKIP": "skipped",
    _NO_STATUS: "skipped",
}
# OK only says that the harness came to its end.
_OF_FILE: dict[str, Outcome] = {**_OF_SUBTEST, "OK": "passed", "EXTERNAL-TIMEOUT": "error", "INTERNAL-ERROR": "error"}

_TELLING_KEY = re.compile(r'"(?:subtests|run[ _-]?info)"\s*:', re.IGNORECASE)
_OBJECT_ON_EACH_LINE = re.compile(r"\s*(\{[^\n]*\})\s*\n\s*\{")
_QUERY = re.compile(r"[?#].*", re.DOTALL)
# The server makes these pages from a script, one for each global scope.
_GENERATED_PAGE = re.compile(r"\.(any|window|worker)(?:\.[\w-]+)*\.html\Z")
# Stack frames, as Chromium and as Firefox write them.
_STACK = re.compile(r"^(?:[ \t]+at |\S*@\w+://).*", re.MULTILINE | re.DOTALL)


def _recognises(sample: Sample) -> bool:
    file = sample.file
    if file.syntax not in ("json", "jsonl") or not _TELLING_KEY.search(file.text):
        return False
    if lines := _OBJECT_ON_EACH_LINE.match(file.text):
        return _is_report(parse_json(lines[1], file.name))
    return any(_is_report(tree) for _, tree in _trees_in(file))


def _is_report(tree: Tree) -> bool:
    results = child(tree, "results")
    if not isinstance(results, list):
        return False
    tests = (result for result in results if _path_of(child(result, "test")).startswith("/"))
    if isinstance(child(tree, "run_info"), dict):
        return not results or any(tests)
    return any(isinstance(child(test, "subtests"), list) for test in tests)


def _trees_in(file: DataFile) -> list[tuple[int | None, Tree]]:
    """Return each report in a file, with its line if they stand on lines. wptrunner adds one for each repeat."""
    if file.syntax == "jsonl":
        return list(file.numbered_lines)
    if _OBJECT_ON_EACH_LINE.match(file.text):
        return list(file.read_as(file.encoding, ".jsonl").numbered_lines)
    return [(None, file.tree)]


def _read(reader: SourceReader, file: DataFile) -> list[Item]:
    cases: list[Case] = []
    breaks: list[Break] = []
    line_of = tree_lines(file, ["test"])
    for line, tree in _trees_in(file):
        report = record_of(tree, Place(file.name, line), "the report")
        if not isinstance(report.values.get("results"), list):
            problem = "it has no `results` list, so it is not a report of web-platform-tests"
            raise refusal(report.place, problem, "check its `format`")
        if report.text("timestart") and not report.text("timeend"):
            breaks.append(Break("cut short", report.place))
        cases += _cases_in(report, line_of, name_key(reader.options.environment))
    breaks += [Break("never ended", case.place) for case in cases if case.doubt == "no result"]
    return items_of_run(reader, file, cases, breaks)


def _cases_in(report: Record, line_of: LineFinder, environment_key: str) -> Iterator[Case]:
    day = day_of_milliseconds(report.text("timestart"))
    run_info, subsuites = record_under(report, "run_info"), record_under(report, "subsuites")
    for number, result in enumerate(records_under(report, "results"), 1):
        path = _path_of(result.values.get("test"))
        if not path:
            raise refusal(report.place, f"result {number} names no `test`", "produce the file again")
        test = placed(result, lambda values: report.place.line or line_of(values), f"test {quoted(path)}")
        subsuite = test.text("subsuite")
        suite = f"{path} ({subsuite})" if subsuite else path
        page = _QUERY.sub("", path).lstrip("/")
        suites = (*_folders(page.rpartition("/")[0]), suite)
        whole = Case(test.place, suites, name=suite, file=_GENERATED_PAGE.sub(r".\1.js", page), day=day)
        if environment_key:
            own_info = record_under(subsuites, subsuite)
            values = (record.text(environment_key) for record in (test, own_info, run_info))
            whole.environment = next(filter(None, values), "")
        yield from _cases_of(test, whole)


def _path_of(test: Tree) -> str:
    """Return a test's address. The older runner gives a reftest as a list, with its references after that."""
    first = next(iter(entries(test)), None)
    return first.strip() if isinstance(first, str) else ""


@lru_cache(maxsize=256)
def _folders(folder: str) -> tuple[str, ...]:
    """Return `css` and `css/grid` for the second, so that a gate can name either."""
    return tuple(accumulate(filter(None, folder.split("/")), lambda outer, name: f"{outer}/{name}"))


def _cases_of(test: Record, whole: Case) -> Iterator[Case]:
    """Yield a case for each subtest, and one for the file if it has none or did not end well."""
    subtests = records_under(test, "subtests")
    for subtest in subtests:
        case = replace(whole, name=_name_of(subtest))
        _take_status(case, subtest, _OF_SUBTEST)
        yield case
    _take_status(whole, test, _OF_FILE)
    whole.seconds = duration(test.text("duration"), unit=0.001)
    status = test.text("status").upper()
    whole.of_suite = _OF_FILE[status] == "error" or (status == "FAIL" and bool(subtests))
    if status == "OK":
        whole.doubt_pass("nothing checked")
    if not subtests or whole.outcome != "passed":
        yield whole


def _name_of(subtest: Record) -> str:
    """Return a subtest's name untrimmed, since tests of parsers have names that differ only in white space."""
    name = subtest.values.get("name")
    if isinstance(name, str) and name.strip():
        return str(name)  # A number is text of another type.
    return text_of(name) or "(unnamed)"


def _take_status(case: Case, record: Record, outcomes: dict[str, Outcome]) -> None:
    status = record.text("status").upper()
    if status not in outcomes:
        word = record.text("status")
        raise refusal(record.place, f"unknown status {quoted(word)}", choose_from(word, filter(None, outcomes)))
    case.outcome = outcomes[status]
    if status == _NO_STATUS:
        case.doubt = "no result"
    elif case.outcome != "passed":
        message = _STACK.sub("", record.text("message"))
        case.message = short_message(message if status == "FAIL" else f"{status}: {message}".removesuffix(": "))
    if case.has_failed and _is_expected(status, record):
        case.outcome, case.doubt = "skipped", "expected failure"


def _is_expected(status: str, record: Record) -> bool:
    """Tell whether a team's metadata lets a status through.

    wptrunner writes `expected` only where it differs. Other runners never write it, nor `known_intermittent`.
    """
    intermittent = record.values.get("knownintermittent")
    if not record.text("expected"):
        return isinstance(intermittent, list)
    return status in (text_of(word).upper() for word in [record.text("expected"), *entries(intermittent)])


FORMAT = Format(name="wpt", kind="tests", written_as=".json", recognises=_recognises, read=file_by_file(_read))
