"""Which files a project has, for telling apart tests whose names end alike."""

import os
import posixpath
from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path

from proofsite.files.git import Git
from proofsite.model.grouping import grouped

# Folders that hold copies of files, or other people's.
_NOT_OWN = ("node_modules", "site-packages", "__pycache__")


class RepositoryFiles:
    """The files in a project's folder. They are listed only once one is asked for."""

    def __init__(self, root: Path, site_dir: Path) -> None:
        self._root = root
        self._site_dir = site_dir

    def named(self, name: str) -> Sequence[str]:
        """Return the path of each file with this name."""
        return self._by_name.get(name, ())

    @cached_property
    def _by_name(self) -> dict[str, list[str]]:
        done = Git(self._root).run("ls-files", "-z", "--cached", "--others", "--exclude-standard")
        paths = set(os.fsdecode(done.stdout).split("\0"))
        if done.returncode:
            paths = set(self._walk())
        return grouped(sorted(paths), posixpath.basename)

    def _walk(self) -> Iterator[str]:
        for folder, subfolders, names in os.walk(self._root):
            subfolders[:] = [name for name in subfolders if self._is_own(Path(folder, name))]
            inside = Path(folder).relative_to(self._root)
            for name in names:
                yield (inside / name).as_posix()

    def _is_own(self, folder: Path) -> bool:
        return not folder.name.startswith(".") and folder.name not in _NOT_OWN and folder != self._site_dir
