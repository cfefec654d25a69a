"""`generate`, and the sync check, which is `generate` without the write."""

import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from proofsite.config.project import Project
from proofsite.docs_sync.conflicts import conflict_markers
from proofsite.docs_sync.exposure import refuse_exposed_data
from proofsite.docs_sync.regions import refreshed, refreshes
from proofsite.files.markdown.parser import is_generated_file
from proofsite.files.safe_writes import TEMPORARY, replace_file
from proofsite.files.text import decode
from proofsite.files.workers import Progress, for_each, no_progress
from proofsite.model import addresses
from proofsite.model.documents import Document
from proofsite.model.drift import Drift
from proofsite.model.marker import is_generated
from proofsite.model.problems import InputError, Place, Problem, Problems, refusal
from proofsite.pages.catalog import pages_of
from proofsite.pages.page import Page, render
from proofsite.pages.pieces import Pieces
from proofsite.pages.renderer import Renderer
from proofsite.pages.widgets import Widgets


@dataclass
class Edits:
    """All that `generate` would do, worked out before any of it is done."""

    project: Project
    pages: list[Drift] = field(default_factory=list)
    regions: list[Drift] = field(default_factory=list)
    # Each document with a stale region, and its new text.
    documents: list[tuple[Document, str]] = field(default_factory=list)
    warnings: list[Problem] = field(default_factory=list)

    @property
    def drift(self) -> list[Drift]:
        """Everything that is out of sync."""
        return self.regions + self.pages


def find_edits(
    renderer: Renderer, documents: Sequence[Document], with_pages: bool = True, progress: Progress = no_progress
) -> Edits:
    """Compare the regions, and maybe the generated pages, with what they should be. This writes nothing."""
    edits = Edits(renderer.project)
    problems = Problems()
    with problems.gathered():
        refuse_exposed_data(renderer.project)
    for document in documents:
        with problems.gathered():
            _add_regions(edits, renderer, document)
    if with_pages:
        with problems.gathered():
            merges = renderer.project.config.commit_pages is True
            edits.pages = _page_drift(replace(renderer, merges=merges, pieces=Pieces()), progress)
    problems.raise_any()
    return edits


def apply(edits: Edits, progress: Progress = no_progress) -> None:
    """Write the pages and the regions. Each file is replaced whole."""
    project = edits.project
    documents = [(document.path.resolve(), _encoded(project, document, text)) for document, text in edits.documents]
    for folder in _folders_of(edits.pages, "missing"):
        os.makedirs(project.root / folder, exist_ok=True)
    for_each(edits.pages, partial(_write_page, str(project.root)), progress)
    for path, content in documents:
        replace_file(str(path), content, durable=True)
    _remove_temporary_files(project)
    for folder in sorted(_folders_of(edits.pages, "left over"), reverse=True):
        with suppress(OSError):  # It still holds other pages, or hand-written files.
            os.rmdir(project.root / folder)


def in_the_way(file: str) -> Problem:
    """Return the problem of a hand-written file at a generated page's path."""
    return Problem(Place(file), "a hand-written file stands where a generated page belongs", "move or rename it")


def _add_regions(edits: Edits, renderer: Renderer, document: Document) -> None:
    project = edits.project
    here, docs = _from_top(document.path), _from_top(project.docs_dir)
    widgets = Widgets(renderer, here, docs=docs, targets_exist=bool(project.config.commit_pages))
    fresh = refreshes(widgets, document.text, document.regions)
    stale = [refresh for refresh in fresh if refresh.is_stale]
    if document.conflicted:
        place = Place(document.name, conflict_markers(document.conflicted)[0].line)
        edits.regions.append(Drift("stale region", place, document.conflicted, refreshed(document.text, fresh)))
    else:
        edits.regions += [Drift("stale region", region.place, old, new) for region, old, new in stale]
    if stale or document.conflicted:
        edits.documents.append((document, refreshed(document.text, fresh)))
    for region in document.regions:
        if region.starts_prose:
            problem = "this region starts a line, so GitHub reads the whole line as HTML and not as Markdown"
            edits.warnings.append(Problem(region.place, problem, "put a word before it"))


def _from_top(path: Path) -> str:
    return path.resolve().as_posix().lstrip("/")


def _page_drift(renderer: Renderer, progress: Progress) -> list[Drift]:
    project = renderer.project
    pages = list(pages_of(renderer))
    docs_name = project.name_of(project.docs_dir)
    prefix = "" if docs_name == "." else f"{docs_name}/"
    drift = _left_over(project, prefix, {page.path for page in pages})
    problems = []
    for found in for_each(pages, partial(_compare, renderer, str(project.docs_dir), prefix), progress):
        if isinstance(found, Drift):
            drift.append(found)
        else:
            problems.append(found)
    if problems:
        raise InputError(*problems)
    return sorted(drift, key=lambda page: (page.state != "stale", page.place.file))


def _left_over(project: Project, prefix: str, wanted: set[str]) -> list[Drift]:
    """Return the generated pages that are no longer wanted. A link where a page or its folder belongs is refused."""
    wanted_folders = set(map(addresses.folder_of, wanted)) | {addresses.OWN}
    drift, links = [], []
    for page, entry in _entries(project.docs_dir, addresses.FOLDER):
        if entry.is_symlink():
            if page in wanted or page in wanted_folders:
                links.append(_is_a_link(prefix + page))
        elif page not in wanted and page.endswith(".md") and is_generated_file(entry.path):
            drift.append(Drift("left over", Place(prefix + page)))
    if links:
        raise InputError(*links)
    return drift


def _is_a_link(file: str) -> Problem:
    return Problem(Place(file), "this is a symbolic link, and pages are never written through one", "remove it")


def _entries(docs: Path, folder: str) -> Iterator[tuple[str, os.DirEntry[str]]]:
    """Yield everything in a folder below the docs, and below that. Links are not followed."""
    if (docs / folder).is_symlink():
        raise InputError(_is_a_link(f"{docs.name}/{folder}"))
    with suppress(FileNotFoundError), os.scandir(docs / folder) as entries:
        for entry in list(entries):
            if entry.is_dir(follow_symlinks=False):
                yield from _entries(docs, f"{folder}/{entry.name}")
            yield f"{folder}/{entry.name}", entry


def _compare(renderer: Renderer, docs: str, prefix: str, page: Page) -> Drift | Problem | None:
    new = render(renderer, page)
    try:
        with open(f"{docs}/{page.path}", "rb", buffering=0) as stream:
            old = stream.read().replace(b"\r\n", b"\n")
    except FileNotFoundError:
        return Drift("missing", Place(prefix + page.path), new=new)
    if old == new.encode():
        return None
    if not is_generated(old):
        return in_the_way(prefix + page.path)
    text = old.decode(errors="replace")
    markers = conflict_markers(text)
    line = markers[0].line if markers else None
    return Drift("stale", Place(prefix + page.path, line), text, new)


def _folders_of(pages: list[Drift], state: str) -> set[str]:
    return {os.path.dirname(page.place.file) for page in pages if page.state == state}


def _write_page(root: str, page: Drift) -> None:
    path = os.path.join(root, page.place.file)
    if page.state == "left over":
        os.unlink(path)
    else:
        replace_file(path, page.new.encode())


def _encoded(project: Project, document: Document, text: str) -> bytes:
    """Return a document's new text in the file's own encoding, behind its own byte-order mark."""
    real = document.path.resolve()
    if not any(real.is_relative_to(folder.resolve()) for folder in (project.root, project.docs_dir)):
        raise refusal(document.name, "its regions are stale, but it lies outside the project", "move it inside")
    content = real.read_bytes()
    as_read = document.conflicted or document.text
    old = as_read.encode(document.encoding, "replace")
    if not content.endswith(old) or decode(content).text != as_read:
        problem = "it was edited just now, or is in an encoding that cannot be written back exactly"
        raise refusal(document.name, problem, "save it as UTF-8, and run the command again")
    byte_order_mark = content.removesuffix(old)
    return byte_order_mark + text.encode(document.encoding, "xmlcharrefreplace")


def _remove_temporary_files(project: Project) -> None:
    """Remove what a killed run left."""
    for _, entry in _entries(project.docs_dir, addresses.FOLDER):
        if entry.name.endswith(TEMPORARY) and entry.is_file(follow_symlinks=False):
            os.unlink(entry.path)
