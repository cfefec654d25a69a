"""What every kind is given, and what it hands back."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace

from proofsite.config.project import Project
from proofsite.config.schema import SourceConfig
from proofsite.files import limits
from proofsite.files.data_file import DataFile
from proofsite.files.layout import Layout, Record, Records
from proofsite.files.records import read_records
from proofsite.files.tree import Tree, text_of
from proofsite.model.details import Fields
from proofsite.model.problems import Place, Problems, choose_from, closest, quoted
from proofsite.model.report import Item, System, Word


@dataclass
class Judged:
    """A source's rows, each with its verdict, before repeats merge and addresses are given."""

    items: list[Item]
    legend: tuple[Word, ...]
    # The source's own words, if they are not simply the items' statuses.
    statuses: Counter[str] | None = None
    layers: dict[str, Counter[str]] = field(default_factory=dict)
    decisive: str = ""
    systems: dict[str, System] = field(default_factory=dict)
    fields: Fields = field(default_factory=dict)


@dataclass
class Reading:
    """One source while it is read."""

    project: Project
    name: str
    config: SourceConfig
    files: list[DataFile]
    problems: Problems
    ragged: list[Place] = field(default_factory=list)
    _count: int = 0

    def place(self, key: str) -> Place:
        return self.project.place("sources", self.name, key)

    def with_options(self, layout: Layout) -> Layout:
        config = self.config
        return replace(
            layout,
            delimiter=config.delimiter,
            columns=config.columns,
            sheet=config.sheet,
            filter=config.records,
            filter_place=self.place("records"),
        )

    def each_file(self, layout: Layout) -> Iterator[tuple[DataFile, Records]]:
        """The records of each file that can be read. The others add to the problems."""
        for file in self.files:
            records = None
            with self.problems.gathered():
                records = read_records(file, self.with_options(layout))
            if records:
                self.count(len(records.rows), file)
                self.ragged += records.ragged
                yield file, records

    def count(self, added: int, file: DataFile) -> None:
        self._count += added
        if self._count > limits.MAX_ITEMS:
            raise limits.too_many(file.name)

    def has_fields(self, file: DataFile, records: Records, needed: Iterable[str], wanted: Iterable[str] = ()) -> bool:
        """Refuse a file that lacks a needed field, or that has a near miss of a wanted one."""
        present = dict.fromkeys(records.columns or (name for row in records.rows for name in row.values))
        required, optional = list(needed), list(filter(None, wanted))
        others = [name for name in present if name not in (*required, *optional)]
        missing = [name for name in required if name not in present and (present or records.rows)]
        missing += [name for name in optional if name not in present and closest(name, others, cutoff=0.8)]
        for name in missing:
            lack = f"the column {quoted(name)} is missing" if records.columns else f"no record has {quoted(name)}"
            near = closest(name, others)
            remedy = f"is it {quoted(near)}?" if near else f"add it; the file has {', '.join(list(present)[:20])}"
            self.problems.add(records.header or Place(file.name), lack, remedy)
        return not missing

    def id_of(self, record: Record, parts: Iterable[str]) -> str:
        values = [record.values.get(part) for part in parts]
        name = " ".join(filter(None, map(text_of, values)))
        if not name:
            hint = " (no cell of a TSV may span lines)" * record.place.file.lower().endswith(".tsv")
            self.problems.add(record.place, "this record has no id", f"give it one, or remove it{hint}")
        elif any(isinstance(value, dict | list) for value in values):
            self.problems.add(record.place, f"the id {quoted(name)} is not a single value", "make it text")
        return name

    def unknown_word(self, record: Record, name: str, known: Iterable[str]) -> None:
        word = record.text(name)
        self.problems.add(record.place, f"unknown {name} {quoted(word)}", choose_from(word, filter(None, known)))


def other_fields(values: dict[str, Tree], read: Iterable[str]) -> Fields:
    """The fields that a kind does not read, as text. Nested ones get dotted names, and empty ones are dropped."""
    fields: Fields = {}
    for name, value in values.items():
        if name not in read:
            _flatten(name, value, fields)
    return fields


def _flatten(name: str, value: Tree, fields: Fields) -> None:
    if isinstance(value, dict):
        for key, entry in value.items():
            _flatten(f"{name}.{key}", entry, fields)
    elif isinstance(value, list) and any(isinstance(entry, dict | list) for entry in value):
        for number, entry in enumerate(value, 1):
            _flatten(f"{name}.{number}", entry, fields)
    elif text := "\n".join(filter(None, map(text_of, value))) if isinstance(value, list) else text_of(value):
        fields[name] = text


def entries(value: Tree) -> list[Tree]:
    """A list, from a list, one value or none."""
    return value if isinstance(value, list) else [] if value in (None, "") else [value]
