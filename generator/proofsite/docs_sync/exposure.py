"""Hidden fields in the docs folder. A build with no plugin copies every file there to the site as it is."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from proofsite.config.mkdocs_settings import read_mkdocs_settings
from proofsite.config.project import Project
from proofsite.formats.discovery import data_files, files_of
from proofsite.formats.markdown.source_pages import SourcePages
from proofsite.model.problems import InputError, Place, Problem

# What MkDocs leaves out, whatever `exclude_docs` says.
_ALWAYS_EXCLUDED = [".*", "/templates/"]


def refuse_exposed_data(project: Project) -> None:
    """Refuse each file with hidden fields that a plain build of the project's mkdocs.yml would publish."""
    if project.mkdocs_file is None or not project.hidden_fields:
        return
    settings = read_mkdocs_settings(project.mkdocs_file)
    if "proofsite" in settings.plugins:
        return
    from pathspec import GitIgnoreSpec

    excluded = GitIgnoreSpec.from_lines([*_ALWAYS_EXCLUDED, *settings.values.get("exclude_docs", "").splitlines()])
    secret = set(map(os.path.realpath, _with_hidden_fields(project)))
    problem = (
        f"its source hides fields, and {project.mkdocs_file.name} has no proofsite plugin to keep them off the site"
    )
    remedy = "add proofsite to `plugins`, list the file under `exclude_docs`, or move it out of the docs folder"
    problems = []
    for path in _files_in(project.docs_dir):
        if os.path.realpath(path) in secret and not excluded.match_file(path.relative_to(project.docs_dir)):
            problems.append(Problem(Place(project.name_of(path)), problem, remedy))
    if problems:
        raise InputError(*problems)


def _with_hidden_fields(project: Project) -> Iterator[Path]:
    """Yield the files of each source that hides fields, but for pages that are known to have none of those."""
    files = [] if project.config.sources else data_files(project)
    for options in project.config.sources.values():
        if project.config.hide_fields or options.hide_fields:
            files += files_of(project, options)
    pages = SourcePages(project)
    for file in files:
        if not pages.can_show(file.path) or _words(pages.shown(file.path, file.text)) != _words(file.text):
            yield file.path


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", text)


def _files_in(folder: Path) -> Iterator[Path]:
    """Yield the files below a folder. Links are followed, as MkDocs follows them."""
    for parent, _, names in os.walk(folder, followlinks=True):
        yield from (Path(parent, name) for name in sorted(names))
