"""The XML of NUnit 2 and of NUnit 3 and later, which Pester and Unity write too. Captured output is never kept."""

import re
from datetime import date
from typing import NamedTuple

from proofsite.files.data_file import DataFile
from proofsite.files.xml_elements import Dialect, Element, read_elements
from proofsite.files.xml_text import start_of
from proofsite.formats.cases import Case
from proofsite.formats.format import Format, Sample, file_by_file
from proofsite.formats.runner_text import day_of, duration
from proofsite.formats.runners.dotnet import name_of_test
from proofsite.formats.runners.labels import Labels
from proofsite.formats.runners.nunit_results import OUTCOMES, NunitResult
from proofsite.formats.runners.xml_runs import XmlRun
from proofsite.kinds.reader import SourceReader
from proofsite.model.facts import Item
from proofsite.model.wording import joined

_DIALECT = Dialect(
    name="NUnit's XML",
    roots=("test-run", "test-results"),
    nesting="test-suite",
    texts=("message",),
    unread=("command-line", "filter", "settings", "output", "stack-trace", "assertions", "attachments"),
)
# A team's own XML may well have one of those roots.
_SIGN = re.compile(r"<test-suite\b|\s(?:testcasecount|not-run)=")
# The attributes of a header, in either version. Pester's `not-run` counts tests that it does not list.
_FAILURES = ("failed", "failures", "errors", "invalid")
_SKIPS = ("skipped", "ignored", "inconclusive")
# The types of suite that hold the data rows of one method, and the fixtures that are made of one class.
_METHODS = ("parameterizedmethod", "parameterizedtest", "genericmethod", "theory")
_CLASSES = ("parameterizedfixture", "genericfixture")
_FILES = ("assembly", "project")
_FILE = re.compile(r"(?:[A-Za-z]:\\|\\\\).*|.*\.(?:dll|DLL|exe|nunit|csproj|sln|ps1)", re.DOTALL)
_FOLDERS = re.compile(r".*[/\\]", re.DOTALL)


class _Scope(NamedTuple):
    """What the suites around a test say about it."""

    labels: Labels
    day: date | None
    # Each one's full name, from the outermost in.
    suites: tuple[str, ...] = ()
    # What the full name of anything in here starts with, and the last suite's own part of that.
    prefix: str = ""
    own_name: str = ""
    method: str = ""
    # Only Pester names the file that its tests are written in.
    script: str = ""

    def short_name(self, name: str) -> str:
        """Return a name without those of its suites, which NUnit 2 puts before it."""
        if not self.prefix:
            return name
        if name.startswith(f"{self.prefix}."):
            return name.removeprefix(f"{self.prefix}.")
        return f".{name}".partition(f".{self.own_name}.")[2] or name

    def with_labels_of(self, element: Element) -> "_Scope":
        """Return it with the categories, properties, environment and date of the run, a suite or a test."""
        labels = self.labels.with_environment(element.first("environment").attributes.items())
        labels = labels.with_categories(entry.get("name") for entry in element.all("categories", "category"))
        properties = element.all("properties", "property")
        labels = labels.with_properties((entry.get("name"), entry.get("value")) for entry in properties)
        day = day_of(element.get("date") or element.get("run-date") or element.get("start-time")[:10])
        return self._replace(labels=labels, day=day or self.day)

    def inside(self, suite: Element) -> "_Scope":
        """Return the scope of what a suite holds."""
        scope = self.with_labels_of(suite)
        name, sort = suite.get("name"), suite.word("type")
        if sort in _METHODS:
            return scope._replace(method=self.short_name(name))
        # A block of Pester's may be named for the script that it tests.
        if sort in _FILES or (_FILE.fullmatch(name) and not self.script):
            path = suite.get("fullname") or name
            script = path if path.lower().endswith(".ps1") else ""
            return scope._replace(suites=(*self.suites, _FOLDERS.sub("", name)), prefix="", own_name="", script=script)
        full_name = suite.get("fullname") or joined(".", self.prefix, name.removeprefix(f"{self.prefix}."))
        if sort in _CLASSES:  # The names of its fixtures repeat its own.
            return scope._replace(suites=(*self.suites, full_name))
        return scope._replace(suites=(*self.suites, full_name), prefix=full_name, own_name=name)


def _recognises(sample: Sample) -> bool:
    return sample.xml_root in _DIALECT.roots and bool(_SIGN.search(start_of(sample.file)))


def _read(reader: SourceReader, file: DataFile) -> list[Item]:
    root = read_elements(file, _DIALECT)
    run = XmlRun()
    cases = _cases_in(root, _Scope(Labels(reader.options.environment), None).with_labels_of(root), run)
    _check_header(root, cases, run)
    return run.items(reader, file, cases)


def _cases_in(parent: Element, scope: _Scope, run: XmlRun) -> list[Case]:
    """Return the cases at any depth of the run or of a suite. NUnit 2 wraps a suite's children in `results`."""
    wrapped = [child for results in parent.all("results") for child in results.children]
    cases = []
    for child in (*parent.children, *wrapped):
        if child.tag == "test-suite":
            cases += _cases_of_suite(child, scope.inside(child), run)
        elif child.tag == "test-case":
            cases.append(_case_of_test(child, scope.with_labels_of(child), run))
    return cases


def _cases_of_suite(suite: Element, scope: _Scope, run: XmlRun) -> list[Case]:
    """Return a suite's cases, and one more for a failure of its own that they do not show."""
    cases = _cases_in(suite, scope, run)
    result = NunitResult.of(suite)
    if result.is_own_failure(cases):
        if not cases and not scope.prefix:  # A whole assembly, whose tests could be those of any gate.
            run.note_break("not loaded", suite)
        error = _new_case(suite, scope, scope.method)
        error.outcome, error.message, error.of_suite = "error", result.message, not scope.method
        cases.append(error)
    _check_header(suite, cases, run)
    return cases


def _check_header(header: Element, cases: list[Case], run: XmlRun) -> None:
    result = NunitResult.of(header)
    run.check_header(header, cases, _FAILURES, _SKIPS)
    if result.is_cancelled:
        run.note_break("cut short", header)
    elif result.has_failed and not any(case.has_failed for case in cases):
        run.note_break("header", header)


def _case_of_test(test: Element, scope: _Scope, run: XmlRun) -> Case:
    shown = test.get("name")
    if shown == test.get("fullname") or not test.get("fullname"):
        shown = scope.short_name(shown)
    case = _new_case(test, scope, name_of_test(test.get("methodname") or scope.method, shown))
    result = NunitResult.of(test)
    if not result.outcome:
        run.note_unknown_word(case, test.get("result") or test.get("success"), OUTCOMES)
        return case
    case.outcome, case.doubt = result.outcome, result.doubt
    if case.outcome != "passed" or case.doubt:
        case.message = result.message
    if result.is_cancelled:
        run.note_break("cut short", test)
    return case


def _new_case(element: Element, scope: _Scope, name: str) -> Case:
    return Case(
        place=element.place,
        suites=scope.suites,
        name=name,
        file=scope.script,
        seconds=duration(element.get("duration") or element.get("time")),
        day=scope.day,
        tags=scope.labels.tags,
        environment=scope.labels.environment,
    )


FORMAT = Format(name="nunit", kind="tests", written_as=".xml", recognises=_recognises, read=file_by_file(_read))
