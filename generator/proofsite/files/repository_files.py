"""Which files a project has: those that git tracks or would track, or with no git those in its folder."""

import os
import posixpath
from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path

from proofsite.files.git import Git
from proofsite.model.grouping import grouped

# Folders that hold copies of files, or other people's.
_NOT_OWN = ("node_modules", "site-packages", "__pycache__")


def is_own(path: str) -> bool:
    """Tell whether a file that git does not track may be the team's own, and lies in no cache."""
    return set(_NOT_OWN).isdisjoint(path.split("/"))


class RepositoryFiles:
    """The files in a project's folder. They are listed only once one is asked for."""

    def __init__(self, root: Path, site_dir: Path) -> None:
        self._root = root
        self._site_dir = site_dir

    def named(self, name: str) -> Sequence[str]:
        """Return the path of each file with this name."""
        return self._by_name.get(name, ())

    @cached_property
    def paths(self) -> list[str]:
        """The path of every file, in order."""
        done = Git(self._root).run("ls-files", "-z", "-t", "--cached", "--others", "--exclude-standard")
        paths = set()
        for line in os.fsdecode(done.stdout).split("\0"):
            # Each starts with a letter for its state, which is `?` if git does not track it.
            if line and (line[0] != "?" or is_own(line[2:])):
                paths.add(line[2:])
        # A repository around the project may ignore all of it.
        return sorted(paths or self._walk())

    @cached_property
    def _by_name(self) -> dict[str, list[str]]:
        return grouped(self.paths, posixpath.basename)

    def _walk(self) -> Iterator[str]:
        for folder, subfolders, names in os.walk(self._root):
            subfolders[:] = [name for name in subfolders if self._is_own(Path(folder, name))]
            inside = Path(folder).relative_to(self._root)
            for name in names:
                yield (inside / name).as_posix()

    def _is_own(self, folder: Path) -> bool:
        return not folder.name.startswith(".") and folder.name not in _NOT_OWN and folder != self._site_dir
