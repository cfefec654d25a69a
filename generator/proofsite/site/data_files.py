"""Keeping data and config files off the site. MkDocs copies all that lies in the docs folder, hidden fields and all."""

import os
from collections.abc import Iterator
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import Files

from proofsite.config.project import Project
from proofsite.files.text import dangling_link, is_dangling
from proofsite.formats.discovery import data_files, files_of
from proofsite.formats.markdown.source_pages import SourcePages
from proofsite.model import addresses
from proofsite.model.problems import InputError
from proofsite.model.report import Report
from proofsite.site.fast_files import FastFile

_Identity = tuple[int, int] | str


def withhold_data_files(
    files: Files, project: Project, report: Report, config: MkDocsConfig, source_pages: SourcePages
) -> None:
    """Take the data and config files out of MkDocs' files. A link to a data file then leads to the report on it.

    A source that is a page stays, if its hidden fields can be taken out of it.
    """
    pages = {_identity(path): page for path, page in _data_with_pages(project, report)}
    config_files = (project.root / project.config_file, project.mkdocs_file, config.config_file_path)
    settings = {_identity(path) for path in config_files if path}
    for file in list(files):
        if not file.abs_src_path or (file.is_documentation_page() and source_pages.can_show(file.abs_src_path)):
            continue
        identity = _identity(file.abs_src_path)
        if identity in pages or identity in settings:
            files.remove(file)
        if identity in pages:
            link_target = FastFile(file.src_uri, config)
            link_target.dest_uri = addresses.file_of(pages[identity], config.use_directory_urls)
            files.append(link_target)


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
