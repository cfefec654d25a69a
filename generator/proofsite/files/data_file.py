"""Data files: finding them, and telling their syntax."""

import glob
import os
import re
from collections.abc import Iterable, Sequence
from functools import cached_property, partial
from pathlib import Path, PurePosixPath
from typing import Literal

from proofsite.files import limits
from proofsite.files.environment_paths import as_glob, environment_in
from proofsite.files.json_text import parse_json
from proofsite.files.markdown.blocks import Markdown, parse_markdown
from proofsite.files.text import line_at, read_text
from proofsite.files.tree import FileObject, Tree
from proofsite.files.yaml_text import parse_yaml
from proofsite.model.problems import Place, refusal

Syntax = Literal["table", "workbook", "json", "jsonl", "yaml", "xml", "markdown"]

SYNTAX_OF_ENDING: dict[str, Syntax] = {
    ".csv": "table",
    ".tsv": "table",
    ".tab": "table",
    ".xlsx": "workbook",
    ".xlsm": "workbook",
    ".xls": "workbook",
    ".ods": "workbook",
    ".json": "json",
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
    ".yaml": "yaml",
    ".yml": "yaml",
    ".xml": "xml",
    ".trx": "xml",
    ".md": "markdown",
    ".markdown": "markdown",
}
# What a source's `format` may say to overrule a file's ending.
SYNTAX_NAMES = ("csv", "tsv", "xlsx", "json", "jsonl", "yaml", "xml", "markdown")


class DataFile:
    """A file that is read at most once, however often it is asked about."""

    def __init__(self, path: Path, name: str, environment: str = "") -> None:
        self.path = path
        self.name = name
        # What stands in its path in place of `{env}`.
        self.environment = environment
        # Its extension in lower case, with the dot, and its code page if it is not Unicode.
        self.ending = path.suffix.lower()
        self.encoding = ""

    def read_as(self, encoding: str = "", ending: str = "") -> "DataFile":
        """Return the same file in the code page, and with the ending, that a config gives it."""
        file = DataFile(self.path, self.name, self.environment)
        file.encoding = encoding
        file.ending = ending or self.ending
        return file

    @property
    def own_fields(self) -> dict[str, str]:
        """What a mapping and its filter know of the file itself."""
        return {"$file": self.path.stem, "$folder": PurePosixPath(self.name).parent.name, "$path": self.name}

    @cached_property
    def syntax(self) -> Syntax:
        """How it is written: by its ending or, with an unknown ending, by how it starts."""
        if self.ending in SYNTAX_OF_ENDING:
            return SYNTAX_OF_ENDING[self.ending]
        if re.match(r"\s*<(\?xml|testsuite|robot|TestRun|test-run|test-results)", self.text):
            return "xml"
        if re.match(r"\s*(\{|\[\s*[{\]])", self.text):
            return "json"
        return "table"

    @property
    def is_table(self) -> bool:
        """Whether it has rows and columns."""
        return self.syntax in ("table", "workbook")

    @property
    def is_tree(self) -> bool:
        """Whether it is JSON, JSON Lines or YAML."""
        return self.syntax in ("json", "jsonl", "yaml")

    @cached_property
    def text(self) -> str:
        """Its text. An empty file is refused."""
        text = read_text(self.path, self.name, self.encoding)
        if not text or text.isspace():
            raise refusal(self.name, "the file is empty", "produce it again, and let its writer finish")
        return text

    @cached_property
    def markdown(self) -> Markdown:
        """Its blocks, if it is Markdown. Among many pages one may be empty, so that is no fault."""
        return parse_markdown(read_text(self.path, self.name, self.encoding), self.name)

    @cached_property
    def numbered_lines(self) -> list[tuple[int, Tree]]:
        """The records of a JSON Lines file, each with its line."""
        lines = [(number, line) for number, line in enumerate(self.text.split("\n"), 1) if line.strip()]
        if len(lines) > limits.MAX_ITEMS:
            raise limits.too_many(self.name)
        return [(number, parse_json(line, self.name, number)) for number, line in lines]

    @cached_property
    def tree(self) -> Tree:
        """Its content as one tree. JSON Lines, and several YAML documents, become a list."""
        tree = self._parsed()
        if isinstance(tree, dict):
            # A bound method would make a cycle, and keep the file's text in memory.
            return FileObject(tree, partial(place_of_keys, self.name, self.text))
        return tree

    def _parsed(self) -> Tree:
        if self.syntax == "json":
            return parse_json(self.text, self.name)
        if self.syntax == "jsonl":
            return [record for _, record in self.numbered_lines]
        if self.syntax != "yaml":
            remedy = "check its `kind` and `path`, or map the file"
            raise refusal(self.name, "this source needs JSON or YAML here", remedy)
        documents = parse_yaml(self.text, self.name)
        if len(documents) == 1:
            return documents[0]
        return documents


def place_of_keys(file: str, text: str, keys: Sequence[str]) -> Place:
    """Return where the rarest of some keys first stands in JSON or YAML, since a tree keeps no positions."""
    starts = []
    for key in keys:
        if found := [match.start() for match in re.finditer(rf"""(?<![\w-]){re.escape(key)}["']?\s*:""", text)]:
            starts.append(found)
    if not starts:
        return Place(file)
    rarest = min(reversed(starts), key=len)
    return Place(file, line_at(text, rarest[0]))


def matching(
    root: Path, pattern: str, include_hidden: bool = False, environments: Sequence[str] = ()
) -> list[DataFile]:
    """Return the files that a path or glob names, in an order that no file system changes.

    Where `{env}` in it could stand for more or less of a path, it stands for one of the `environments`.
    """
    names = [pattern]
    if not (root / pattern).is_file():
        names = glob.glob(as_glob(pattern), root_dir=root, recursive=True, include_hidden=include_hidden)
    # An absolute path outside the project would put this machine's folders on the site.
    is_elsewhere = Path(pattern).is_absolute() and not Path(pattern).is_relative_to(root)
    files = []
    for name in names:
        path = root / name
        # A broken link is kept, to be refused. `~$` starts the lock file of an open workbook.
        if path.is_dir() or path.name.startswith("~$"):
            continue
        shown = path.name if is_elsewhere else relative_name(root, path)
        environment = environment_in(Path(name).as_posix(), pattern, tuple(environments))
        files.append(DataFile(path, os.fsencode(shown).decode(errors="backslashreplace"), environment))
    return sorted(files, key=lambda file: (file.name, file.path))


def relative_name(root: Path, path: Path) -> str:
    """Return a path as messages and pages show it, the same on every machine."""
    try:
        return Path(os.path.relpath(path, root)).as_posix()
    except ValueError:  # On another Windows drive.
        return path.name


def distinct(files: Iterable[DataFile]) -> list[DataFile]:
    """Return the files, with each path once."""
    return list({file.path: file for file in files}.values())
