"""What git knows of the past of some files. Each question takes the same few calls, however many files it is about."""

import io
import os
import re
from collections.abc import Collection, Iterable
from datetime import date
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from proofsite.files.contents import content_hash
from proofsite.files.git import Git


class Revision(NamedTuple):
    """A file or folder in a commit that may have changed it, against one parent of that commit."""

    path: str
    # Empty for the working tree.
    commit: str
    # Empty for the first commit that git has.
    parent: str
    day: date
    is_merge: bool = False


class FileHistory:
    """The history of the files in a project's folder. Outside a repository there is none."""

    def __init__(self, root: Path, today: date) -> None:
        self.root = root
        self._today = today
        self._git = Git(root)

    def revisions(self, paths: set[str]) -> dict[str, list[Revision]]:
        """Return the revisions of each file or folder that git ever had, newest first."""
        head = self._git.head()
        if not head:
            return {}
        uncommitted = self._git.run("diff", "-z", "--name-only", "--no-renames", "--relative", "HEAD", "--").stdout
        # Paths go in on standard input, since a large plan has more than a command line holds.
        options = ["--format=%x01%cs %H %P", "--name-only", "--no-renames", "--relative", "--topo-order", "-z"]
        listing = "\n".join(["HEAD", "--", *sorted(paths), ""]).encode()
        # Without --full-history, `%P` and the merges that brought a change are simplified away.
        done = self._git.run("--literal-pathspecs", "log", "--stdin", "--full-history", "-m", *options, stdin=listing)
        found: dict[str, dict[Revision, None]] = {}
        for path in _among(os.fsdecode(uncommitted).split("\0"), paths):
            found[path] = {Revision(path, "", head, self._today): None}
        for text in os.fsdecode(done.stdout).split("\x01")[1:]:
            header, *files = re.split("[\0\n]+", text)
            day, commit, *parents = header.split()
            for path in _among(files, paths):
                own = found.setdefault(path, {})
                for parent in parents or [""]:
                    own[Revision(path, commit, parent, date.fromisoformat(day), len(parents) > 1)] = None
        return {path: list(own) for path, own in found.items()}

    def bases_that_differ(self, revisions: Collection[Revision]) -> dict[Revision, str]:
        """Return the parent of each revision in which its file held something else. Line ends don't count."""
        with_parent = [revision for revision in revisions if revision.parent]
        names = [(revision.parent, revision.path) for revision in with_parent]
        names += [(revision.commit, revision.path) for revision in with_parent if revision.commit]
        hashes = {name: content_hash(io.BytesIO(content)) for name, content in self._contents(names).items()}
        bases = {}
        for revision in with_parent:
            after = hashes.get((revision.commit, revision.path)) if revision.commit else self._hash_now(revision.path)
            if hashes.get((revision.parent, revision.path)) != after:
                bases[revision] = revision.parent
        return bases

    def versions(self, commits: Collection[str], files: Iterable[str]) -> dict[str, list[bytes]]:
        """Return what some files held in each of some commits, under their present names or earlier ones."""
        if not commits:
            return {}
        # git follows a file out of the project's folder, and so names it from the top.
        up = "../" * self._git.prefix().count("/")
        names = set(files)
        for file in sorted(names):
            arguments = ["--literal-pathspecs", "log", "--follow", "--format=", "--name-only", "-z", "--", file]
            earlier = re.split("[\0\n]+", os.fsdecode(self._git.run(*arguments).stdout))
            names.update(up + name for name in earlier if name)
        found: dict[str, list[bytes]] = {}
        for (commit, _), content in self._contents([(commit, name) for commit in commits for name in names]).items():
            found.setdefault(commit, []).append(content)
        return found

    def _contents(self, names: list[tuple[str, str]]) -> dict[tuple[str, str], bytes]:
        """Return what each path held in a commit, where it was there. Versions that are the same share their bytes."""
        distinct = [name for name in dict.fromkeys(names) if "\n" not in name[1]]
        listing = os.fsencode("".join(f"{commit}:./{path}\n" for commit, path in distinct))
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
        file = self.root / path
        if file.is_symlink() or not file.is_file():
            return ""
        with file.open("rb") as stream:
            return content_hash(stream)


def _among(files: Iterable[str], paths: set[str]) -> set[str]:
    """Return those of some paths that are one of some files, or a folder above one."""
    touched = set()
    for file in filter(None, files):
        touched.update([file, *map(str, PurePosixPath(file).parents)])
    return touched & paths
