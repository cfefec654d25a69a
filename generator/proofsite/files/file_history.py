"""What git knows of the past of some files. A question takes few calls, however many files it is about."""

import io
import os
import posixpath
import re
from collections.abc import Collection, Iterable
from datetime import date
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from proofsite.files.contents import content_hash
from proofsite.files.git import Git

_TREES = ("*.json", "*.jsonl", "*.ndjson", "*.yml", "*.yaml")
# git holds each entry of each changed tree against every pathspec.
_MOST_PATHSPECS = 50


class Revision(NamedTuple):
    """A file or folder in a commit that may have changed it, against one parent of that commit."""

    # From the top of the repository.
    path: str
    # Empty for the working tree.
    commit: str
    # Empty for the first commit that git has.
    parent: str
    day: date
    is_merge: bool = False


class FileHistory:
    """The history of the files in a project's repository. Outside one there is none."""

    def __init__(self, root: Path, today: date) -> None:
        self.root = root
        self._today = today

    def revisions(self, paths: Iterable[str]) -> dict[str, list[Revision]]:
        """Return the revisions of each file or folder that git ever had, newest first."""
        names = {self._from_top(path): path for path in paths}
        inside = {name for name in names if not name.startswith("..")}
        head = self._git.head()
        if not head or not inside:
            return {}
        uncommitted = self._git.run("diff", "-z", "--name-only", "--no-renames", "HEAD", "--").stdout
        found: dict[str, dict[Revision, None]] = {}
        for path in _among(os.fsdecode(uncommitted).split("\0"), inside):
            found[path] = {Revision(path, "", head, self._today): None}
        for header, *files in self._log(inside):
            day, commit, *parents = header.split()
            for path in _among(files, inside):
                own = found.setdefault(path, {})
                for parent in parents or [""]:
                    own[Revision(path, commit, parent, date.fromisoformat(day), len(parents) > 1)] = None
        return {names[path]: list(own) for path, own in found.items()}

    def real_changes(self, revisions: Collection[Revision]) -> set[Revision]:
        """Return the revisions whose file held something else in the parent. Line ends and modes don't count."""
        with_parent = [revision for revision in revisions if revision.parent]
        names = [(revision.parent, revision.path) for revision in with_parent]
        names += [(revision.commit, revision.path) for revision in with_parent if revision.commit]
        hashes = {name: content_hash(io.BytesIO(content)) for name, content in self._contents(names).items()}
        changes = set()
        for revision in with_parent:
            after = hashes.get((revision.commit, revision.path)) if revision.commit else self._hash_now(revision.path)
            if hashes.get((revision.parent, revision.path)) != after:
                changes.add(revision)
        return changes

    def versions(self, commits: Collection[str], files: Iterable[str], words: Iterable[str]) -> dict[str, list[bytes]]:
        """Return what some data files held in each of some commits.

        Where one is not there, it may have been moved, split or converted. So any JSON or YAML with one of some words
        stands in for it.
        """
        names = [(commit, self._from_top(file)) for file in files for commit in commits]
        contents = self._contents(names)
        patterns = os.fsencode("".join(f"{word}\n" for word in words))
        others = []
        for commit in {commit for commit, name in names if (commit, name) not in contents}:
            done = self._git.run("grep", "-z", "-l", "-F", "-f", "-", commit, "--", *_TREES, stdin=patterns)
            others += [(commit, match.partition(":")[2]) for match in os.fsdecode(done.stdout).split("\0") if match]
        found: dict[str, list[bytes]] = {}
        for (commit, _), content in (contents | self._contents(others)).items():
            found.setdefault(commit, []).append(content)
        return found

    @cached_property
    def _prefix(self) -> str:
        return Git(self.root).prefix()

    @cached_property
    def _git(self) -> Git:
        return Git(self.root.resolve() / ("../" * self._prefix.count("/")))

    def _from_top(self, path: str) -> str:
        return posixpath.normpath(self._prefix + path)

    def _log(self, paths: set[str]) -> list[list[str]]:
        """Return the commits that may have touched some paths: for each, its day, name and parents, then its files."""
        # Without --full-history, `%P` and the merges that brought a change are simplified away.
        options = [
            "--format=%x01%cs %H %P",
            "--full-history",
            "-m",
            "--name-only",
            "--no-renames",
            "--topo-order",
            "-z",
        ]
        listing = "\n".join(["HEAD", "--", *_pathspecs(paths), ""]).encode()
        done = self._git.run("--literal-pathspecs", "log", "--stdin", "--no-follow", *options, stdin=listing)
        return [re.split("[\0\n]+", text) for text in os.fsdecode(done.stdout).split("\x01")[1:]]

    def _contents(self, names: list[tuple[str, str]]) -> dict[tuple[str, str], bytes]:
        """Return what each path held in a commit, where it was there. Versions that are the same share their bytes."""
        distinct = [name for name in dict.fromkeys(names) if "\n" not in name[1] and not name[1].startswith("..")]
        if not distinct:
            return {}
        listing = os.fsencode("".join(f"{commit}:{path}\n" for commit, path in distinct))
        answers = self._git.run("cat-file", "--batch-check=%(objectname)", stdin=listing).stdout.split(b"\n")
        objects = {name: answer for name, answer in zip(distinct, answers, strict=False) if answer.isalnum()}
        wanted = list(dict.fromkeys(objects.values()))
        stream = io.BytesIO(self._git.run("cat-file", "--batch=%(objectsize)", stdin=b"\n".join([*wanted, b""])).stdout)
        contents = {}
        for name in wanted:
            size = stream.readline().strip()
            # A partial clone may lack an object.
            contents[name] = stream.read(int(size) + 1)[:-1] if size.isdigit() else b""
        return {name: contents[found] for name, found in objects.items()}

    def _hash_now(self, path: str) -> str:
        file = self._git.folder / path
        if file.is_symlink() or not file.is_file():
            return ""
        with file.open("rb") as stream:
            return content_hash(stream)


def _pathspecs(paths: set[str]) -> list[str]:
    """Return some paths or, if they are many, the deepest folders above them that are few enough."""
    depth = max(path.count("/") for path in paths)
    while len(paths) > _MOST_PATHSPECS:
        paths = {"/".join(path.split("/")[:depth]) or "." for path in paths}
        depth -= 1
    return sorted(paths)


def _among(files: Iterable[str], paths: set[str]) -> set[str]:
    """Return those of some paths that are one of some files, or a folder above one."""
    touched = set()
    for path in filter(None, files):
        while path not in touched:
            touched.add(path)
            path = path.rpartition("/")[0] or "."
    return touched & paths
