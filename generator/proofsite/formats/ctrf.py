"""CTRF JSON, from before and after version 1.0 of its specification."""

from proofsite.files.data_file import DataFile
from proofsite.files.layout import Layout, Record
from proofsite.files.records import as_records, child, tree_lines
from proofsite.files.tree import Tree, text_of
from proofsite.formats.runner_text import Result, duration, short_message, uncoloured
from proofsite.model.details import Outcome
from proofsite.model.problems import Problems, choose_from, quoted, refusal

_OUTCOMES: dict[str, Outcome] = {
    "passed": "passed",
    "failed": "failed",
    "skipped": "skipped",
    "pending": "skipped",
    "other": "skipped",
}
_LAYOUT = Layout(names=("name", "status", "suite", "filePath", "duration", "message", "flaky"), id=("name",))


def ctrf_tests(tree: Tree) -> list[Tree] | None:
    tests = child(child(tree, "results"), "tests")
    return tests if isinstance(tests, list) else None


def read_ctrf(file: DataFile) -> list[Result]:
    tests = ctrf_tests(file.tree)
    if tests is None:
        raise refusal(file.name, "it has no `results.tests` list, so it is not CTRF", "export CTRF or JUnit XML")
    problems, results = Problems(), []
    for record in as_records(tests, file.name, _LAYOUT, tree_lines(file, ["name"]), "test"):
        status = record.text("status")
        if outcome := _OUTCOMES.get(status.lower()):
            results.append(_result(record, outcome))
        else:
            problems.add(record.place, f"unknown status {quoted(status)}", choose_from(status, _OUTCOMES))
    problems.raise_any()
    return results


def _result(record: Record, outcome: Outcome) -> Result:
    # The suite was one string, and is now a list from the outermost in.
    suite = record.values.get("suite")
    return Result(
        place=record.place,
        suites=(" > ".join(map(text_of, suite)) if isinstance(suite, list) else text_of(suite),),
        name=uncoloured(record.text("name")),
        file=record.text("filePath"),
        outcome=outcome,
        seconds=duration(record.text("duration"), unit=0.001),
        message="" if outcome == "passed" else short_message(record.text("message")),
        flaky=record.text("flaky").lower() == "true",
    )
