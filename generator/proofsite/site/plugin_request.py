"""What a build is asked for, where MkDocs runs the plugin and `proofsite build` may not have said."""

import html
from dataclasses import replace
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig

from proofsite.config.project import DEFAULT_TITLE, Project
from proofsite.history.loading import is_in_git, load_published
from proofsite.model.problems import refusal
from proofsite.pipeline import open_project
from proofsite.site.content import Request


def request_of(config: MkDocsConfig, docs_dir: Path) -> Request:
    """Return the request for the project beside mkdocs.yml, whose docs folder is `docs_dir`."""
    project = open_project(Path(config.config_file_path).parent)
    if project.config.docs_dir and project.docs_dir != docs_dir:
        raise refusal(project.place("docs_dir"), "mkdocs.yml has another `docs_dir`", "make the two agree")
    return Request(replace(project, docs_dir=docs_dir))


def with_previous(request: Request, previous: str | None) -> Request:
    """Return a request with the earlier report that the plugin's option names, unless it has one."""
    if not previous or request.previous:
        return request
    return replace(request, previous=load_published(previous, request.project.root), is_copy=is_in_git(previous))


def follow_title(config: MkDocsConfig, project: Project) -> None:
    """Name the site by the project's `title`, while mkdocs.yml has the name that `init` gave it."""
    if config.site_name == DEFAULT_TITLE:
        config.site_name = html.escape(project.title)
