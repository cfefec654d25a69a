"""Putting files and folders into git's store.

Thousands of them go into a pack, through `git fast-import`. As loose objects they are slow to write, and would set off
git's own housekeeping in the team's clone.
"""

import os
from collections.abc import Iterator, Mapping
from pathlib import Path

from proofsite.files.git import Git

_FILES_WORTH_A_PACK = 1000
# The files of one pack are in memory together.
_BYTES_IN_A_PACK = 50_000_000
# With `core.ignoreCase`, two paths that differ only by case would be taken for one.
_IMPORT = ("-c", "core.ignoreCase=false", "fast-import", "--quiet", "--done")
# fast-import makes a tree only as part of a commit on some branch. This one is dropped before it is ever written.
_DRAFT = "refs/proofsite/draft"


def store_files(git: Git, folder: Path, sizes: Mapping[str, int]) -> list[str]:
    """Store some files of a folder, which are given with their sizes, and return git's name for the content of each."""
    if len(sizes) < _FILES_WORTH_A_PACK:
        listing = os.fsencode("".join(f"{folder.as_posix()}/{path}\n" for path in sizes))
        return git.must("hash-object", "-w", "--no-filters", "--stdin-paths", stdin=listing).decode().split()
    names = []
    for paths in _packs_of(sizes):
        commands = []
        for path in paths:
            content = (folder / path).read_bytes()
            commands.append(b"blob\nmark :1\ndata %d\n%b\nget-mark :1\n" % (len(content), content))
        names += _import(git, commands)
    return names


def store_tree(git: Git, parent: str | None, old: Mapping[str, str], new: Mapping[str, str]) -> str:
    """Store the tree with some entries, and return its name. Git starts from a parent's, which has the old ones."""
    lines = [f"commit {_DRAFT}", "mark :1", "committer proofsite <> 0 +0000", "data 0"]
    if parent:
        lines.append(f"from {parent}")
    lines += [f"D {_quoted(path)}" for path in old if path not in new]
    for path, entry in new.items():
        if old.get(path) != entry:
            mode, _, name = entry.split()
            lines.append(f"M {mode} {name} {_quoted(path)}")
    lines += ["", "get-mark :1", f"reset {_DRAFT}", ""]
    (draft,) = _import(git, [os.fsencode("\n".join(lines))])
    return git.must("rev-parse", f"{draft}^{{tree}}").decode().strip()


def _packs_of(sizes: Mapping[str, int]) -> Iterator[list[str]]:
    paths: list[str] = []
    total = 0
    for path, size in sizes.items():
        paths.append(path)
        total += size
        if total >= _BYTES_IN_A_PACK:
            yield paths
            paths, total = [], 0
    if paths:
        yield paths


def _import(git: Git, commands: list[bytes]) -> list[str]:
    """Run some commands of fast-import, and return the names that they asked for."""
    return git.must(*_IMPORT, stdin=b"".join([*commands, b"done\n"])).decode().split()


def _quoted(path: str) -> str:
    escaped = path.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n")
    return f'"{escaped}"'
