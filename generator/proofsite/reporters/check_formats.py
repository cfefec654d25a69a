"""`check` for machines and for a job summary."""

from collections.abc import Callable
from typing import NamedTuple
from xml.etree import ElementTree

import msgspec

from proofsite.history.snapshot import published_finding
from proofsite.model.grouping import grouped
from proofsite.model.problems import Place
from proofsite.model.wording import joined, log_line, plural
from proofsite.reporters import comments
from proofsite.reporters.check_result import CheckResult, described, drift_message, subject_of
from proofsite.reporters.check_terminal import as_text, conclusion
from proofsite.reporters.json_output import json_text

# GitHub shows ten annotations of each level for a step. The text that follows them has the counts.
_MOST_ANNOTATIONS = 200
_MOST_SOURCES = 50


class _Entry(NamedTuple):
    """A drift or a finding."""

    rule: str
    name: str
    place: Place
    message: str
    fails: bool
    waived: bool = False


def as_json(result: CheckResult) -> str:
    """Return the result as JSON."""
    drifts = [
        {"state": drift.state, "file": drift.place.file, "line": drift.place.line} for drift in result.drift or ()
    ]
    findings = []
    for finding in result.findings or ():
        findings.append(msgspec.to_builtins(published_finding(finding)) | {"fails": result.fails(finding)})
    sources = [{"name": source.name, "summary": result.summary_of(source)} for source in result.report.sources]
    return json_text({"format": 1, "passed": result.passed, "drift": drifts, "findings": findings, "sources": sources})


def as_github(result: CheckResult) -> str:
    """Return annotations for GitHub Actions, and then the text for its log."""
    annotations = [_annotation(entry, result.prefix) for entry in _entries(result)[:_MOST_ANNOTATIONS]]
    return "".join(annotations) + as_text(result)


def as_junit(result: CheckResult) -> str:
    """Return JUnit XML, with a case for each drift and finding, and a passing one for a part that has none."""
    entries = _entries(result)
    clean_parts = []
    for name, found in (("sync", result.drift), ("rules", result.findings)):
        if found is not None and not found:
            clean_parts.append(name)
    failures = sum(entry.fails for entry in entries)
    root = ElementTree.Element("testsuites")
    suite = ElementTree.SubElement(
        root,
        "testsuite",
        tests=str(len(entries) + len(clean_parts)),
        failures=str(failures),
        errors="0",
        skipped=str(len(entries) - failures),
        name="proofsite",
    )
    for name in clean_parts:
        ElementTree.SubElement(suite, "testcase", classname="proofsite", name=name)
    suite.extend([_test_case(entry) for entry in entries])
    ElementTree.indent(root)
    return '<?xml version="1.0" encoding="utf-8"?>\n' + ElementTree.tostring(root, encoding="unicode") + "\n"


def as_markdown(result: CheckResult) -> str:
    """Return Markdown that fits in a comment or a job summary."""
    head = [f"## proofsite {conclusion(result)}", ""]
    for source in result.report.sources[:_MOST_SOURCES]:
        head.append(f"- {comments.code(source.name)}: {comments.text(result.summary_of(source))}")
    if others := result.report.sources[_MOST_SOURCES:]:
        head.append(f"- … and {plural(len(others), 'more source')}")
    sections = []
    for rule, entries in grouped(_entries(result), lambda entry: entry.rule).items():
        sections.append(comments.Section(comments.text(rule), list(map(_list_item, entries))))
    return comments.fitted(head, sections)


def _entries(result: CheckResult) -> list[_Entry]:
    """Return drift and findings alike, those that fail the check first."""
    entries = [
        _Entry("sync", str(drift.place), drift.place, drift_message(drift), True) for drift in result.drift or ()
    ]
    for finding in result.findings or ():
        name = joined(" ", subject_of(finding), finding.subject) or str(finding.place)
        fails = result.fails(finding)
        entries.append(_Entry(finding.rule, name, finding.place, described(finding), fails, finding.waived))
    return sorted(entries, key=lambda entry: not entry.fails)


def _annotation(entry: _Entry, prefix: str) -> str:
    level = "warning"
    if entry.fails:
        level = "error"
    elif entry.waived:
        level = "notice"
    properties = [f"file={_annotation_property(prefix + entry.place.file)}"]
    if entry.place.line:
        properties.append(f"line={entry.place.line}")
    properties.append(f"title={_annotation_property(entry.rule)}")
    return f"::{level} {','.join(properties)}::{_annotation_text(entry.message)}\n"


def _annotation_text(text: str) -> str:
    return log_line(text).replace("%", "%25")


def _annotation_property(text: str) -> str:
    return _annotation_text(text).replace(":", "%3A").replace(",", "%2C")


def _test_case(entry: _Entry) -> ElementTree.Element:
    case = ElementTree.Element(
        "testcase", classname=log_line(entry.rule), name=log_line(entry.name), file=log_line(entry.place.file)
    )
    # A finding that does not fail the check is still not a pass.
    tag = "failure" if entry.fails else "skipped"
    outcome = ElementTree.SubElement(case, tag, message=log_line(entry.message))
    outcome.text = log_line(str(entry.place))
    return case


def _list_item(entry: _Entry) -> str:
    text = f"{comments.code(str(entry.place))}: {comments.text(entry.message)}"
    if entry.fails:
        return f"- ✗ {text}"
    return f"- {text}"


WRITERS: dict[str, Callable[[CheckResult], str]] = {
    "json": as_json,
    "github": as_github,
    "junit": as_junit,
    "markdown": as_markdown,
}
