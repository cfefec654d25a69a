"""Cucumber JSON, as cucumber-js, Cucumber-JVM, Cucumber for Ruby, behave and pytest-bdd write it."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from urllib.parse import unquote

from proofsite.files.data_file import DataFile
from proofsite.files.layout import Record
from proofsite.files.lines import LineFinder, tree_lines
from proofsite.files.tree import Tree, child, entries, name_key, text_of
from proofsite.formats.cases import Case, items_of_run
from proofsite.formats.format import Format, Sample, file_by_file
from proofsite.formats.runner_text import day_of
from proofsite.formats.runners.cucumber_scenarios import Scenario, distinct_names, scenarios_in
from proofsite.formats.runners.cucumber_steps import NO_RESULT, Step, is_failure, is_of_pytest, status_of, take_outcome
from proofsite.formats.runners.nested_records import placed, record_of, records_under
from proofsite.kinds.reader import SourceReader
from proofsite.model import tags
from proofsite.model.facts import Item
from proofsite.model.grouping import grouped
from proofsite.model.problems import Place, quoted, refusal
from proofsite.model.runs import Break

_MESSAGES = re.compile(r'\s*\{\s*"meta"\s*:\s*\{[^\n]*"protocolVersion"')
_SCHEME = re.compile(r"classpath:/?|file:(?://)?")
# Cucumber-JVM makes up this scenario when the run as a whole fails, as in a `@BeforeAll` hook.
_FAILURE_OF_RUN = "failure;failure-while-executing-cucumber"


def _recognises(sample: Sample) -> bool:
    if _are_messages(sample.file):
        return True
    if sample.file.syntax != "json" or not isinstance(sample.tree, list):
        return False
    return not sample.tree or any(map(_is_feature, sample.tree))


def _are_messages(file: DataFile) -> bool:
    return file.syntax in ("json", "jsonl") and bool(_MESSAGES.match(file.text))


def _is_feature(tree: Tree) -> bool:
    if not isinstance(tree, dict):
        return False
    keys = set(map(name_key, tree))
    if "keyword" not in keys and "uri" not in keys:
        return False
    if elements := entries(child(tree, "elements")):
        return any(isinstance(child(element, "steps"), list) for element in elements)
    path = text_of(child(tree, "uri") or child(tree, "location"))
    return ".feature" in path and ("keyword" in keys or "elements" in keys)


def _read(reader: SourceReader, file: DataFile) -> list[Item]:
    if _are_messages(file):
        remedy = "have Cucumber write its `json` or `junit` format instead"
        raise refusal(file.name, "it holds Cucumber messages (NDJSON), which proofsite does not read", remedy)
    if not isinstance(file.tree, list) or (file.tree and not any(map(_is_feature, file.tree))):
        raise refusal(file.name, "it is no list of features, so it is not Cucumber JSON", "check its `format`")
    report = _Report(tree_lines(file, ["name"]), name_key(reader.options.environment))
    for number, tree in enumerate(file.tree, 1):
        report.add_feature(record_of(tree, Place(file.name, None, f"feature {number}"), "it"))
    if report.is_of_pytest:
        reader.note_hidden_failures(file)
    return items_of_run(reader, file, report.named_cases(), report.breaks)


class _Report:
    """Collects the cases and breaks of one file."""

    def __init__(self, line_of: LineFinder, environment_key: str) -> None:
        self.breaks: list[Break] = []
        self._line_of = line_of
        self._environment_key = environment_key
        self._scenarios: list[tuple[Case, Scenario]] = []
        self._of_features: list[Case] = []

    @property
    def is_of_pytest(self) -> bool:
        """Whether pytest-bdd wrote it, which leaves out undefined steps and failed fixtures."""
        steps = (step for _, scenario in self._scenarios for step in records_under(scenario.element, "steps"))
        return any(map(is_of_pytest, islice(steps, 1)))

    def add_feature(self, feature: Record) -> None:
        """Take a feature's scenarios, and any failure that is the feature's own."""
        elements = [
            placed(element, self._line_of, f"scenario {quoted(element.text('name'))}")
            for element in records_under(feature, "elements")
        ]
        scenarios, left_over = scenarios_in(elements)
        for scenario in scenarios:
            self._add_scenario(feature, scenario)
        status = status_of(feature)
        is_shown = any(is_failure(step.status) for scenario in scenarios for step in scenario.steps)
        if status in ("hook_error", "cleanup_error") or (is_failure(status) and not is_shown):
            left_over.append(Step(status, "hook", "Feature", feature))
        if any(step.status != "passed" for step in left_over):
            self._add_whole_feature(feature, left_over)

    def named_cases(self) -> list[Case]:
        """Return every case. A feature may stand in the file several times, so names are settled last."""
        by_name = grouped(self._scenarios, lambda pair: (pair[0].suites, pair[0].file, pair[1].name))
        for namesakes in by_name.values():
            names = distinct_names([scenario for _, scenario in namesakes])
            for (case, _), name in zip(namesakes, names, strict=True):
                case.name = name
        return [*(case for case, _ in self._scenarios), *self._of_features]

    def _add_scenario(self, feature: Record, scenario: Scenario) -> None:
        element = scenario.element
        case = self._new_case(feature, element)
        take_outcome(case, scenario.steps)
        case.flaky = scenario.was_retried
        if not scenario.has_own_steps:
            case.doubt_pass("nothing checked")
        if case.doubt == "no result" and _stops_midway(scenario.steps):
            self.breaks.append(Break("never ended", case.place))
        if element.text("id") == _FAILURE_OF_RUN:
            self.breaks.append(Break("internal error", case.place))
        self._scenarios.append((case, scenario))

    def _add_whole_feature(self, feature: Record, steps: Sequence[Step]) -> None:
        case = self._new_case(feature)
        take_outcome(case, steps)
        if case.has_failed:
            case.outcome, case.of_suite = "error", True
        else:
            case.name = "(background)"
        self._of_features.append(case)

    def _new_case(self, feature: Record, *elements: Record) -> Case:
        """Return a case of a feature or of one of its elements, with all but its name and outcome."""
        innermost_first = (*elements, feature)
        path = _path_of(feature)
        return Case(
            place=innermost_first[0].place,
            suites=(feature.text("name") or path.replace("\\", "/").rpartition("/")[2],),
            file=path,
            day=day_of(innermost_first[0].text("starttimestamp")),
            tags=tuple(tag for name in _tag_names(innermost_first) for tag in tags.of_runner(name)),
            environment=_environment(self._environment_key, innermost_first),
        )


def _stops_midway(steps: Sequence[Step]) -> bool:
    statuses = [step.status for step in steps]
    return "executing" in statuses or ("passed" in statuses and statuses[-1] == NO_RESULT)


def _path_of(feature: Record) -> str:
    """Return a feature's file. The JVM gives a URI, and behave adds a line."""
    uri = feature.text("uri") or feature.text("location").rpartition(":")[0]
    if scheme := _SCHEME.match(uri):
        return unquote(uri[scheme.end() :])
    return uri


def _tag_names(records: Sequence[Record]) -> list[str]:
    """Return each tag once. behave writes a tag as text, and the others as an object."""
    written = [tag for record in records for tag in entries(record.values.get("tags"))]
    return list(dict.fromkeys(filter(None, map(_name_or_text, written))))


def _name_or_text(tree: Tree) -> str:
    return text_of(child(tree, "name") if isinstance(tree, dict) else tree)


def _environment(key: str, records: Sequence[Record]) -> str:
    if not key:
        return ""
    values = (_name_or_text(value) for record in records for value in _values_of(key, record))
    return next(filter(None, values), "")


def _values_of(key: str, record: Record) -> Iterator[Tree]:
    """Yield a record's values for a field. Reporters add `metadata`, as an object or a list of names and values."""
    yield record.values.get(key)
    for entry in entries(record.values.get("metadata")):
        yield child(entry, key)
        if name_key(text_of(child(entry, "name"))) == key:
            yield child(entry, "value")


FORMAT = Format(name="cucumber", kind="tests", written_as=".json", recognises=_recognises, read=file_by_file(_read))
