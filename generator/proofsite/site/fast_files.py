"""How pages on the fast route stand among MkDocs' files."""

import logging
from collections.abc import Container, Iterable
from functools import cached_property
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files, InclusionLevel
from mkdocs.structure.pages import Page

from proofsite.config.project import Project
from proofsite.docs_sync.documents import is_generated_file
from proofsite.docs_sync.sync import in_the_way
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
        self.src_uri, self.dest_dir, self.use_directory_urls = page, config.site_dir, config.use_directory_urls

    @cached_property
    def dest_uri(self) -> str:  # type: ignore[override]
        return addresses.file_of(self.src_uri, self.use_directory_urls)

    def is_documentation_page(self) -> bool:
        return False

    def is_media_file(self) -> bool:
        return False

    def copy_file(self, dirty: bool = False) -> None:
        """`Content.write` writes it."""


def replace_generated(files: Files, pages: Container[str], project: Project) -> None:
    """Take out the committed pages, which may be stale. The site is rendered from the data."""
    problems = []
    for file in list(files):
        if file.src_uri.startswith(f"{addresses.FOLDER}/") and file.src_uri.endswith(".md") and file.abs_src_path:
            if is_generated_file(file.abs_src_path):
                files.remove(file)
            elif file.src_uri in pages:
                problems.append(in_the_way(project.name_of(Path(file.abs_src_path))))
    if problems:
        raise InputError(*problems)


def check_anchors(docs: Iterable[Page], content: Content, config: MkDocsConfig) -> None:
    """MkDocs checks anchors only in pages that it rendered itself."""
    for page in docs:
        for file, links in (page.links_to_anchors or {}).items():
            if isinstance(file, FastFile) and file.src_uri in content.pages:
                anchors = {"top", *content.body(content.pages[file.src_uri]).sections}
                for link in (link for anchor, link in links.items() if anchor not in anchors):
                    message = f"Doc file '{page.file.src_uri}' links to '{link}', but that page has no such anchor."
                    log.log(config.validation.links.anchors, message)
