"""`generate`, and the sync check, which is `generate` without the write."""

import os
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from proofsite.config.project import Project
from proofsite.docs_sync.documents import is_generated_file
from proofsite.docs_sync.regions import refreshed, refreshes
from proofsite.files.safe_writes import TEMPORARY, replace_file
from proofsite.files.text import decode
from proofsite.model import addresses
from proofsite.model.documents import Document
from proofsite.model.drift import Drift
from proofsite.model.marker import is_generated
from proofsite.model.problems import Place, Problem, Problems, refusal
from proofsite.pages.catalog import pages_of
from proofsite.pages.page import Page, render
from proofsite.pages.renderer import Edition
from proofsite.pages.widgets import Pen
from proofsite.pages.workers import Progress, for_each, no_progress
from proofsite.pipeline import Inputs, committed_report


@dataclass
class Plan:
    """All that `generate` would do, worked out before any of it is done."""

    project: Project
    pages: list[Drift] = field(default_factory=list)
    regions: list[Drift] = field(default_factory=list)
    documents: list[tuple[Document, str]] = field(default_factory=list)
    warnings: list[Problem] = field(default_factory=list)

    @property
    def drift(self) -> list[Drift]:
        return self.regions + self.pages


def plan_sync(inputs: Inputs, with_pages: bool = True, progress: Progress = no_progress) -> Plan:
    edition = Edition(inputs.project, committed_report(inputs))
    plan, problems = Plan(inputs.project), Problems()
    for document in inputs.documents:
        with problems.gathered():
            _plan_regions(plan, edition, document)
    if with_pages:
        with problems.gathered():
            _plan_pages(plan, edition, progress)
    problems.raise_any()
    return plan


def _plan_regions(plan: Plan, edition: Edition, document: Document) -> None:
    project = plan.project
    here, docs = (path.as_posix().lstrip("/") for path in (document.path.resolve(), project.docs_dir.resolve()))
    fresh = refreshes(Pen(edition, here, docs=docs, links=project.config.commit_pages), document.text, document.regions)
    stale = [Drift("stale region", each.region.place, each.old, each.new) for each in fresh if each.is_stale]
    if stale:
        plan.regions += stale
        plan.documents.append((document, refreshed(document.text, fresh)))
    for region in document.regions:
        if region.starts_prose:
            problem = "this region starts a line, so GitHub reads the whole line as HTML and not as Markdown"
            plan.warnings.append(Problem(region.place, problem, "put a word before it"))


def _plan_pages(plan: Plan, edition: Edition, progress: Progress) -> None:
    project, pages = plan.project, list(pages_of(edition))
    docs, name = str(project.docs_dir), project.name_of(project.docs_dir)
    prefix, wanted, problems = "" if name == "." else f"{name}/", {page.path for page in pages}, Problems()
    wanted_folders = {addresses.folder_of(path) for path in wanted} | {addresses.OWN}
    for page, entry in _entries(project.docs_dir, addresses.FOLDER):
        if entry.is_symlink():
            if page in wanted or page in wanted_folders:
                problems.add(
                    Place(prefix + page),
                    "this is a symbolic link, and pages are never written through one",
                    "remove it",
                )
        elif page not in wanted and page.endswith(".md") and is_generated_file(entry.path):
            plan.pages.append(Drift("left over", Place(prefix + page)))
    problems.raise_any()
    for found in for_each(pages, partial(_compare, edition, docs, prefix), progress):
        if isinstance(found, Drift):
            plan.pages.append(found)
        else:
            problems.add(found.place, found.problem, found.remedy)
    problems.raise_any()
    plan.pages.sort(key=lambda drift: (drift.state != "stale", drift.place.file))


def _entries(docs: Path, folder: str) -> Iterator[tuple[str, os.DirEntry[str]]]:
    """Everything in a folder below the docs, and below that. Links are not followed."""
    if (docs / folder).is_symlink():
        raise refusal(
            f"{docs.name}/{folder}", "this is a symbolic link, and pages are never written through one", "remove it"
        )
    with suppress(FileNotFoundError), os.scandir(docs / folder) as entries:
        for entry in list(entries):
            if entry.is_dir(follow_symlinks=False):
                yield from _entries(docs, f"{folder}/{entry.name}")
            yield f"{folder}/{entry.name}", entry


def _compare(edition: Edition, docs: str, prefix: str, page: Page) -> Drift | Problem | None:
    new = render(edition, page)
    try:
        with open(f"{docs}/{page.path}", "rb", buffering=0) as stream:
            old = stream.read().replace(b"\r\n", b"\n")
    except FileNotFoundError:
        return Drift("missing", Place(prefix + page.path), new=new)
    if old == new.encode():
        return None
    if not is_generated(old):
        return in_the_way(prefix + page.path)
    return Drift("stale", Place(prefix + page.path), old.decode(errors="replace"), new)


def in_the_way(file: str) -> Problem:
    return Problem(Place(file), "a hand-written file stands where a generated page belongs", "move or rename it")


def apply(plan: Plan, progress: Progress = no_progress) -> None:
    project = plan.project
    documents = [(document.path.resolve(), _encoded(project, document, text)) for document, text in plan.documents]
    paths = [(os.path.join(project.root, drift.place.file), drift) for drift in plan.pages]
    for folder in {os.path.dirname(path) for path, drift in paths if drift.state == "missing"}:
        os.makedirs(folder, exist_ok=True)
    for_each(
        paths, lambda job: replace_file(job[0], job[1].new.encode()) if job[1].new else os.unlink(job[0]), progress
    )
    for path, content in documents:
        replace_file(str(path), content, durable=True)
    _sweep(project, {os.path.dirname(drift.place.file) for drift in plan.pages if not drift.new})


def _encoded(project: Project, document: Document, text: str) -> bytes:
    """The new text in the file's own encoding, behind its own byte-order mark."""
    real = document.path.resolve()
    if not any(real.is_relative_to(folder.resolve()) for folder in (project.root, project.docs_dir)):
        raise refusal(document.name, "its regions are stale, but it lies outside the project", "move it inside")
    content, old = real.read_bytes(), document.text.encode(document.encoding, "replace")
    if not content.endswith(old) or decode(content)[0] != document.text:
        problem = "it was edited just now, or is in an encoding that cannot be written back exactly"
        raise refusal(document.name, problem, "save it as UTF-8, and run the command again")
    return content[: len(content) - len(old)] + text.encode(document.encoding, "xmlcharrefreplace")


def _sweep(project: Project, emptied: set[str]) -> None:
    """Remove what a killed run left, and the folders that only our own pages were in."""
    for _, entry in _entries(project.docs_dir, addresses.FOLDER):
        if entry.name.endswith(TEMPORARY) and entry.is_file(follow_symlinks=False):
            os.unlink(entry.path)
    for folder in sorted(emptied, reverse=True):
        with suppress(OSError):
            os.rmdir(project.root / folder)
