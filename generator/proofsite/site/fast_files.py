"""How pages on the fast route stand among MkDocs' files."""

import logging
from collections.abc import Container, Iterable
from functools import cached_property
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files, InclusionLevel
from mkdocs.structure.pages import Page

from proofsite.config.project import Project
from proofsite.docs_sync.sync import in_the_way
from proofsite.files.markdown.parser import is_generated_file
from proofsite.model import addresses
from proofsite.model.problems import InputError
from proofsite.site.content import Content

log = logging.getLogger("mkdocs.plugins.proofsite")


class FastFile(File):
    """A target for links that MkDocs neither renders nor copies."""

    src_dir = None
    generated_by = "proofsite"
    inclusion = InclusionLevel.NOT_IN_NAV

    def __init__(self, page: str, config: MkDocsConfig) -> None:
        # File's own constructor parses the path, which is slow for 100,000 of them.
        self.src_uri = page
        self.dest_dir = config.site_dir
        self.use_directory_urls = config.use_directory_urls

    @cached_property
    def dest_uri(self) -> str:  # type: ignore[override]
        """The file that the page is built to."""
        return addresses.file_of(self.src_uri, self.use_directory_urls)

    def is_documentation_page(self) -> bool:
        """Say no, so that MkDocs does not render it."""
        return False

    def is_media_file(self) -> bool:
        """Say no, so that MkDocs does not copy it."""
        return False

    def copy_file(self, dirty: bool = False) -> None:
        """Do nothing, since `Content.write` writes it."""


def replace_generated(files: Files, pages: Container[str], project: Project) -> None:
    """Take out the committed pages, which may be stale. The site is rendered from the data."""
    problems = []
    for file in list(files):
        is_report_page = file.src_uri.startswith(f"{addresses.FOLDER}/") and file.src_uri.endswith(".md")
        if not is_report_page or not file.abs_src_path:
            continue
        if is_generated_file(file.abs_src_path):
            files.remove(file)
        elif file.src_uri in pages:
            problems.append(in_the_way(project.name_of(Path(file.abs_src_path))))
    if problems:
        raise InputError(*problems)


def remove_translated(files: Files) -> None:
    """Take out the copies of committed pages that a plugin would show in place of ours, as from `fr/report/`."""
    for file in list(files):
        _, _, page = file.src_uri.partition("/")
        if not page.startswith(f"{addresses.FOLDER}/") or files.get_file_from_path(page) is not file:
            continue
        if file.is_documentation_page() and file.abs_src_path and is_generated_file(file.abs_src_path):
            files.remove(file)


def check_anchors(docs: Iterable[Page], content: Content, config: MkDocsConfig) -> None:
    """Warn of links from the docs to anchors that a fast page lacks. MkDocs checks only the pages that it rendered."""
    for page in docs:
        for file, links in (page.links_to_anchors or {}).items():
            is_fast = isinstance(file, FastFile) and not file.is_documentation_page()
            if not is_fast or file.src_uri not in content.pages:
                continue
            anchors = {"top", *content.body(content.pages[file.src_uri]).sections}
            for anchor, link in links.items():
                if anchor not in anchors:
                    message = f"Doc file '{page.file.src_uri}' links to '{link}', but that page has no such anchor."
                    log.log(config.validation.links.anchors, message)
