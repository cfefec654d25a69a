"""The `path:` of a drafted source. It is a glob where that is safe, so that the next like file is read too."""

import glob
import re
from collections.abc import Iterator, Sequence
from pathlib import PurePosixPath

from proofsite.config.project import Project
from proofsite.files.data_file import DataFile, matching
from proofsite.model.grouping import grouped

_NUMBER = re.compile(r"\d+(?:[-_.]\d+)*")


def patterns_for(project: Project, files: Sequence[DataFile], is_native: bool) -> list[str]:
    """Return for each file the widest pattern that takes no file but these."""
    own = {file.path for file in files}
    paths = [PurePosixPath(project.name_of(file.path)) for file in files]
    is_safe: dict[str, bool] = {}
    patterns = []
    for alike in grouped(paths, lambda path: (path.parent, path.suffix)).values():
        for path in alike:
            chosen = str(path)
            for pattern in _globs(path, is_native, has_siblings=len(alike) > 1):
                if pattern not in is_safe:
                    is_safe[pattern] = own.issuperset(file.path for file in matching(project.root, pattern))
                if is_safe[pattern]:
                    chosen = pattern
                    break
            patterns.append(chosen)
    return list(dict.fromkeys(patterns))


def without_numbers(stem: str) -> str:
    """Return what the files of a series have in common: `shard*` for `shard1` and `shard2`."""
    return _NUMBER.sub("*", glob.escape(stem))


def _globs(path: PurePosixPath, is_native: bool, has_siblings: bool) -> Iterator[str]:
    """Yield the globs that might stand for a file, the widest first."""
    folder = PurePosixPath(glob.escape(str(path.parent)))
    ending = glob.escape(path.suffix)
    stems = []
    # Another table in the folder seldom fits a mapping, so only a native format takes the whole ending.
    if is_native:
        stems.append("*")
    if _NUMBER.search(path.stem):
        stems.append(without_numbers(path.stem))
    # The project's own folder gains files of every sort, starting with the YAML that `init` writes.
    may_take_all = bool(ending) and (bool(folder.parts) or (has_siblings and ending != ".yml"))
    for stem in stems:
        if stem != "*" or may_take_all:
            yield str(folder / f"{stem}{ending}")
