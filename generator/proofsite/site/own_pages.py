"""The few pages of the report that go through MkDocs, and so through every other plugin."""

import os
import tempfile
from collections.abc import Iterable
from typing import Any

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import Files
from mkdocs.structure.pages import Page
from mkdocs.structure.toc import get_toc

from proofsite.files.safe_writes import write_file
from proofsite.model import addresses
from proofsite.pages.html import Body
from proofsite.site.fast_files import FastFile


class OwnFile(FastFile):
    """A page that MkDocs renders, and that other plugins find among the pages, only while `is_page` is set."""

    def __init__(self, page: str, config: MkDocsConfig, source: str, is_page: bool) -> None:
        super().__init__(page, config)
        self.abs_src_path = source
        self.is_page = is_page

    def is_documentation_page(self) -> bool:
        """Tell whether it counts as a page for now."""
        return self.is_page


class OwnFiles:
    """Makes the files of our own pages. Each has an empty file on disk, since many plugins open that of every page."""

    def __init__(self) -> None:
        self._folder = tempfile.TemporaryDirectory(prefix="proofsite-")

    def add(self, files: Files, page: str, config: MkDocsConfig, *, is_page: bool) -> OwnFile:
        """Put a page among the files, in place of any that is there."""
        source = os.path.normpath(os.path.join(self._folder.name, page))
        write_file(source, b"")
        if page in files.src_uris:
            files.remove(files.src_uris[page])
        file = OwnFile(page, config, source, is_page)
        files.append(file)
        return file

    def close(self) -> None:
        """Delete the empty files."""
        self._folder.cleanup()


def own_files(files: Files, pages: Iterable[str]) -> list[OwnFile]:
    """Return the files of some of our own pages, less those that another plugin has dropped or replaced."""
    found = (files.src_uris.get(page) for page in pages)
    return [file for file in found if isinstance(file, OwnFile)]


def set_contents(page: Page, body: Body) -> None:
    """Give a page the table of contents and the anchors of a body."""
    sections: Any = [{"level": 2, "id": key, "name": name, "children": []} for key, name in body.sections.items()]
    if page.file.src_uri in (addresses.EXPLORER, addresses.TRACE):
        # Their filters are in the address, where `navigation.tracking` would put the section that is in view.
        sections = []
    page.toc = get_toc([{"level": 1, "id": "top", "name": str(page.title), "children": sections}])
    page.present_anchor_ids = {"top", *body.sections}
