"""Noticing that the inputs of a build have changed. This builds nothing, and knows of no server.

Inputs are looked up by name each time, so it makes no difference whether a folder is new, gone or made again.
"""

import glob
import os
import stat
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from datetime import date
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

from proofsite.config.project import DATA_FOLDER, SETTINGS_FILES, Project
from proofsite.files import receipts, record_files
from proofsite.files.environment_paths import as_glob
from proofsite.files.git import Git
from proofsite.files.working_tree import WorkingTree
from proofsite.model import addresses
from proofsite.site.opened_files import OpenedFiles

# How each of some things stands, by its path or another name. Two states are only ever compared.
State = dict[str, object]

# A look waits this many times as long as it took, so that a large tree costs a small share of a core.
_REST = 20
# In nanoseconds. A file's time comes from a coarser clock than ours.
_CLOCK_SLACK = 20_000_000


class _Version(NamedTuple):
    """What differs whenever a file is written, replaced, or made unreadable."""

    modified: int
    changed: int
    size: int
    inode: int


class _Look:
    """One way to look at the inputs, and what it saw when the build began."""

    def __init__(self, look: Callable[[], State]) -> None:
        self._look = look
        self._next_time = 0.0
        self.seen = self._timed()

    def differs(self) -> bool:
        """Look again if it is time to, and tell whether anything differs."""
        return time.monotonic() >= self._next_time and self._timed() != self.seen

    def accept(self, paths: set[str]) -> None:
        """Take some files as they are now for what was seen."""
        now = self._look()
        self.seen = {path: state for path, state in self.seen.items() if path not in paths}
        self.seen |= {path: state for path, state in now.items() if path in paths}

    def _timed(self) -> State:
        started = time.monotonic()
        state = self._look()
        ended = time.monotonic()
        self._next_time = ended + _REST * (ended - started)
        return state


class Watcher:
    """Tells whether a build is out of date. Each build calls `begin`, `follow` once it has its project, and `end`."""

    def __init__(self, output_folder: str) -> None:
        self._output_folder = output_folder
        self._project: Project | None = None
        self._read: set[str] = set()
        self._looks: list[_Look] = []
        self._is_stale = True

    def begin(self) -> None:
        """Note how the inputs stand before any is read, so that a change during the build is not missed."""
        self._started = time.time_ns() - _CLOCK_SLACK
        self._before = _states(self._read)
        self._project_looks: list[_Look] = []
        if self._project:
            self._look_at(self._project)
        self._opened = OpenedFiles(self._output_folder)

    def follow(self, project: Project) -> None:
        """Go by a project's config from now on. Until a broken config is mended, the last good one counts."""
        if project != self._project:
            self._project = project
            self._look_at(project)

    def end(self, is_whole: bool) -> None:
        """Add the files that the build read. One that failed may not have come to all of them."""
        self._opened.close()
        read, written = self._opened.read, self._opened.written
        if not is_whole:
            read |= self._read
        self._read = read - written
        files = _Look(partial(_states, self._read))
        self._is_stale = any(self._changed_in_build(path, state) for path, state in files.seen.items())
        self._looks = [files, *self._project_looks]
        # A plugin may write among the inputs on every build, which must not lead to another.
        if any(map(self._is_in_project, written)):
            for look in self._project_looks:
                look.accept(written)

    def has_changed(self) -> bool:
        """Tell whether any input has changed since the last build began. It is cheap to ask often."""
        self._is_stale = self._is_stale or any(look.differs() for look in self._looks)
        return self._is_stale

    def _look_at(self, project: Project) -> None:
        self._project_looks = [_Look(partial(_named_files, project)), _Look(partial(_surroundings, project))]

    def _is_in_project(self, path: str) -> bool:
        return self._project is not None and path.startswith((str(self._project.root), str(self._project.docs_dir)))

    def _changed_in_build(self, path: str, state: object) -> bool:
        if path in self._before:
            return state != self._before[path]
        # Nothing told that it would be read, so only its own time can say.
        return isinstance(state, _Version) and max(state.modified, state.changed) >= self._started


def _states(paths: Iterable[str]) -> State:
    return {path: _state_of(path) for path in paths}


def _state_of(path: str) -> object:
    """Return the version of a file, or a word for why it has none."""
    try:
        status = os.stat(path)
    except (OSError, ValueError):
        return "dangling" if os.path.islink(path) else "absent"
    if not stat.S_ISREG(status.st_mode):
        return "no file"
    if status.st_ino and (status.st_dev, status.st_ino) in _own_output():
        return "our log"
    return _Version(status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino)


@cache
def _own_output() -> set[tuple[int, int]]:
    """Return the device and inode of where this process prints to. Each build adds to that."""
    files = set()
    for descriptor in (1, 2):
        with suppress(OSError):
            status = os.fstat(descriptor)
            files.add((status.st_dev, status.st_ino))
    return files


def _named_files(project: Project) -> State:
    """Return the state of the config, and of each file that the config or a convention makes an input."""
    root, config = project.root, project.config
    folders = [project.docs_dir, root / DATA_FOLDER, root / record_files.FOLDER, root / receipts.FOLDER]
    if config.templates:
        folders.append(root / config.templates)
    # With mkdocs.yml, `docs` becomes the docs folder as soon as it is there.
    paths = [str(root / name) for name in (project.config_file, *SETTINGS_FILES, "README.md", "docs")]
    for folder in folders:
        paths += [str(folder), *_files_in(folder)]
    patterns = [pattern for options in config.sources.values() for pattern in options.all_paths]
    for pattern in (*patterns, *config.sync):
        names = [pattern, *glob.glob(as_glob(pattern), root_dir=root, recursive=True)]
        paths += [os.path.normpath(root / name) for name in names]
    return _states(paths)


def _files_in(top: Path) -> Iterator[str]:
    """Yield the files in a folder, at any depth and through links. Those with a leading dot are an editor's."""
    entered = set()
    for folder, subfolders, names in os.walk(top, followlinks=True):
        real_folder = os.path.realpath(folder)
        if real_folder in entered:
            subfolders.clear()
            continue
        entered.add(real_folder)
        subfolders[:] = sorted(name for name in subfolders if name not in (".git", "__pycache__"))
        yield from (os.path.join(folder, name) for name in names if not name.startswith("."))


def _surroundings(project: Project) -> State:
    """Return what else proof is held against: the day, git's view, and which files the repository has.

    What those files hold counts only if the build read them, so a log that grows leads to no build.
    """
    outputs = [f"{project.name_of(folder)}/" for folder in (project.site_dir, project.docs_dir / addresses.FOLDER)]
    try:
        paths = WorkingTree(project.root, project.site_dir, outputs).paths
        status = Git(project.root).ask("status", "--porcelain=v2", "--branch", "--no-ahead-behind", "-uno")
    except OSError as error:
        return {"error": error.errno}
    files: State = dict.fromkeys(os.path.join(project.root, path) for path in paths)
    return files | {"day": date.today(), "git": status}
