"""Which files a project has: those that git tracks or would track, or with no git those in its folder."""

import os
import posixpath
from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path

from proofsite.files.git import Git
from proofsite.model.grouping import grouped
from proofsite.model.lapses import How

# Folders that hold copies of files, or other people's.
_NOT_OWN = ("node_modules", "site-packages", "__pycache__")
_LINK, _SUBMODULE = "120000", "160000"
_HOW: dict[str, How] = {"A": "was added", "D": "was deleted"}


def changed_since(git: Git, commit: str) -> dict[str, How] | None:
    """Return the paths that differ from a commit in more than line ends or mode, or None if git cannot tell."""
    options = ["diff", "-z", "--no-renames", "--no-ext-diff", "--no-textconv", "--ignore-submodules=untracked"]
    done = git.run(*options, "--name-status", commit, "--")
    if done.returncode:
        return None
    words = _fields(done.stdout)
    letters = dict(zip(words[1::2], words[::2], strict=True))
    if "M" in letters.values():
        counts = _fields(git.run(*options, "--numstat", "--ignore-cr-at-eol", commit, "--").stdout)
        edited = {line.split("\t", 2)[2] for line in counts if not line.startswith("0\t0\t")}
        unedited = [
            path for path in letters if letters[path] == "M" and path not in edited and (git.folder / path).is_file()
        ]
        letters = {path: letters[path] for path in letters.keys() - unedited}
    letters |= dict.fromkeys(_untracked(git), "A")
    return {path: _HOW.get(letters[path], "changed") for path in sorted(letters)}


def _untracked(git: Git) -> list[str]:
    # Told of them, git does not even enter those folders.
    excluded = [f"--exclude={name}/" for name in _NOT_OWN]
    paths = _fields(git.run("ls-files", "-z", "--others", "--exclude-standard", *excluded).stdout)
    return [path for path in paths if set(_NOT_OWN).isdisjoint(path.split("/"))]


def _fields(output: bytes) -> list[str]:
    return os.fsdecode(output).split("\0")[:-1]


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
        # A repository around the project may ignore all of it.
        return sorted(self._modes or self._walk())

    @cached_property
    def links(self) -> list[str]:
        """Those of the paths that git tracks as symbolic links."""
        return [path for path, mode in self._modes.items() if mode == _LINK]

    @cached_property
    def repositories(self) -> set[str]:
        """Those of the paths that are submodules, or other repositories inside this one."""
        return {path for path, mode in self._modes.items() if mode == _SUBMODULE or path.endswith("/")}

    @cached_property
    def _modes(self) -> dict[str, str]:
        """The mode of each file, which is empty if git does not track it."""
        git = Git(self._root)
        modes = dict.fromkeys(_untracked(git), "")
        for line in _fields(git.run("ls-files", "-z", "--stage").stdout):
            modes[line.partition("\t")[2]] = line[: len(_LINK)]
        return modes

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
