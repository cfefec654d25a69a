"""Data files: finding them, and telling their format."""

import glob
import re
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import Literal

from proofsite.config.project import Project
from proofsite.files import limits
from proofsite.files.json_text import parse_json
from proofsite.files.text import read_text
from proofsite.files.tree import Tree
from proofsite.files.yaml_text import parse_yaml
from proofsite.model.problems import refusal

Format = Literal["table", "workbook", "json", "jsonl", "yaml", "xml"]

FORMATS: dict[str, Format] = {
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
}


class DataFile:
    """A file that is read at most once, however often it is asked about."""

    def __init__(self, path: Path, name: str) -> None:
        self.path = path
        self.name = name

    @cached_property
    def format(self) -> Format:
        if known := FORMATS.get(self.path.suffix.lower()):
            return known
        if re.match(r"\s*<(\?xml|testsuite)", self.text):
            return "xml"
        return "json" if re.match(r"\s*(\{|\[\s*[{\]])", self.text) else "table"

    @property
    def is_table(self) -> bool:
        return self.format in ("table", "workbook")

    @cached_property
    def text(self) -> str:
        text = read_text(self.path, self.name)
        if not text or text.isspace():
            raise refusal(self.name, "the file is empty", "produce it again, and let its writer finish")
        return text

    @cached_property
    def numbered_lines(self) -> list[tuple[int, Tree]]:
        """The records of a JSON Lines file."""
        lines = [(number, line) for number, line in enumerate(self.text.split("\n"), 1) if line.strip()]
        if len(lines) > limits.MAX_ITEMS:
            raise limits.too_many(self.name)
        return [(number, parse_json(line, self.name, number)) for number, line in lines]

    @cached_property
    def tree(self) -> Tree:
        if self.format == "json":
            return parse_json(self.text, self.name)
        if self.format == "jsonl":
            return [record for _, record in self.numbered_lines]
        if self.format == "yaml":
            documents = parse_yaml(self.text, self.name)
            return documents[0] if len(documents) == 1 else documents
        raise refusal(self.name, "this source needs JSON or YAML here", "check its `kind` and `path`, or map the file")


def matching(project: Project, pattern: str, include_hidden: bool = False) -> list[DataFile]:
    """The files that a path or glob names, in an order that no file system changes."""
    if (project.root / pattern).is_file():
        paths = [project.root / pattern]
    else:
        paths = [
            project.root / name
            for name in glob.glob(pattern, root_dir=project.root, recursive=True, include_hidden=include_hidden)
        ]
    files = [
        DataFile(path, path.name if _is_elsewhere(project, pattern) else project.name_of(path))
        for path in paths
        # A broken link is kept, to be refused. `~$` starts the lock file of an open workbook.
        if not path.is_dir() and not path.name.startswith("~$")
    ]
    return sorted(files, key=lambda file: (file.name, file.path))


def _is_elsewhere(project: Project, pattern: str) -> bool:
    """An absolute path outside the project would put this machine's folders on the site."""
    return Path(pattern).is_absolute() and not Path(pattern).is_relative_to(project.root)


def distinct(files: Iterable[DataFile]) -> list[DataFile]:
    return list({file.path: file for file in files}.values())
