"""Links to files in the project's repository, on GitHub or GitLab."""

import posixpath
from dataclasses import dataclass
from urllib.parse import quote, urlsplit

# Both hosts show these rendered, and a rendered file has no line numbers.
_RENDERED = (".md", ".markdown", ".rst", ".adoc", ".csv", ".tsv", ".ipynb")


@dataclass(frozen=True)
class Repository:
    url: str
    # Where the project lies inside the repository.
    prefix: str = ""

    @property
    def _routes(self) -> str:
        root = self.url.rstrip("/").removesuffix(".git")
        return f"{root}/-" if "gitlab" in urlsplit(root).netloc else root

    def file(self, path: str, line: int | None = None) -> str | None:
        """At HEAD, not at the commit: otherwise every page would change with every publish."""
        inside = posixpath.normpath(self.prefix + path)
        if inside.startswith(("/", "../")):
            return None
        fragment = f"{'?plain=1' * inside.lower().endswith(_RENDERED)}#L{line}" if line else ""
        return f"{self._routes}/blob/HEAD/{quote(inside)}{fragment}"

    def commit(self, commit: str) -> str:
        return f"{self._routes}/commit/{quote(commit)}"
