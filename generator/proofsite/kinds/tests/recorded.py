"""Tests that are known only by their names on a record, in the form in which a gate can find them."""

from collections.abc import Iterable

from proofsite.kinds.kind import RecordFinder
from proofsite.kinds.tests.gates import finder_for
from proofsite.kinds.tests.words import OF_SUITE
from proofsite.model.facts import ProjectFiles, Recorded, Result
from proofsite.model.report import JudgedItem, Ruling

_FAILED = Ruling(verdict="failed", claim="", reason="", is_of_runs=True)


def finder_of_failures(records: Iterable[Recorded], project: ProjectFiles) -> RecordFinder:
    """Return a function from the name of a gate to the names on some records of the failures that may be its own."""
    tests = []
    for record in records:
        for name in record.failed:
            group, _, test = name.partition("::")
            tests.append(_failed(name, record, {"classname": group, "name": test}, frozenset()))
        for name in record.failed_to_run:
            tests.append(_failed(name, record, {"suite": name}, frozenset([OF_SUITE])))
    find = finder_for(tests, project)
    return lambda gate: [test.id for test in find(gate).items]


def _failed(name: str, record: Recorded, known: dict[str, str], flags: frozenset[str]) -> JudgedItem:
    place = record.place
    result = Result(
        check="test", word="failed", outcome="failed", run=record.run, place=place, known=known, flags=flags
    )
    return JudgedItem(source="", id=name, status="failed", place=place, results=(result,), page="", ruling=_FAILED)
