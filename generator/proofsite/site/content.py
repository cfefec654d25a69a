"""The report's part of a site: which pages it has, and the writing of all that bypasses MkDocs."""

import os
from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass, field
from datetime import date
from functools import partial
from importlib import resources
from pathlib import Path

import msgspec

from proofsite.config.project import Project
from proofsite.docs_sync.regions import refreshes
from proofsite.files.git import Git
from proofsite.history.recording import this_run
from proofsite.model import addresses
from proofsite.model.problems import Problems
from proofsite.model.published import Published
from proofsite.pages import search_index
from proofsite.pages.badges import status_files
from proofsite.pages.catalog import pages_of
from proofsite.pages.html import Body, to_html
from proofsite.pages.page import Page, render
from proofsite.pages.redirects import REDIRECT, stand_ins
from proofsite.pages.renderer import Edition, Site
from proofsite.pages.repository import Repository
from proofsite.pages.widgets import Pen
from proofsite.pages.workers import Progress, for_each, no_progress
from proofsite.pipeline import full_report, read_inputs
from proofsite.site.frame import Frame


@dataclass(frozen=True)
class Request:
    project: Project
    previous: Published | None = None
    today: date = field(default_factory=date.today)
    progress: Progress = no_progress
    offline: bool = False


class Content:
    """Everything is read and checked here, before MkDocs touches the site's folder."""

    def __init__(self, request: Request, directory_urls: bool, repo_url: str) -> None:
        project, inputs = request.project, read_inputs(request.project, for_site=True)
        outcome = full_report(inputs, request.today, request.previous, this_run(project.root), directory_urls)
        assert outcome.published.history
        self.published, self.history = outcome.published, outcome.published.history
        self.site = Site(self.history, inputs.documents, directory_urls, repository_of(project, repo_url))
        self.edition = Edition(project, outcome.report, self.site)
        self.pages = {page.path: page for page in pages_of(self.edition)}
        self.doc_sections: list[search_index.DocSection] = []
        self._progress, self._is_published = request.progress, not request.offline
        problems = Problems()
        for document in inputs.documents:
            with problems.gathered():
                refreshes(Pen(self.edition, document.page or "index.md"), document.text, document.regions)
        problems.raise_any()
        if project.config.templates:
            for page in {page.template: page for page in self.pages.values()}.values():
                self.body(page)

    def body(self, page: Page) -> Body:
        return to_html(render(self.edition, page))

    def url(self, page: str) -> str:
        return addresses.url_of(page, self.site.directory_urls)

    def stand_ins(self, live: Container[str]) -> list[Page]:
        return stand_ins(self.edition, self.history, live)

    def write(self, folder: str, frame: Frame, fast_pages: list[Page], doc_pages: Iterable[str]) -> None:
        report = self.edition.report
        # Items, groups and sources have records of their own in the history.
        recorded = {source.page for source in report.sources}
        recorded.update(group.page for source in report.sources for group in source.groups)
        recorded.update(item.page for item in report.items)
        others = {*filter(addresses.is_inside_site, doc_pages), *(self.pages.keys() - recorded)}
        old = self.stand_ins(self.pages.keys() | others)
        # Another plugin may have put a redirect of its own at an old address.
        old = [page for page in old if not os.path.exists(f"{folder}/{self._file(page)}")]
        history = msgspec.structs.replace(self.history, pages=tuple(sorted(others.union(self.history.pages))))
        published = msgspec.structs.replace(self.published, history=history)
        for_each(fast_pages + old, partial(self._write_page, folder, frame), self._progress)
        if history.both_url_styles and self._is_published:
            self._write_other_style(folder, {*self.pages, *others, *(page.path for page in old)})
        for name, content in self._data_files(published):
            write_file(f"{folder}/{name}", content)

    def _write_other_style(self, folder: str, pages: set[str]) -> None:
        """A redirect at the address that each page had under the other setting of `use_directory_urls`."""
        for page in pages:
            file = addresses.file_of(page, not self.site.directory_urls)
            if not os.path.exists(f"{folder}/{file}"):
                context = {"target": Pen(self.edition, page, url=file).url(page), "heading": "its new address"}
                write_file(f"{folder}/{file}", self.edition.templates.render(REDIRECT, dict(context)).encode())

    def _file(self, page: Page) -> str:
        return addresses.file_of(page.path, self.site.directory_urls)

    def _write_page(self, folder: str, frame: Frame, page: Page) -> None:
        if page.template == REDIRECT:
            html = render(self.edition, page)
        else:
            html = frame.around(self.body(page), page.title, self.url(page.path))
        write_file(f"{folder}/{self._file(page)}", html.encode())

    def _data_files(self, published: Published) -> Iterator[tuple[str, bytes]]:
        for asset in resources.files("proofsite_templates").joinpath("assets").iterdir():
            yield f"{addresses.OWN}/{asset.name}", asset.read_bytes()
        yield f"{addresses.OWN}/items.js", search_index.script("items", search_index.items_index(self.edition))
        yield f"{addresses.OWN}/words.js", search_index.script("words", search_index.words_index(self.edition))
        yield f"{addresses.OWN}/docs.js", search_index.script("docs", self.doc_sections)
        yield addresses.REPORT_JSON, msgspec.json.encode(published)
        yield from status_files(published, self.history, self.site.repository)


def repository_of(project: Project, repo_url: str = "") -> Repository | None:
    url = project.config.repo_url or repo_url or project.repo_url
    return Repository(url, Git(project.root).ask("rev-parse", "--show-prefix") or "") if url else None


def write_file(path: str | Path, content: bytes) -> None:
    folder = os.path.dirname(path)
    # Nearly every page has a folder of its own, in a folder that exists.
    try:
        os.mkdir(folder)
    except FileNotFoundError:
        os.makedirs(folder, exist_ok=True)
    except FileExistsError:
        pass
    with open(path, "wb") as stream:
        stream.write(content)
