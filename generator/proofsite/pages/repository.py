"""Links to files in the project's repository, on GitHub or GitLab."""

import posixpath
from dataclasses import dataclass
from urllib.parse import quote, urlsplit

from proofsite.config.project import Project
from proofsite.files.git import Git

# Both hosts show these rendered, and a rendered file has no line numbers.
_RENDERED = (".md", ".markdown", ".rst", ".adoc", ".csv", ".tsv", ".ipynb")


@dataclass(frozen=True)
class Repository:
    """A repository's web pages."""

    url: str
    # Where the project lies inside the repository.
    prefix: str = ""
    # The site links to files at HEAD. At the commit, every page would change with every publish.
    revision: str = "HEAD"

    def file(self, path: str, line: int | None = None) -> str | None:
        """Return the address of a file."""
        inside = posixpath.normpath(self.prefix + path)
        if inside.startswith(("/", "../")):
            return None
        url = f"{self._routes}/blob/{quote(self.revision)}/{quote(inside)}"
        if not line:
            return url
        if inside.lower().endswith(_RENDERED):
            url += "?plain=1"
        return f"{url}#L{line}"

    def commit(self, commit: str) -> str:
        """Return the address of a commit."""
        return f"{self._routes}/commit/{quote(commit)}"

    def commits(self, since: str, commit: str) -> str:
        """Return the address of the commits after one, up to another."""
        return f"{self._routes}/compare/{quote(since)}...{quote(commit)}"

    @property
    def _routes(self) -> str:
        root = self.url.rstrip("/").removesuffix(".git")
        if "gitlab" in urlsplit(root).netloc:
            return f"{root}/-"
        return root


def repository_of(project: Project, mkdocs_repo_url: str = "") -> Repository | None:
    """Return a project's repository, if its config or MkDocs' has the address."""
    url = project.config.repo_url or mkdocs_repo_url or project.repo_url
    if not url:
        return None
    return Repository(url, Git(project.root).prefix())
