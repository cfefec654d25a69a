"""The `path:` of a drafted source. It is a glob where that is safe, so that the next like file is read too."""

import glob
import posixpath
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from fnmatch import fnmatchcase
from pathlib import PurePosixPath

from proofsite.config.project import Project
from proofsite.files.data_file import DataFile, matching
from proofsite.model.grouping import grouped

_NUMBER = re.compile(r"\d+(?:[-_.]\d+)*")
# Each glob with `**` walks all its folders in every build. Among more files than this, none gets one for itself alone.
_MOST_WALKS = 20


def patterns_for(project: Project, files: Sequence[DataFile], takes_ending: bool, stem: str = "") -> list[str]:
    """Return for each file the widest pattern that takes no file but these.

    With `takes_ending`, any file of their ending is likely to fit. A `stem` is the pattern that their writer uses.
    """
    own = {file.path for file in files}
    paths = [PurePosixPath(project.name_of(file.path)) for file in files]
    is_safe: dict[str, bool] = {}
    patterns = []
    # By their ending and top folder, since a glob across all of a project's folders would be slow.
    for alike in grouped(paths, lambda path: (path.parent.parts[:1], path.suffix)).values():
        for path, patterns_to_try in _candidates(alike, takes_ending, stem).items():
            chosen = str(path)
            for pattern in patterns_to_try:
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


def _candidates(alike: list[PurePosixPath], takes_ending: bool, stem: str) -> dict[PurePosixPath, list[str]]:
    """Return the globs that might stand for each of some like files, the widest first."""
    folders = {path.parent for path in alike}
    above = posixpath.commonpath(list(folders)) if len(folders) > 1 else ""
    globs = {path: list(_globs(path, above, _stems(path, takes_ending, stem, len(alike) > 1))) for path in alike}
    if len(alike) <= _MOST_WALKS:
        return globs
    uses = Counter(pattern for own in globs.values() for pattern in set(own))
    return {path: [each for each in own if uses[each] > 1 or "/**/" not in each] for path, own in globs.items()}


def _stems(path: PurePosixPath, takes_ending: bool, known: str, has_siblings: bool) -> list[str]:
    """Return the patterns that might stand for a file's name without its ending, the widest first."""
    stems = []
    if known and fnmatchcase(path.stem, known):
        stems.append(known)
    # The next document in a folder is as likely to be prose.
    if takes_ending and path.suffix != ".md":
        stems.append("*")
    if _NUMBER.search(path.stem):
        stems.append(without_numbers(path.stem))
    # The project's own folder gains files of every sort, starting with the YAML that `init` writes.
    may_take_all = bool(path.suffix) and (bool(path.parent.parts) or (has_siblings and path.suffix != ".yml"))
    return [stem for stem in stems if stem != "*" or may_take_all]


def _globs(path: PurePosixPath, above: str, stems: list[str]) -> Iterator[str]:
    """Yield the globs that might stand for a file, the widest first. `above` holds the folders of its like."""
    ending = glob.escape(path.suffix)
    # Hidden folders are in no `**`, and the folders beside the project's are not its own.
    if above and ".." not in path.parts and not any(part[0] == "." for part in path.relative_to(above).parts):
        for stem in [*stems, glob.escape(path.stem)]:
            yield f"{glob.escape(above)}/**/{stem}{ending}"
    for stem in stems if not path.name.startswith(".") else ():
        yield str(PurePosixPath(glob.escape(str(path.parent))) / f"{stem}{ending}")
