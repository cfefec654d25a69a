"""The hand-written Markdown of a project: the docs folder, README.md, and whatever `sync:` lists."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from msgspec.structs import replace

from proofsite.config.project import Project
from proofsite.docs_sync.conflicts import refuse_conflicts, without_region_conflicts
from proofsite.docs_sync.markers import parse_document
from proofsite.files.data_file import matching
from proofsite.files.markdown.parser import is_generated_file
from proofsite.files.text import read_decoded
from proofsite.formats.markdown.source_pages import SourcePages
from proofsite.model.documents import Document
from proofsite.model.problems import InputError, Problems, quoted

_ENDINGS = (".md", ".markdown", ".mdown", ".mkdn", ".mkd")
_HEADING = re.compile(r"^# +(.*?)[ #\r]*(?:<!--.*)?$", re.MULTILINE)


def read_documents(project: Project, for_site: bool) -> list[Document]:
    """Read each hand-written file once, however many links lead to it."""
    # Parsing is slow, so a file with no marker is parsed only if something will use its code spans.
    with_mentions = for_site or any(source.id_pattern for source in project.config.sources.values())
    problems = Problems()
    documents = {}
    source_pages = SourcePages(project)
    for path in _paths(project, problems):
        real_path = os.path.realpath(path)
        if real_path not in documents:
            with problems.gathered():
                documents[real_path] = _without_hidden(_read(project, Path(path), with_mentions), source_pages)
    problems.raise_any()
    return list(documents.values())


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


def _without_hidden(document: Document, source_pages: SourcePages) -> Document:
    """Return a document whose title and code spans give away nothing that it hides as a source."""
    if not source_pages.has(document.path):
        return document
    shown = source_pages.shown(document.path, document.text) if source_pages.can_show(document.path) else ""
    if shown == document.text:
        return document
    mentions = tuple(mention for mention in document.mentions if mention.text in shown)
    return replace(document, title=_title_of(shown, document.path), mentions=mentions)


def _title_of(text: str, path: Path) -> str:
    if heading := _HEADING.search(text):
        return heading[1].replace("`", "")
    return path.stem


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
    return Document(
        path=path,
        name=name,
        page=page,
        text=text,
        encoding=encoding,
        title=_title_of(text, path),
        regions=tuple(regions),
        mentions=tuple(mentions),
        conflicted=as_read if text != as_read else "",
    )
