"""What the report takes out of MkDocs' files and puts in, in steps between the turns of other plugins."""

import os

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files
from mkdocs.structure.pages import Page

from proofsite.model import addresses
from proofsite.pages import escaping
from proofsite.pages.overview import overview
from proofsite.pages.page import Page as ReportPage
from proofsite.site import navigation
from proofsite.site.content import Content
from proofsite.site.data_files import DataFiles, refuse_dangling_links
from proofsite.site.fast_files import FastFile, remove_translated, replace_generated
from proofsite.site.own_pages import OwnFiles, own_files
from proofsite.site.placeholder import CARRIER

HOME = "index.md"


class ReportFiles:
    """Which of the report's pages go through MkDocs, which take the fast route, and how each stands among the files.

    A plugin may build the site once more for each language. The report is not translated, so only the first build
    renders it, and the others link to it.
    """

    def __init__(self, content: Content, data_files: DataFiles) -> None:
        self._content = content
        self._data_files = data_files
        self._own_files = OwnFiles()
        sources = [source.page for source in content.renderer.report.sources[: navigation.MOST_SOURCES]]
        views = [addresses.TRACE, addresses.EXPLORER, addresses.FINDINGS, addresses.CHANGES]
        self.in_nav = [addresses.OVERVIEW, *sources, *[page for page in views if page in content.pages]]
        # The pages that MkDocs renders with their own content.
        self.own = set(self.in_nav)

    def announce(self, files: Files, config: MkDocsConfig) -> None:
        """Take out what no other plugin may see, and list the pages that one may want to lead to, as by a redirect."""
        refuse_dangling_links(files, self._content.renderer.project)
        self._withhold(files)
        for page in [*self.in_nav, CARRIER]:
            self._own_files.add(files, page, config, is_page=True)

    def leave_only_overview(self, files: Files, config: MkDocsConfig) -> None:
        """Let the overview stand for the whole report, as a file of the docs folder.

        The plugins that go last make a nav of every page that they find, or sort the docs folder by language and
        complain of a page from elsewhere.
        """
        for file in own_files(files, [*self.in_nav, CARRIER]):
            files.remove(file)
        file = self._own_files.add(files, addresses.OVERVIEW, config, is_page=True)
        file.content_string = ""
        file.abs_src_path = os.path.join(config.docs_dir, addresses.OVERVIEW)

    def complete(self, files: Files, config: MkDocsConfig, is_first_build: bool) -> None:
        """Put in all of the report's pages, now that no other plugin will copy or drop them."""
        if stand_in := files.src_uris.get(addresses.OVERVIEW):
            files.remove(stand_in)
        self._withhold(files)
        remove_translated(files)
        self._data_files.add_link_targets(files, config)
        if is_first_build and not _has_home_page(files):
            self._content.pages[HOME] = overview(self._content.renderer, HOME)
            self.own.add(HOME)
        for path in sorted(self.own):
            self._own_files.add(files, path, config, is_page=path == addresses.OVERVIEW)
        for path in self._content.pages:
            if path not in self.own:
                files.append(FastFile(path, config))
        # A link from the docs goes on working when its id is renamed, removed or absent.
        for page in self._content.old_pages:
            if page.path.startswith(f"{addresses.FOLDER}/") and page.path not in files.src_uris:
                files.append(FastFile(page.path, config))

    def render(self, files: Files, config: MkDocsConfig) -> Page:
        """Have MkDocs render our own pages, and return the one that carries the frame."""
        for file in own_files(files, self.own):
            file.is_page = True
            page_at(files, file.src_uri, config)
        # A page of its own, since the one that a nav may list must keep its title and its address.
        return Page(None, self._own_files.add(files, CARRIER, config, is_page=True), config)

    def fast_pages(self) -> list[ReportPage]:
        """Return the pages that MkDocs does not write."""
        return [page for path, page in self._content.pages.items() if path not in self.own and path != CARRIER]

    def title_of(self, file: File) -> str:
        """Return what a nav calls one of the report's files, as HTML."""
        if file.src_uri == addresses.OVERVIEW:
            return "Overview"
        known = self._content.pages.get(file.src_uri)
        return escaping.attribute(known.title if known else file.name)

    def close(self) -> None:
        """Delete what was written for other plugins to read."""
        self._own_files.close()

    def _withhold(self, files: Files) -> None:
        replace_generated(files, self._content.pages, self._content.renderer.project)
        self._data_files.withhold(files)


def page_at(files: Files, path: str, config: MkDocsConfig) -> Page:
    """Return the page of a file. MkDocs makes none for a link target that the nav does not list."""
    file = files.src_uris[path]
    return file.page or Page(None, file, config)


def _has_home_page(files: Files) -> bool:
    return any(file.dest_uri == "index.html" and not file.inclusion.is_excluded() for file in files)
