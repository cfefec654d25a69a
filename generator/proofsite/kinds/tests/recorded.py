"""Tests that are known only by their names on a record, in the form in which a gate can find them."""

from collections.abc import Iterator

from proofsite.kinds.tests.words import OF_SUITE
from proofsite.model.facts import Item, Recorded, Result


def failures_on(record: Recorded) -> Iterator[Item]:
    """Yield each test that failed on a record, and each module that could not be run. Its name there is its id."""
    for name in record.failed:
        group, _, test = name.partition("::")
        yield _failed(name, record, {"classname": group, "name": test}, frozenset())
    for name in record.failed_to_run:
        yield _failed(name, record, {"suite": name}, frozenset([OF_SUITE]))


def _failed(name: str, record: Recorded, known: dict[str, str], flags: frozenset[str]) -> Item:
    place = record.place
    result = Result(
        check="test", word="failed", outcome="failed", run=record.run, place=place, known=known, flags=flags
    )
    return Item(source="", id=name, status="failed", place=place, results=(result,))
