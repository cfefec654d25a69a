"""The files of a project's repository as they are now: which there are, what each holds, and what has changed."""

import os
import posixpath
import stat
from collections.abc import Collection, Iterable
from functools import cache, cached_property
from pathlib import Path

from proofsite.files.contents import content_hash
from proofsite.files.git import Git
from proofsite.files.globs import PathIndex
from proofsite.files.repository_files import RepositoryFiles, changed_since
from proofsite.model.claims import HASH_LENGTH, hash_of_pairs
from proofsite.model.digests import digest
from proofsite.model.lapses import How
from proofsite.model.problems import refusal

# The hash of a file that is not there.
GONE = ""

Changes = dict[str, How]


class WorkingTree:
    """The files that git tracks or would track, or with no git those in the project's folder. Each is read once.

    Paths are from the project's folder, so one elsewhere in the repository starts with `../`.
    """

    def __init__(self, root: Path, site_dir: Path, outputs: Collection[str]) -> None:
        """Take a project's folder. `outputs` are what runs and proofsite write there, with a slash after a folder."""
        self.root = root
        self._site_dir = site_dir
        self._output_files = set(outputs)
        self._output_folders = tuple(output for output in outputs if output.endswith("/"))
        self._git = Git(root)
        self.hash = cache(self._hash_now)
        self.differences_from = cache(self._differences_from)
        self._is_inside = cache(self._lies_inside)

    @cached_property
    def paths(self) -> list[str]:
        """Every file, and maybe some that git tracks and that are deleted."""
        return self._from_root(self._with_nested(self._top, self._listing))

    def index_of(self, paths: Iterable[str]) -> PathIndex:
        """Return an index of some paths, for `matching`."""
        return PathIndex(map(self._from_top, paths))

    def matching(self, glob: str, index: PathIndex | None = None) -> list[str]:
        """Return the files that a glob matches, or those of another index."""
        found = (index or self._index).matching(self._from_top(glob.replace("\\", "/")))
        return self._from_root(found)

    def written_at(self, path: str) -> float:
        """Return when a file was last written or moved or, if it is gone, when the folder that had it was."""
        file = f"{self.root}/{path}"
        while not os.path.lexists(file):
            file = os.path.dirname(file)
        statuses = [os.lstat(file)]
        if stat.S_ISLNK(statuses[0].st_mode) and os.path.exists(file):
            statuses.append(os.stat(file))
        return max(max(status.st_mtime, status.st_ctime) for status in statuses)

    def _differences_from(self, commit: str) -> Changes | None:
        """Return the files whose content differs from a commit's, or None if git cannot tell."""
        if not commit or self._is_ignored:
            return None
        entries = changed_since(Git(self._top), commit)
        if entries is None:
            return None
        changes: Changes = {}
        for entry, how in entries.items():
            changes |= dict.fromkeys(self._from_root(self._files_in(self._top, entry)), how)
        return self._links_to(changes) | changes

    def _links_to(self, changes: Changes) -> Changes:
        """Return the links that lead to a changed file, or to a folder with one. git sees no change in them."""
        links: Changes = {}
        changed = PathIndex(changes)
        for link in self._from_root(self._listing.links) if changes else ():
            target = self._target_of(self.root / link)
            if target == "." or changed.has(target):
                links[link] = "changed"
        return links

    @cached_property
    def _listing(self) -> RepositoryFiles:
        return RepositoryFiles(self._top, self._site_dir)

    @cached_property
    def _prefix(self) -> str:
        """Where the project lies in its repository."""
        return "" if self._is_ignored else self._prefix_in_git

    @cached_property
    def _is_ignored(self) -> bool:
        """Whether a repository around the project ignores all of it, so that it stands alone."""
        return bool(self._prefix_in_git) and self._git.ask("check-ignore", "--quiet", ".") is not None

    @cached_property
    def _prefix_in_git(self) -> str:
        return self._git.prefix()

    @cached_property
    def _top(self) -> Path:
        return self.root.resolve().joinpath(*[".."] * self._prefix.count("/")).resolve()

    @cached_property
    def _index(self) -> PathIndex:
        return self.index_of(self.paths)

    def _from_top(self, path: str) -> str:
        return posixpath.normpath(posixpath.join(self._prefix, path))

    def _from_root(self, paths_from_top: Iterable[str]) -> list[str]:
        """Return paths as they are from the project's folder, without the outputs."""
        paths = []
        for path in paths_from_top:
            if path.startswith(self._prefix):
                path = path.removeprefix(self._prefix)
            else:
                path = posixpath.relpath(f"/{path}", f"/{self._prefix}")
            if path not in self._output_files and not path.startswith(self._output_folders):
                paths.append(path)
        return paths

    def _with_nested(self, folder: Path, listing: RepositoryFiles) -> list[str]:
        """Return the files of a listing, with those of each repository inside it."""
        paths = [path for path in listing.paths if path not in listing.repositories]
        for entry in sorted(listing.repositories):
            paths += self._files_in(folder, entry)
        return paths

    def _files_in(self, folder: Path, entry: str) -> list[str]:
        """Return a path that git lists or, if it is a repository of its own, the files in that."""
        inner = folder / entry
        if inner.is_symlink() or not (inner / ".git").exists():
            return [entry]
        return [
            posixpath.join(entry, path) for path in self._with_nested(inner, RepositoryFiles(inner, self._site_dir))
        ]

    def _hash_now(self, path: str) -> str:
        """Return the hash of what a file holds. A link that leaves the repository counts by where it points."""
        file = f"{self.root}/{path}"
        try:
            if not self._is_inside(os.path.dirname(file)):
                return GONE
            mode = os.lstat(file).st_mode
            if stat.S_ISLNK(mode):
                return self._hash_of_link(Path(file))
            if not stat.S_ISREG(mode):
                return GONE
            with open(file, "rb") as stream:
                return content_hash(stream)
        except (FileNotFoundError, NotADirectoryError):
            return GONE
        except OSError as error:
            raise refusal(path, f"it cannot be read ({error.strerror})", "check its permissions") from error

    def _hash_of_link(self, link: Path) -> str:
        if not self._is_inside(os.fspath(link)) or not link.exists():
            return digest(ascii(os.readlink(link)), HASH_LENGTH)
        target = self._target_of(link)
        if not link.is_dir():
            return self.hash(target)
        # Links in there are left out, since they may lead in a circle.
        files = [path for path in self.matching(target) if not os.path.islink(self.root / path)]
        return hash_of_pairs({ascii(path): self.hash(path) for path in files})

    def _target_of(self, link: Path) -> str:
        return os.path.relpath(os.path.realpath(link), self.root.resolve()).replace(os.sep, "/")

    def _lies_inside(self, path: str) -> bool:
        return Path(os.path.realpath(path)).is_relative_to(self._top)
