"""The hand-written Markdown of a project: the docs folder, README.md, and whatever `sync:` lists."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from proofsite.config.project import Project
from proofsite.docs_sync.markers import parse_document
from proofsite.files.data_file import matching
from proofsite.files.text import decode, opened
from proofsite.model.documents import Document
from proofsite.model.marker import MARKER, is_generated
from proofsite.model.problems import Problems, quoted

_SUFFIXES = (".md", ".markdown", ".mdown", ".mkdn", ".mkd")


def read_documents(project: Project, for_site: bool) -> list[Document]:
    # Parsing is slow, so a file with no marker is parsed only if something will use its code spans.
    with_mentions = for_site or any(source.id_pattern for source in project.config.sources.values())
    problems, documents = Problems(), {}
    for path in _paths(project, problems):
        name = project.name_of(Path(path))
        with problems.gathered():
            if (real := os.path.realpath(path)) not in documents:
                documents[real] = _read(project, Path(path), name, with_mentions)
    problems.raise_any()
    return list(documents.values())


def _paths(project: Project, problems: Problems) -> Iterator[str]:
    for folder, subfolders, names in os.walk(project.docs_dir, followlinks=True):
        subfolders[:] = sorted(name for name in subfolders if not name.startswith(".") and not _loops(folder, name))
        paths = (os.path.join(folder, name) for name in sorted(names) if name.endswith(_SUFFIXES) and name[0] != ".")
        yield from (path for path in paths if not is_generated_file(path))
    if (project.root / "README.md").is_file():
        yield str(project.root / "README.md")
    for index, pattern in enumerate(project.config.sync):
        files = matching(project, pattern)
        if not files:
            problems.add(project.place("sync", index), f"no file matches {quoted(pattern)}", "correct or remove it")
        yield from (str(file.path) for file in files if not is_generated_file(str(file.path)))


def _loops(folder: str, name: str) -> bool:
    path = os.path.join(folder, name)
    return os.path.islink(path) and Path(folder).resolve().is_relative_to(Path(path).resolve())


def is_generated_file(path: str) -> bool:
    try:
        with open(path, "rb", buffering=0) as stream:
            start = stream.read(4096)
            return is_generated(start if b"\n" in start or MARKER.encode() in start else start + stream.read())
    except OSError:
        return False


def _read(project: Project, path: Path, name: str, with_mentions: bool) -> Document:
    with opened(path, name) as stream:
        text, encoding = decode(stream.read())
    regions, mentions = parse_document(text, name, with_mentions)
    heading = re.search(r"^# +(.*?)[ #\r]*(?:<!--.*)?$", text, re.MULTILINE)
    return Document(
        path=path,
        name=name,
        page=path.relative_to(project.docs_dir).as_posix() if path.is_relative_to(project.docs_dir) else None,
        text=text,
        encoding=encoding,
        title=heading[1].replace("`", "") if heading else path.stem,
        regions=tuple(regions),
        mentions=tuple(mentions),
    )
