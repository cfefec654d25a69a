"""The hand-written Markdown of a project: the docs folder, README.md, and whatever `sync:` lists."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from proofsite.config.project import Project
from proofsite.docs_sync.conflicts import refuse_conflicts, without_region_conflicts
from proofsite.docs_sync.markers import parse_document
from proofsite.files.data_file import matching
from proofsite.files.text import read_decoded
from proofsite.model.documents import Document
from proofsite.model.marker import MARKER, is_generated
from proofsite.model.problems import InputError, Problems, quoted

_ENDINGS = (".md", ".markdown", ".mdown", ".mkdn", ".mkd")
_HEADING = re.compile(r"^# +(.*?)[ #\r]*(?:<!--.*)?$", re.MULTILINE)
_USUAL_FIRST_LINE = 4096


def read_documents(project: Project, for_site: bool) -> list[Document]:
    """Read each hand-written file once, however many links lead to it."""
    # Parsing is slow, so a file with no marker is parsed only if something will use its code spans.
    with_mentions = for_site or any(source.id_pattern for source in project.config.sources.values())
    problems = Problems()
    documents = {}
    for path in _paths(project, problems):
        real_path = os.path.realpath(path)
        if real_path not in documents:
            with problems.gathered():
                documents[real_path] = _read(project, Path(path), with_mentions)
    problems.raise_any()
    return list(documents.values())


def is_generated_file(path: str) -> bool:
    """Tell whether `generate` wrote a file. Only its first line is read."""
    try:
        with open(path, "rb", buffering=0) as stream:
            start = stream.read(_USUAL_FIRST_LINE)
            if b"\n" not in start and MARKER.encode() not in start:
                start += stream.read()
    except OSError:
        return False
    return is_generated(start)


def _paths(project: Project, problems: Problems) -> Iterator[str]:
    yield from _paths_in(project.docs_dir)
    if (project.root / "README.md").is_file():
        yield str(project.root / "README.md")
    for index, pattern in enumerate(project.config.sync):
        files = matching(project.root, pattern)
        if not files:
            problems.add(project.place("sync", index), f"no file matches {quoted(pattern)}", "correct or remove it")
        for file in files:
            if not is_generated_file(str(file.path)):
                yield str(file.path)


def _paths_in(docs: Path) -> Iterator[str]:
    for folder, subfolders, names in os.walk(docs, followlinks=True):
        subfolders[:] = sorted(name for name in subfolders if not name.startswith(".") and not _loops(folder, name))
        for name in sorted(names):
            path = os.path.join(folder, name)
            if name.endswith(_ENDINGS) and not name.startswith(".") and not is_generated_file(path):
                yield path


def _loops(folder: str, name: str) -> bool:
    """Tell whether a subfolder is a link back to a folder above it."""
    path = os.path.join(folder, name)
    return os.path.islink(path) and Path(folder).resolve().is_relative_to(Path(path).resolve())


def _read(project: Project, path: Path, with_mentions: bool) -> Document:
    name = project.name_of(path)
    as_read, encoding = read_decoded(path, name)
    text = without_region_conflicts(as_read, name)
    try:
        refuse_conflicts(text, path, name)
    except InputError:
        # The file stays as it is, so the message must name one of its own lines.
        refuse_conflicts(as_read, path, name)
        raise
    regions, mentions = parse_document(text, name, with_mentions)
    page = None
    if path.is_relative_to(project.docs_dir):
        page = path.relative_to(project.docs_dir).as_posix()
    title = path.stem
    if heading := _HEADING.search(text):
        title = heading[1].replace("`", "")
    return Document(
        path=path,
        name=name,
        page=page,
        text=text,
        encoding=encoding,
        title=title,
        regions=tuple(regions),
        mentions=tuple(mentions),
        conflicted=as_read if text != as_read else "",
    )
