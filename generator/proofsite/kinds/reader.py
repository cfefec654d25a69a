"""What a format or a kind is given while a source is read, and what it hands back."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace as with_changes

from proofsite.config.project import Project
from proofsite.config.sources import RecordOptions, SourceOptions
from proofsite.config.words import folded
from proofsite.files import limits
from proofsite.files.data_file import DataFile
from proofsite.files.layout import Layout, Record, Records
from proofsite.files.records import read_records
from proofsite.files.tree import is_nested, name_key, text_of
from proofsite.model.facts import GroupFacts, Item, Vocabulary
from proofsite.model.passed_over import PassedOver
from proofsite.model.problems import Place, Problems, choose_from, closest, quoted
from proofsite.model.runs import Break, Run
from proofsite.model.wording import first_few, joined

_MOST_NAMES = 20

BOOLEANS = {"true": True, "1": True, "yes": True, "y": True, "false": False, "0": False, "no": False, "n": False}


@dataclass
class Contents:
    """The facts in some files of one source."""

    items: list[Item] = field(default_factory=list)
    groups: list[GroupFacts] = field(default_factory=list)
    # What the files say about the source as a whole.
    fields: dict[str, str] = field(default_factory=dict)
    # None if the files use the kind's own legend and nothing more.
    vocabulary: Vocabulary | None = None
    ids_span_groups: bool = False

    def add(self, other: "Contents") -> None:
        """Take in the facts of more files."""
        self.items += other.items
        self.groups += other.groups
        self.fields |= other.fields
        self.vocabulary = other.vocabulary or self.vocabulary
        self.ids_span_groups |= other.ids_span_groups


class MappedRow(NamedTuple):
    """A record, with what a team's mapping says are its id, group and title."""

    id: str
    group: str
    title: str
    record: Record
    run: Run


@dataclass
class SourceReader:
    """One source while it is read. Problems are noted and reading goes on, so that one run lists them all."""

    project: Project
    name: str
    options: SourceOptions
    problems: Problems
    ragged: list[Place] = field(default_factory=list)
    passed_over: list[PassedOver] = field(default_factory=list)
    # Each word that the mapping gives no meaning, with its spellings and where they stand.
    unmapped_words: dict[str, list[tuple[str, Place]]] = field(default_factory=dict)
    # How many records each file gave.
    counts: Counter[str] = field(default_factory=Counter)
    _runs: dict[Path, Run] = field(default_factory=dict)
    _count: int = 0

    def place(self, key: str) -> Place:
        """Return where one of the source's keys stands in the config."""
        return self.project.place("sources", self.name, key)

    def run_of(self, file: DataFile) -> Run:
        """Return the run that a file's results came from. Each file is a run of its own, until a receipt joins them."""
        return self._runs.setdefault(file.path, Run(self.name, (file.name,), environment=file.environment))

    def note_breaks(self, file: DataFile, breaks: Sequence[Break]) -> None:
        """Note the first sign of each sort that a file's run broke. This comes before its results are made."""
        firsts = {sign.cause: sign for sign in reversed(breaks)}
        self._runs[file.path] = with_changes(self.run_of(file), breaks=tuple(reversed(firsts.values())))

    def note_hidden_failures(self, file: DataFile) -> None:
        """Note that a file's runner writes some failures as passes. This too comes before its results are made."""
        self._runs[file.path] = with_changes(self.run_of(file), hides_failures=True)

    def with_options(self, layout: Layout) -> Layout:
        """Return a layout with the source's own delimiter, columns, sheet and filter, and any more fields to read."""
        if not isinstance(self.options, RecordOptions):
            return layout
        return replace(
            layout,
            names=(*layout.names, *self._passed_on),
            delimiter=self.options.delimiter,
            columns=self.options.columns,
            sheet=self.options.sheet,
            filter=self.options.records,
            filter_place=self.place("records"),
            prose=self.options.prose_fields,
            links=self.options.link_fields,
            id_pattern=self.options.id_pattern,
            hidden_keys=frozenset(map(name_key, self.project.config.hide_fields + self.options.hide_fields)),
        )

    def records_of(
        self, files: Iterable[DataFile], layout: Layout, read: Callable[[DataFile, Layout], Records] = read_records
    ) -> Iterator[tuple[DataFile, Records]]:
        """Yield the records of each file that can be read. The others add to the problems."""
        for file in files:
            records = None
            with self.problems.gathered():
                records = read(file, self.with_options(layout))
            if records is not None:
                self.count(len(records.rows), file)
                self.ragged += records.ragged
                self.passed_over += records.passed_over
                yield file, self._with_passed_on_fields(records)

    @property
    def _passed_on(self) -> tuple[str, ...]:
        """The fields that are read from among an item's other fields, once its format has made it."""
        options = self.options.of_kind(RecordOptions)
        return tuple(filter(None, [options.environment, *options.passed_on_fields]))

    def _with_passed_on_fields(self, records: Records) -> Records:
        """Keep those fields even if a workbook hides their columns."""
        if records.rows and set(records.rows[0].hidden).intersection(self._passed_on):
            hidden = tuple(name for name in records.rows[0].hidden if name not in self._passed_on)
            records.rows = [with_changes(row, hidden=hidden) for row in records.rows]
        return records

    def count(self, added: int, file: DataFile) -> None:
        """Count more items, and refuse the source once it has too many."""
        self.counts[file.name] += added
        self._count += added
        if self._count > limits.MAX_ITEMS:
            raise limits.too_many(file.name)

    def has_fields(self, file: DataFile, records: Records, needed: Sequence[str], wanted: Sequence[str] = ()) -> bool:
        """Tell whether a file has each needed field and no near miss of a wanted one, and note a problem if not."""
        present = records.field_names
        if not present and not records.rows:
            return True
        others = [name for name in present if name not in needed and name not in wanted]
        missing = [name for name in needed if name not in present]
        for name in wanted:
            is_misspelt = name not in present and closest(name, others, cutoff=0.8)
            if is_misspelt:
                missing.append(name)
        for name in missing:
            problem = f"the column {quoted(name)} is missing" if records.columns else f"no record has {quoted(name)}"
            remedy = f"add it; the file has {first_few(present, _MOST_NAMES)}"
            if near := closest(name, others):
                remedy = f"is it {quoted(near)}?"
            self.problems.add(records.header or Place(file.name), problem, remedy)
        return not missing

    def id_of(self, record: Record, parts: Sequence[str]) -> str:
        """Return a record's id, joined from some of its fields. One that is empty or nested is a problem."""
        values = [record.values.get(part) for part in parts]
        if len(values) == 1 and isinstance(values[0], str) and (name := values[0].strip()):
            return name
        name = joined(" ", *map(text_of, values))
        if not name:
            remedy = "give it one, or remove it"
            if record.place.file.lower().endswith(".tsv"):
                remedy += " (no cell of a TSV may span lines)"
            self.problems.add(record.place, "this record has no id", remedy)
        elif any(map(is_nested, values)):
            self.problems.add(record.place, f"the id {quoted(name)} is not a single value", "make it text")
        return name

    def unknown_word(self, record: Record, name: str, known: Iterable[str]) -> None:
        """Note that a field has none of the words that its format knows."""
        word = record.text(name)
        self.problems.add(record.place, f"unknown {name} {quoted(word)}", choose_from(word, filter(None, known)))

    def unmapped_word(self, word: str, place: Place) -> None:
        """Note a word that the mapping gives no meaning. All uses of one word are reported together."""
        self.unmapped_words.setdefault(folded(word), []).append((word, place))
