"""CTRF JSON, from before and after version 1.0 of its specification."""

from collections.abc import Iterator

from proofsite.files.data_file import DataFile
from proofsite.files.layout import Layout, Record
from proofsite.files.lines import tree_lines
from proofsite.files.records import as_records
from proofsite.files.tree import Tree, child, entries, text_of
from proofsite.formats.cases import Case, as_item
from proofsite.formats.format import Format, Sample, file_by_file
from proofsite.formats.runner_text import duration, short_message, uncoloured
from proofsite.kinds.reader import SourceReader
from proofsite.kinds.tests.words import Outcome
from proofsite.model.facts import Item
from proofsite.model.problems import refusal

_OUTCOMES: dict[str, Outcome] = {
    "passed": "passed",
    "failed": "failed",
    "skipped": "skipped",
    "pending": "skipped",
    "other": "skipped",
}
_LAYOUT = Layout(names=("name", "status", "suite", "filePath", "duration", "message", "flaky"), id=("name",))


def _tests_in(tree: Tree) -> Tree:
    return child(child(tree, "results"), "tests")


def _recognises(sample: Sample) -> bool:
    return isinstance(_tests_in(sample.tree), list)


def _read(reader: SourceReader, file: DataFile) -> Iterator[Item]:
    tests = _tests_in(file.tree)
    if not isinstance(tests, list):
        raise refusal(file.name, "it has no `results.tests` list, so it is not CTRF", "export CTRF or JUnit XML")
    run = reader.run_of(file)
    for record in as_records(tests, file.name, _LAYOUT, tree_lines(file, ["name"]), "test"):
        if outcome := _OUTCOMES.get(record.text("status").lower()):
            yield as_item(_case(record, outcome), run, reader.project.root)
        else:
            reader.unknown_word(record, "status", _OUTCOMES)


def _case(record: Record, outcome: Outcome) -> Case:
    # Before version 1.0 the suite is one string, and from then on a list from the outermost in.
    suite = " > ".join(map(text_of, entries(record.values.get("suite"))))
    case = Case(
        place=record.place,
        suites=(suite,),
        name=uncoloured(record.text("name")),
        file=record.text("filePath"),
        outcome=outcome,
        seconds=duration(record.text("duration"), unit=0.001),
        flaky=record.text("flaky").lower() == "true",
    )
    if outcome != "passed":
        case.message = short_message(record.text("message"))
    return case


FORMAT = Format(kind="tests", recognises=_recognises, read=file_by_file(_read), is_default=True)
