"""Matching globs against a list of paths. Nothing is read from the disk, so no glob can reach outside the list."""

import posixpath
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from functools import cached_property
from glob import escape

from proofsite.model.grouping import grouped
from proofsite.model.sorted_words import SortedWords

_WILDCARD = re.compile(r"[*?\[\]]")


@dataclass
class _Step:
    """The files and folders that the first parts of a glob lead to."""

    places: set[str]
    # The names in every folder.
    names: dict[str, set[str]]
    # The steps that globs have taken from here, by their next part.
    following: dict[str, "_Step"] = field(default_factory=dict)

    def inside(self, pattern: str) -> set[str]:
        """Return what a pattern matches directly in these folders. A name such as `[id]` also matches itself."""
        matches = [pattern]
        if escape(pattern) != pattern:
            start, *_, end = _WILDCARD.split(pattern)
            matches += [name for name in self._sorted_names.with_either(start, end) if fnmatchcase(name, pattern)]
        return {path for name in matches for path in self._paths_by_name.get(name, ())}

    @cached_property
    def _paths_by_name(self) -> dict[str, list[str]]:
        paths = [posixpath.join(folder, name) for folder in self.places for name in self.names.get(folder, ())]
        return grouped(paths, posixpath.basename)

    @cached_property
    def _sorted_names(self) -> SortedWords:
        return SortedWords(self._paths_by_name)


class PathIndex:
    """Some paths, by the folder that each is in. Globs that start alike share the work for that start."""

    def __init__(self, paths: Iterable[str]) -> None:
        self._files = set(paths)
        # The names in each folder. The top is the empty path.
        self._names: dict[str, set[str]] = {}
        for path in self._files:
            while path:
                path, _, name = path.rpartition("/")
                was_known = path in self._names
                self._names.setdefault(path, set()).add(name)
                if was_known:
                    break
        self._top = _Step({""}, self._names)

    def matching(self, glob: str) -> list[str]:
        """Return the paths that a glob matches, in order. A folder that it matches stands for all that is in it."""
        step = self._top
        for part in glob.split("/"):
            if part != ".":
                step = self._step_from(step, part)
        return sorted(self._step_from(step, "**").places & self._files)

    def has(self, path: str) -> bool:
        """Tell whether a path is one of these, or a folder above one."""
        return path in self._files or path in self._names

    def _step_from(self, step: _Step, part: str) -> _Step:
        if part not in step.following:
            places = self._at_or_below(step.places) if part == "**" else step.inside(part)
            step.following[part] = _Step(places, self._names)
        return step.following[part]

    def _at_or_below(self, places: set[str]) -> set[str]:
        found = set(places)
        waiting = list(places)
        while waiting:
            folder = waiting.pop()
            paths = [posixpath.join(folder, name) for name in self._names.get(folder, ())]
            waiting += [path for path in paths if path in self._names and path not in found]
            found.update(paths)
        return found
