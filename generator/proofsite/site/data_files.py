"""Keeping data and config files off the site. MkDocs copies all that lies in the docs folder, hidden fields and all."""

import os
from collections.abc import Iterator
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files

from proofsite.config.project import Project
from proofsite.files.text import dangling_link, is_dangling
from proofsite.formats.discovery import data_files, files_of
from proofsite.formats.markdown.source_pages import SourcePages
from proofsite.model import addresses
from proofsite.model.grouping import grouped
from proofsite.model.problems import InputError
from proofsite.model.report import Report
from proofsite.site.fast_files import FastFile

_Identity = tuple[int, int] | str


class DataFiles:
    """The data and config files of a project, and the copies that other plugins make of them."""

    def __init__(self, project: Project, report: Report, config: MkDocsConfig, source_pages: SourcePages) -> None:
        self._docs_dir = project.docs_dir
        self._source_pages = source_pages
        data = dict(_data_with_pages(project, report))
        config_files = (project.root / project.config_file, project.mkdocs_file, config.config_file_path)
        settings = [Path(path) for path in config_files if path]
        self._pages = {_identity(path): page for path, page in data.items()}
        self._settings = {_identity(path) for path in settings}
        self._by_size = grouped([*data, *settings], _size)
        # For each data file that was taken out, the page that a link to it leads to.
        self._targets: dict[str, str] = {}

    def withhold(self, files: Files) -> None:
        """Take them out of MkDocs' files. A source that is a page stays, if its hidden fields can be taken out."""
        for file in list(files):
            origin = self.origin_of(file)
            if not origin or (file.is_documentation_page() and self._source_pages.can_show(origin)):
                continue
            identity = _identity(origin)
            if identity in self._pages or identity in self._settings:
                files.remove(file)
            if identity in self._pages:
                self._targets[file.src_uri] = self._pages[identity]

    def add_link_targets(self, files: Files, config: MkDocsConfig) -> None:
        """Make a link to a data file that was taken out lead to the report on it."""
        for path, page in self._targets.items():
            if path not in files.src_uris:
                link_target = FastFile(path, config)
                link_target.dest_uri = addresses.file_of(page, config.use_directory_urls)
                files.append(link_target)

    def origin_of(self, file: File) -> str | None:
        """Return the path of a file or, if a plugin has copied it from one of ours, the path of that one.

        Some build from a copy of the whole docs folder. A copy that a team keeps in that folder is the team's choice.
        """
        path = file.abs_src_path
        if isinstance(file, FastFile) or (path and Path(path).is_relative_to(self._docs_dir)):
            return path
        if not path and not file.generated_by:
            return None
        size = _size(path) if path else len(file.content_bytes)
        if not size or (path and _identity(path) in self._pages):
            return path
        for original in self._by_size.get(size, []):
            if original.read_bytes() == file.content_bytes:
                return str(original)
        return path


def refuse_dangling_links(files: Files, project: Project) -> None:
    """Refuse each link among MkDocs' files that leads to nothing, at which it would end in a traceback."""
    paths = [file.abs_src_path for file in files if file.abs_src_path and file.inclusion.is_in_serve()]
    problems = [dangling_link(project.name_of(Path(path))) for path in paths if is_dangling(path)]
    if problems:
        raise InputError(*problems)


def _data_with_pages(project: Project, report: Report) -> Iterator[tuple[Path, str]]:
    """Yield each file that a source reads, with the source's page. Discovered files get the overview."""
    if not project.config.sources:
        for file in data_files(project):
            yield file.path, addresses.OVERVIEW
    for name, options in project.config.sources.items():
        for file in files_of(project, options):
            yield file.path, report.by_name[name].page


def _identity(path: Path | str) -> _Identity:
    """Return what is the same for a file under all its names: through links, and in any letter case."""
    try:
        status = os.stat(path)
    except OSError:
        return os.path.realpath(path)
    if not status.st_ino:  # Some network drives have no inode numbers.
        return os.path.realpath(path)
    return status.st_dev, status.st_ino


def _size(path: Path | str) -> int:
    """Return the bytes in a file, or 0 if it cannot be read."""
    try:
        return os.path.getsize(path)
    except OSError:
        return 0
