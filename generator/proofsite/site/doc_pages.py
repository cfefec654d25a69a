"""The hand-written pages of a site: their live regions, their ids, and what the report learns from them."""

import os
from urllib.parse import unquote

from mkdocs.structure.pages import Page

from proofsite.docs_sync.conflicts import without_region_conflicts
from proofsite.docs_sync.markers import parse_document
from proofsite.docs_sync.regions import refreshes, without_markers
from proofsite.files.markdown.parser import is_generated_file
from proofsite.formats.markdown.source_pages import SourcePages
from proofsite.model import addresses
from proofsite.model.documents import IdSpot
from proofsite.model.marker import MARKER
from proofsite.model.problems import refusal
from proofsite.pages.html import with_id_links
from proofsite.pages.id_marks import IdMarks, with_spots
from proofsite.pages.search_index import doc_sections
from proofsite.pages.widgets import Widgets
from proofsite.site.content import Content


class DocPages:
    """Fills each hand-written page as MkDocs renders it, and remembers it."""

    def __init__(self, content: Content, source_pages: SourcePages) -> None:
        self.pages: list[Page] = []
        self._content = content
        self._source_pages = source_pages
        self._marks = IdMarks(content.renderer.report)
        # For each page that is a source, where its ids stand.
        self._spots: dict[str, list[IdSpot]] = {}

    def markdown(self, markdown: str, page: Page, file: str | None) -> str:
        """Return a page's Markdown with its regions filled. `file` is where its text comes from.

        A page that a source reads also loses its hidden fields, and gets a spot for each verdict.
        """
        path = page.file.src_uri
        if "proofsite" in markdown.lower():
            markdown = without_region_conflicts(markdown, path)
        self._source_pages.refuse_inclusion(markdown, path)
        if file and self._source_pages.has(file):
            markdown = self._source_pages.shown(file, markdown)
            self._spots[path] = self._source_pages.spots(file, markdown)
            markdown = with_spots(markdown, self._spots[path])
        if "proofsite" not in markdown.lower():
            return markdown
        regions, _ = parse_document(markdown, path)
        return without_markers(markdown, refreshes(self._widgets(page), markdown, regions))

    def html(self, html: str, page: Page) -> str:
        """Return a page's content with its ids linked, and their verdicts if it is a source."""
        _refuse_committed_page(html, page)
        self._note(page, html)
        if page.file.src_uri in self._spots:
            html = self._marks.added_to(html, self._spots[page.file.src_uri], self._widgets(page))
        return with_id_links(html, self._widgets(page))

    def paths(self) -> list[str]:
        """Return the pages, named by their addresses, since `a.md` and `a/README.md` may be the same one."""
        return [os.path.splitext(page.file.dest_uri)[0] + ".md" for page in self.pages]

    def _note(self, page: Page, html: str) -> None:
        """Remember a page, for links to it, for search and for the check of its anchors."""
        self.pages.append(page)
        if page.links_to_anchors:
            # The anchors of these two are filters and ids, which scripts read.
            scripted = (addresses.EXPLORER, addresses.GO)
            links = page.links_to_anchors.items()
            page.links_to_anchors = {file: anchors for file, anchors in links if file.src_uri not in scripted}
        urls = self._content.site.doc_urls
        if page.file.src_uri in urls:
            # With no translation, it is built once more for each language.
            return
        urls[page.file.src_uri] = unquote(page.url)
        search = page.meta.get("search")
        is_excluded = isinstance(search, dict) and search.get("exclude")
        if not is_excluded:
            self._content.doc_sections += doc_sections(page.url, str(page.title), html)

    def _widgets(self, page: Page) -> Widgets:
        return Widgets(self._content.renderer, page.file.src_uri, url=unquote(page.url))


def _refuse_committed_page(html: str, page: Page) -> None:
    """Refuse a page that an extension or a plugin has filled from a committed one, whose verdicts may be stale."""
    if MARKER not in html:
        return
    file = page.file
    # A site may also hold the committed pages of another project, as they are.
    if file.abs_src_path and not file.generated_by and is_generated_file(file.abs_src_path):
        return
    problem = "it takes in a page that `generate` wrote, whose verdicts may be out of date"
    raise refusal(file.src_uri, problem, "link to that page, or use a live region")
