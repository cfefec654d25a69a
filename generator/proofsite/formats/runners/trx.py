"""TRX, as `dotnet test`, Microsoft.Testing.Platform and MSTest.exe write it. Captured output is never kept."""

import re
from typing import NamedTuple

from proofsite.files.data_file import DataFile
from proofsite.files.xml_elements import MISSING, Dialect, Element, read_elements
from proofsite.files.xml_text import start_of
from proofsite.formats.cases import Case
from proofsite.formats.format import Format, Sample, file_by_file
from proofsite.formats.runner_text import day_of
from proofsite.formats.runners.dotnet import name_of_test, suites_of_class, without_stack
from proofsite.formats.runners.labels import Labels
from proofsite.formats.runners.trx_summary import check_summary
from proofsite.formats.runners.xml_runs import XmlRun
from proofsite.kinds.reader import SourceReader
from proofsite.kinds.tests.spelling import is_source_file
from proofsite.kinds.tests.words import Doubt, Outcome
from proofsite.model.facts import Item
from proofsite.model.runs import Break, Cause


class _Meaning(NamedTuple):
    """What an outcome says about a test, and about its run."""

    outcome: Outcome
    doubt: Doubt | None = None
    cause: Cause | None = None


_DIALECT = Dialect(
    name="TRX",
    roots=("testrun",),
    nesting="innerresults",
    texts=("message", "key", "value", "text"),
    unread=("testsettings", "testlists", "execution", "stdout", "stderr", "stacktrace", "textmessages", "resultfiles"),
)
# Eclipse's results have the same root.
_SIGN = re.compile(r"VisualStudio/TeamTest|<(?:UnitTestResult|ResultSummary|TestDefinitions)\b")
_MEANINGS = {
    "passed": _Meaning("passed"),
    "failed": _Meaning("failed"),
    "timeout": _Meaning("failed"),
    "error": _Meaning("error"),
    "notrunnable": _Meaning("error"),
    "aborted": _Meaning("error", cause="cut short"),
    "disconnected": _Meaning("error", cause="cut short"),
    "notexecuted": _Meaning("skipped"),
    "inconclusive": _Meaning("skipped"),
    "pending": _Meaning("skipped", cause="cut short"),
    "inprogress": _Meaning("skipped", cause="never ended"),
    "passedbutrunaborted": _Meaning("passed", cause="cut short"),
    "warning": _Meaning("passed", doubt="warning"),
    "completed": _Meaning("passed", doubt="no verdict"),
    # Error is the first of the outcomes, and so the default that a writer may leave out.
    "": _Meaning("error"),
}
# MSTest.exe follows a class with its assembly.
_ASSEMBLY = re.compile(r", [^,()]+(?:, Version=[^()]*)?$")
_DURATION = re.compile(r"(?:(\d{1,5})\.)?(\d\d):(\d\d):(\d\d(?:\.\d+)?)")
# xUnit 3 reports the failed teardown of a fixture as one more result for each test, with no class.
_CLEANUP = re.compile(r"\[Test [\w ]*Cleanup Failure \((.+)\)\]", re.DOTALL)


def _recognises(sample: Sample) -> bool:
    return sample.xml_root in _DIALECT.roots and bool(_SIGN.search(start_of(sample.file)))


def _read(reader: SourceReader, file: DataFile) -> list[Item]:
    root = read_elements(file, _DIALECT)
    run = XmlRun()
    cases = _Results(root, run, Labels(reader.options.environment)).cases()
    for summary in root.all("resultsummary"):
        cases += check_summary(summary, cases, run)
    return run.items(reader, file, cases)


class _Results:
    """Joins the results of one file to the definitions of their tests, which may come before or after them."""

    def __init__(self, root: Element, run: XmlRun, labels: Labels) -> None:
        self._root = root
        self._run = run
        self._labels = labels
        self._day = day_of(root.first("times").get("start")[:10])
        self._definitions = {test.word("id"): test for tests in root.all("testdefinitions") for test in tests.children}
        self._ids_with_results: set[str] = set()
        # By the name that the runner shows.
        self._suites_of_test: dict[str, tuple[str, ...]] = {}

    def cases(self) -> list[Case]:
        """Return a case for each result, and for each test that the run lists and has no result for."""
        cases: list[Case] = []
        for results in self._root.all("results"):
            for result in results.children:
                cases += self._cases_of(result, MISSING)
        for case in cases:
            if cleanup := _CLEANUP.fullmatch(case.name):
                self._place_cleanup(case, cleanup[1])
        for entry in self._root.all("testentries", "testentry"):
            test_id = entry.word("testid")
            if test_id in self._definitions and test_id not in self._ids_with_results:
                case = self._new_case(entry, self._definitions[test_id])
                case.outcome, case.is_left_out = "skipped", True
                cases.append(case)
        return cases

    def _cases_of(self, result: Element, outer_definition: Element) -> list[Case]:
        """Return a result's data rows or inner tests. It is a case itself if it has none, or is worse than they are."""
        self._ids_with_results.add(result.word("testid"))
        definition = self._definitions.get(result.word("testid"), outer_definition)
        case = self._new_case(result, definition)
        self._take_outcome(case, result)
        # Jest reports a file that failed outside its tests as a test that is named for the file.
        case.of_suite = case.has_failed and bool(case.file) and case.name == case.file == case.suites[-1]
        self._suites_of_test[result.get("testname")] = case.suites
        rows: list[Case] = []
        for results in result.all("innerresults"):
            for inner in results.children:
                rows += self._cases_of(inner, definition)
        if rows and not _is_worse(case, rows):
            return rows
        return [*rows, case]

    def _new_case(self, result: Element, definition: Element) -> Case:
        classname, method = _class_and_method(definition.first("testmethod"))
        shown = result.get("testname") or definition.get("name")
        name = name_of_test(method, shown.removeprefix(f"{classname}."))
        if result.get("datarowinfo") and name == method:  # The rows of a data source have only numbers.
            name += f"(Data Row {result.get('datarowinfo')})"
        labels = self._labels_of(definition).with_environment(result.attributes.items())
        return Case(
            place=result.place,
            suites=suites_of_class(classname),
            name=name,
            file=_script_of(definition),
            seconds=_seconds(result.get("duration")),
            day=day_of(result.get("starttime")[:10]) or self._day,
            tags=labels.tags,
            environment=labels.environment,
        )

    def _labels_of(self, definition: Element) -> Labels:
        categories = [item.get("testcategory") for item in definition.all("testcategory", "testcategoryitem")]
        pairs = [
            (pair.first("key").text, pair.first("value").text) for pair in definition.all("properties", "property")
        ]
        return self._labels.with_categories(categories).with_properties(pairs)

    def _take_outcome(self, case: Case, result: Element) -> None:
        meaning = _MEANINGS.get(result.word("outcome"))
        if not meaning:
            self._run.note_unknown_word(case, result.get("outcome"), _MEANINGS)
            return
        case.outcome, case.doubt = meaning.outcome, meaning.doubt
        if meaning.cause:
            self._run.note_break(meaning.cause, result)
        if result.word("outcome") != "passed":
            message = without_stack(result.first("output", "errorinfo", "message").text)
            case.message = message or _outcome_as_message(result)

    def _place_cleanup(self, case: Case, test: str) -> None:
        """Make a failed teardown stand for the class of the test that it names."""
        suites = self._suites_of_test.get(test, ())
        if any(suites):
            case.suites, case.of_suite = suites, True
        elif case.has_failed:
            self._run.breaks.append(Break("summary", case.place))


def _class_and_method(element: Element) -> tuple[str, str]:
    classname, method = element.get("classname"), element.get("name")
    # VSTest parts a full name at its last dot, even if that is in an argument.
    if classname.count("(") > classname.count(")"):
        owner, dot, _ = classname[: classname.rindex("(")].rpartition(".")
        return owner, f"{classname.removeprefix(owner + dot)}.{method}"
    classname = _ASSEMBLY.sub("", classname)
    return classname, method.removeprefix(f"{classname}.")


def _script_of(definition: Element) -> str:
    """Return the file of a test. JavaScript's reporters write that where .NET has an assembly."""
    code = definition.first("testmethod").get("codebase")
    return code if is_source_file(code) else ""


def _is_worse(parent: Case, rows: list[Case]) -> bool:
    if parent.has_failed:
        return not any(row.has_failed for row in rows)
    return not _is_plain_pass(parent) and all(map(_is_plain_pass, rows))


def _is_plain_pass(case: Case) -> bool:
    return case.outcome == "passed" and not case.doubt


def _outcome_as_message(result: Element) -> str:
    """Return the runner's own word, where it says more than ours."""
    if result.word("outcome") in ("failed", "error", "notexecuted"):
        return ""
    return result.get("outcome")


def _seconds(text: str) -> float | None:
    parts = _DURATION.fullmatch(text)
    if not parts:
        return None
    days, hours, minutes, seconds = map(float, parts.groups("0"))
    return ((days * 24 + hours) * 60 + minutes) * 60 + seconds


FORMAT = Format(name="trx", kind="tests", written_as=".xml", recognises=_recognises, read=file_by_file(_read))
