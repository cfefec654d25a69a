"""The pages about releases. Like a release's own report, they stand outside the theme."""

from collections.abc import Sequence

from proofsite.config.project import Project
from proofsite.model.branch_files import Release
from proofsite.pages.repository import repository_of
from proofsite.pages.templates import Templates
from proofsite.pages.widgets import SYMBOLS


def release_list(project: Project, releases: Sequence[Release]) -> str:
    """Return the page that lists releases, each with its commit and counts."""
    context: dict[str, object] = {"title": project.title, "releases": releases, "repository": repository_of(project)}
    return Templates(project).render("releases/list.html", context | {"symbols": SYMBOLS})


def download_page(project: Project, release: Release, size: int) -> str:
    """Return the page that stands for a release's report where that is too large for a host, and so is compressed."""
    context = {"title": project.title, "release": release, "megabytes": round(size / 1e6)}
    return Templates(project).render("releases/download.html", context)
