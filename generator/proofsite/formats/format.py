"""What a format is: how to recognise its files, which options it takes, and how to read facts from them."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from proofsite.config.sources import FormatOptions
from proofsite.files.data_file import DataFile, Syntax
from proofsite.files.layout import Layout, Records
from proofsite.files.records import read_table
from proofsite.files.tree import Tree, name_key
from proofsite.files.xml_text import root_tag
from proofsite.kinds.reader import Contents, SourceReader
from proofsite.model.facts import Item

Read = Callable[[SourceReader, Sequence[DataFile]], Contents]
ReadRecords = Callable[[SourceReader, DataFile, Layout], Records]
ReadJointRecords = Callable[[SourceReader, Sequence[DataFile], Layout], dict[DataFile, Records]]


@dataclass(frozen=True)
class Sample:
    """A file that is yet to be recognised."""

    file: DataFile
    # What all formats expect of a table, which tells its header from a title or a row of data above it.
    layout: Layout

    @property
    def tree(self) -> Tree:
        """Its content if it is JSON or YAML, and otherwise None."""
        if not self.file.is_tree:
            return None
        return self.file.tree

    @property
    def text(self) -> str:
        """Its text, unless it is a workbook, XML or Markdown. That is for a format with a syntax of its own."""
        if self.file.syntax in ("workbook", "xml", "markdown"):
            return ""
        return self.file.text

    @cached_property
    def xml_root(self) -> str:
        """The tag of its root in lower case if it is XML, and otherwise nothing."""
        if self.file.syntax != "xml":
            return ""
        return root_tag(self.file).lower()

    @cached_property
    def field_keys(self) -> set[str]:
        """The `name_key` of each column of a table, or of each key in a list of objects."""
        names: set[str] = set()
        tree = self.tree
        if self.file.is_table:
            names.update(read_table(self.file, self.layout, header_only=True).columns)
        elif isinstance(tree, list):
            for record in tree:
                if isinstance(record, dict):
                    names.update(record)
        return set(map(name_key, names))


@dataclass(frozen=True, kw_only=True)
class Format:
    """One way of writing the data of one kind of source."""

    # What a source's `format` calls it, and the ending that says how its files are parsed, whatever their own.
    name: str
    written_as: str = ""
    kind: str
    # With endings, it is asked only about such files, and also where they would pass for notes, as `.log` does.
    endings: tuple[str, ...] = ()
    recognises: Callable[[Sample], bool]
    # Given all of a source's files of this format at once, since some formats join several.
    read: Read | None = None
    # In place of facts, it may give the records of a file, with built-in names, for the source's mapping to read.
    records: ReadRecords | None = None
    # The same for files that must be seen together. It gives them in order, and leaves out those that hold no records.
    joint_records: ReadJointRecords | None = None
    # What it expects of a table, if it reads any.
    layout: Layout | None = None
    options: type[FormatOptions] | None = None
    # It gets any file of its kind that no format recognises, so that its own message can say what the file lacks.
    is_default: bool = False
    # The same, for files of one syntax. It `recognises` only those that surely are of its kind.
    default_for: Syntax | None = None

    @property
    def gives_records(self) -> bool:
        """Whether a mapping reads what it gives."""
        return bool(self.records or self.joint_records)


def file_by_file(read_file: Callable[[SourceReader, DataFile], Iterable[Item]]) -> Read:
    """Return the `read` of a format whose files each stand alone. A bad file does not hide the faults of the next."""

    def read(reader: SourceReader, files: Sequence[DataFile]) -> Contents:
        contents = Contents()
        for file in files:
            items: list[Item] = []
            with reader.problems.gathered():
                items = list(read_file(reader, file))
            reader.count(len(items), file)
            contents.items += items
        return contents

    return read
