"""Matching globs against a list of paths. Nothing is read from the disk, so no glob can reach outside the list."""

import posixpath
from collections.abc import Iterable
from fnmatch import fnmatchcase
from glob import escape


class PathIndex:
    """Some paths, by the folder that each is in. The cost of a glob is that of the folders which it enters."""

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

    def matching(self, glob: str) -> list[str]:
        """Return the paths that a glob matches, in order. A folder that it matches stands for all that is in it."""
        places = {""}
        for part in glob.split("/"):
            if part == "**":
                places = self._at_or_below(places)
            elif part != ".":
                places = self._inside(places, part)
        return sorted(self._at_or_below(places) & self._files)

    def _inside(self, folders: set[str], pattern: str) -> set[str]:
        """Return what a pattern matches directly in some folders. A name such as `[id]` also matches itself."""
        found: set[str] = set()
        for folder in folders:
            names = self._names.get(folder, set())
            matches = names & {pattern}
            if escape(pattern) != pattern:
                matches.update(name for name in names if fnmatchcase(name, pattern))
            found.update(posixpath.join(folder, name) for name in matches)
        return found

    def _at_or_below(self, places: set[str]) -> set[str]:
        found = set(places)
        waiting = list(places)
        while waiting:
            folder = waiting.pop()
            paths = [posixpath.join(folder, name) for name in self._names.get(folder, ())]
            waiting += [path for path in paths if path in self._names and path not in found]
            found.update(paths)
        return found
