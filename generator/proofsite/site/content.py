"""The report's part of a site: which pages it has, and the writing of all that bypasses MkDocs."""

import os
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import partial
from pathlib import Path

import jinja2
from msgspec.structs import replace

from proofsite.config.project import Project
from proofsite.docs_sync.regions import refreshes
from proofsite.files.safe_writes import write_file
from proofsite.files.workers import Progress, no_progress
from proofsite.history.recording import this_run
from proofsite.model import addresses
from proofsite.model.branch_files import Release
from proofsite.model.problems import Problems
from proofsite.model.published import Published, PublishedRun
from proofsite.pages import search_index
from proofsite.pages.catalog import pages_of
from proofsite.pages.group_index import group_index, name_of_group_index
from proofsite.pages.html import Body
from proofsite.pages.links import Links
from proofsite.pages.page import Page, render
from proofsite.pages.redirects import REDIRECT, old_pages
from proofsite.pages.renderer import Renderer, Site
from proofsite.pages.repository import repository_of
from proofsite.pages.search_texts import words_index
from proofsite.pages.stencils import body_of
from proofsite.pages.trace_page import trace_rows
from proofsite.pages.widgets import Widgets
from proofsite.pipeline import full_report, read_inputs
from proofsite.site.assets import asset_files
from proofsite.site.bulk import Bulk
from proofsite.site.frame import Frame
from proofsite.site.only_copy import COPY_MARK
from proofsite.site.status import write_status


@dataclass(frozen=True)
class Request:
    """What a build is asked for."""

    project: Project
    previous: Published | None = None
    today: date = field(default_factory=date.today)
    progress: Progress = no_progress
    offline: bool = False
    # By default, that of the commit which is checked out. One with a `late_commit` has the results of `previous`.
    run: PublishedRun | None = None
    # Those of the pages branch, newest first. Any other site has no list of them.
    releases: Sequence[Release] | None = None
    # The folder whose place the site will take, if it is built beside that.
    replaces: Path | None = None
    # `previous` is from git, so the site will not hold the only copy of its history.
    is_copy: bool = False
    # Takes the place of `Bulk.write`. It may skip or link files, so it is used only if no plugin reads them.
    write_bulk: Callable[[Bulk, str], None] | None = None
    # Where compiled templates are found and put. By default, a build has its own.
    compiled: jinja2.BytecodeCache | None = None


def _kept_sources(request: Request) -> list[str]:
    """Return the sources whose results come from the earlier report, and not from files."""
    if not (request.run and request.run.late_commit and request.previous and request.previous.kept):
        return []
    return [source.name for source in request.previous.kept.sources]


class Content:
    """The report's pages and files. Everything is read and checked first, before MkDocs touches the site's folder."""

    def __init__(self, request: Request, directory_urls: bool, repo_url: str) -> None:
        project = request.project
        inputs = read_inputs(project, for_site=True, unread=_kept_sources(request))
        run = request.run or this_run(project.root)
        full = full_report(inputs, request.today, request.previous, run, directory_urls)
        assert full.published.history
        repository = repository_of(project, repo_url)
        history = full.published.history
        self.site = Site(history, inputs.documents, directory_urls, repository, request.releases, request.compiled)
        self.renderer = Renderer(project, full.report, self.site)
        self.pages = {page.path: page for page in pages_of(self.renderer)}
        self.old_pages = [page for path, page in old_pages(self.renderer).items() if path not in self.pages]
        self.doc_sections: list[search_index.DocSection] = []
        self._published = full.published
        self._request = request
        self._try_regions()
        if project.config.templates:
            self._try_templates()

    def body(self, page: Page) -> Body:
        """Return a page's content as HTML."""
        return body_of(self.renderer, page)

    def url(self, page: str) -> str:
        """Return a page's address below the site's root."""
        return addresses.url_of(page, self.site.directory_urls)

    def write(self, folder: str, frame: Frame, fast_pages: list[Page], doc_pages: Iterable[str], is_read: bool) -> None:
        """Write the fast pages, those at old addresses, and the data files, into a site that MkDocs has built.

        If the folder `is_read` by another plugin afterwards, it gets every file.
        """
        others = set(filter(addresses.is_inside_site, doc_pages)) | self._pages_with_no_record()
        old = [page for page in self.old_pages if self._is_free(folder, page, others)]
        pages = {self._file(page.path): partial(self._html, frame, page) for page in fast_pages + old}
        history = self.site.history
        if history.both_url_styles and not self._request.offline:
            pages = self._in_other_style(folder, others.union(self.pages, [page.path for page in old])) | pages
        bulk = Bulk(pages, self._data(), self._request.progress)
        if self._request.write_bulk and not is_read:
            self._request.write_bulk(bulk, folder)
        else:
            bulk.write(folder)
        for name, content in asset_files():
            write_file(f"{folder}/{addresses.OWN}/{name}", content)
        if self._request.is_copy:
            write_file(f"{folder}/{COPY_MARK}", b"")
        history = replace(history, pages=tuple(sorted(others.union(history.pages))))
        write_status(Path(folder), self._published, history, self.site.repository)

    def _try_regions(self) -> None:
        problems = Problems()
        for document in self.site.documents:
            with problems.gathered():
                refreshes(Widgets(self.renderer, document.page or "index.md"), document.text, document.regions)
        problems.raise_any()

    def _try_templates(self) -> None:
        one_of_each = {page.template: page for page in self.pages.values()}
        for page in one_of_each.values():
            self.body(page)

    def _pages_with_no_record(self) -> set[str]:
        """Return the pages that are not of an item, a group or a source, which the history has records of."""
        report = self.renderer.report
        recorded = {source.page for source in report.sources}
        recorded.update(group.page for group in report.groups)
        recorded.update(item.page for item in report.items)
        return self.pages.keys() - recorded

    def _is_free(self, folder: str, page: Page, others: set[str]) -> bool:
        """Tell whether nothing else has an old address. Another plugin may have put a redirect of its own there."""
        is_live = page.path in self.pages or page.path in others
        return not is_live and not os.path.exists(f"{folder}/{self._file(page.path)}")

    def _in_other_style(self, folder: str, pages: set[str]) -> dict[str, partial[bytes]]:
        """Return what makes a redirect from each page's file under the other setting of `use_directory_urls`."""
        redirects = {}
        for page in sorted(pages):
            file = addresses.file_of(page, not self.site.directory_urls)
            if not os.path.exists(f"{folder}/{file}"):
                redirects[file] = partial(self._redirect, file, page)
        return redirects

    def _redirect(self, file: str, page: str) -> bytes:
        target = Links(self.renderer, page, url=file).url(page)
        return self.renderer.templates.render(REDIRECT, {"target": target, "heading": "its new address"}).encode()

    def _file(self, page: str) -> str:
        return addresses.file_of(page, self.site.directory_urls)

    def _html(self, frame: Frame, page: Page) -> bytes:
        if page.template == REDIRECT:
            return render(self.renderer, page).encode()
        return frame.around(self.body(page), page.title, self.url(page.path))

    def _data(self) -> dict[str, Callable[[], object]]:
        """Return what makes each set of data that the site's scripts load."""
        views = self.renderer.views.values()
        return {
            "items": partial(search_index.items_index, self.renderer),
            "words": partial(words_index, self.renderer),
            "trace-rows": partial(trace_rows, self.renderer),
            "docs": lambda: self.doc_sections,
            **{name_of_group_index(view.source): partial(group_index, view) for view in views},
        }
