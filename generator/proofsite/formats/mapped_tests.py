"""Test results in any table or tree, as a team's mapping says. Other fields may be captured output, and go."""

from collections.abc import Iterable, Iterator

from proofsite.config.words import WordMap
from proofsite.files.layout import Record
from proofsite.files.tree import entries, text_of
from proofsite.formats.cases import Case, Cases
from proofsite.formats.runner_text import day_of, duration, short_message, uncoloured
from proofsite.kinds.reader import Contents, MappedRow, SourceReader
from proofsite.kinds.tests.options import OUTCOMES, TestsOptions
from proofsite.kinds.tests.words import Outcome
from proofsite.model import tags


def from_rows(reader: SourceReader, rows: Iterable[MappedRow]) -> Contents:
    """Make one run of a test from each row."""
    options = reader.options.of_kind(TestsOptions)
    words = WordMap(options.verdicts)
    cases = Cases(reader)
    items = []
    for row in rows:
        word = row.record.text(options.status)
        if verdict := words.get(word):
            items.append(cases.as_item(_case(row, OUTCOMES[verdict], options), row.run))
        else:
            reader.unmapped_word(word, row.record.place)
    return Contents(items)


def _case(row: MappedRow, outcome: Outcome, options: TestsOptions) -> Case:
    record = row.record
    return Case(
        place=record.place,
        suites=(row.group,) if row.group else (),
        classname=record.text("classname"),
        name=uncoloured(row.id),
        file=record.text("file"),
        outcome=outcome,
        seconds=duration(record.text("seconds")),
        day=day_of(record.text("date")),
        message="" if outcome == "passed" else short_message(record.text("message")),
        tags=tuple(_tags(record)),
        environment=record.text(options.environment) if options.environment else "",
    )


def _tags(record: Record) -> Iterator[tuple[str, str]]:
    for name in _names(record, "verifies"):
        yield tags.FULL, name
    for name in _names(record, "tags"):
        yield from tags.of_runner(name)


def _names(record: Record, field: str) -> Iterator[str]:
    for entry in entries(record.values.get(field)):
        yield from tags.names_in(text_of(entry))
