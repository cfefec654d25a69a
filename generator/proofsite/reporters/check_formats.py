"""`check` for machines and for a job summary."""

from collections.abc import Callable, Iterator
from typing import NamedTuple
from xml.etree import ElementTree

import msgspec

from proofsite.history.snapshot import published_finding
from proofsite.model.problems import Place
from proofsite.model.wording import log_line, visible
from proofsite.pages.figures import summary_line
from proofsite.pages.renderer import grouped
from proofsite.reporters import comments
from proofsite.reporters.check_result import CheckResult, described, drift_message, subject_of
from proofsite.reporters.check_terminal import as_text, conclusion

# GitHub shows ten annotations of each level for a step. The text that follows them has the counts.
_MOST_ANNOTATIONS = 200


class _Entry(NamedTuple):
    rule: str
    name: str
    place: Place
    message: str
    fails: bool
    waived: bool = False


def _entries(result: CheckResult) -> Iterator[_Entry]:
    """Drift and findings alike, those that fail the check first."""
    for drift in result.drift or ():
        yield _Entry("sync", str(drift.place), drift.place, drift_message(drift), True)
    for each in sorted(result.findings or (), key=lambda finding: not result.fails(finding)):
        name = " ".join(filter(None, [subject_of(each), each.subject])) or str(each.place)
        yield _Entry(each.rule, name, each.place, described(each), result.fails(each), each.waived)


def as_json(result: CheckResult) -> str:
    content = {
        "format": 1,
        "passed": result.passed,
        "drift": [
            {"state": each.state, "file": each.place.file, "line": each.place.line} for each in result.drift or ()
        ],
        "findings": [
            msgspec.to_builtins(published_finding(each)) | {"fails": result.fails(each)}
            for each in result.findings or ()
        ],
        "sources": [{"name": source.name, "summary": summary_line(source)} for source in result.report.sources],
    }
    return json_text(content)


def json_text(content: object) -> str:
    # The same string to a JSON parser, but no command to a CI runner that sees it in a log.
    return msgspec.json.format(msgspec.json.encode(content), indent=1).decode().replace("##", "#\\u0023") + "\n"


def as_github(result: CheckResult) -> str:
    def data(text: str) -> str:
        return log_line(text).replace("%", "%25")

    def value(text: str) -> str:
        return data(text).replace(":", "%3A").replace(",", "%2C")

    lines = []
    for entry in list(_entries(result))[:_MOST_ANNOTATIONS]:
        level = "error" if entry.fails else "notice" if entry.waived else "warning"
        line = f",line={entry.place.line}" if entry.place.line else ""
        properties = f"file={value(result.prefix + entry.place.file)}{line},title={value(entry.rule)}"
        lines.append(f"::{level} {properties}::{data(entry.message)}\n")
    return "".join(lines) + as_text(result)


def as_junit(result: CheckResult) -> str:
    entries = list(_entries(result))
    parts = [("sync", result.drift), ("rules", result.findings)]
    clean = [name for name, found in parts if found is not None and not found]
    failures = sum(entry.fails for entry in entries)
    counts = {"tests": len(entries) + len(clean), "failures": failures, "errors": 0, "skipped": len(entries) - failures}
    root = ElementTree.Element("testsuites")
    suite = ElementTree.SubElement(
        root, "testsuite", {key: str(count) for key, count in counts.items()}, name="proofsite"
    )
    for name in clean:
        ElementTree.SubElement(suite, "testcase", classname="proofsite", name=name)
    for entry in entries:
        names = {"classname": entry.rule, "name": entry.name, "file": entry.place.file}
        case = ElementTree.SubElement(suite, "testcase", {key: log_line(name) for key, name in names.items()})
        # A finding that does not fail the check is still not a pass.
        outcome = ElementTree.SubElement(case, "failure" if entry.fails else "skipped", message=log_line(entry.message))
        outcome.text = log_line(str(entry.place))
    ElementTree.indent(root)
    return '<?xml version="1.0" encoding="utf-8"?>\n' + ElementTree.tostring(root, encoding="unicode") + "\n"


def as_markdown(result: CheckResult) -> str:
    head = [f"## proofsite {conclusion(result)}", ""]
    head += [
        f"- {comments.code(each.name)}: {comments.text(summary_line(each))}" for each in result.report.sources[:50]
    ]
    sections = [
        (
            comments.text(visible(rule)),
            [
                f"- {'✗ ' * entry.fails}{comments.code(str(entry.place))}: {comments.text(entry.message)}"
                for entry in entries
            ],
        )
        for rule, entries in grouped((entry.rule, entry) for entry in _entries(result)).items()
    ]
    return comments.fitted(head, sections)


FORMATS: dict[str, Callable[[CheckResult], str]] = {
    "json": as_json,
    "github": as_github,
    "junit": as_junit,
    "markdown": as_markdown,
}
