"""Whether the file or module in a gate is the one that a runner reported, where one name only ends as the other.

`tests/test_api.py` may be `tests.test_api`, `test_api` under another rootdir, or `svc.tests.test_api`. The project's
files settle that where they can.
"""

from collections.abc import Sequence
from typing import NamedTuple

from proofsite.kinds.tests import spelling
from proofsite.kinds.tests.shelves import Way
from proofsite.kinds.tests.spelling import Spelling
from proofsite.model.facts import ProjectFiles

# In these a class's package is the end of its file's path.
_NAMED_BY_PACKAGE = ("java", "kt", "scala", "groovy")


class Match(NamedTuple):
    """A shelf that a gate may mean. Its failures count either way, and its passes only if that is sure."""

    way: Way
    is_sure: bool


class Likeness:
    """Compares gates with what runners reported, in one project."""

    def __init__(self, project: ProjectFiles) -> None:
        self._project = project
        self._namesakes: dict[str, _Namesakes] = {}

    def matches(self, gate: Spelling, ways: Sequence[Way]) -> list[Match]:
        """Return those of some ways that a gate may mean. One of the two names must be an ending of the other."""
        exact = [Match(way, True) for way in ways if way.by == "name"]
        by_place = [way for way in ways if way.by != "name"]
        if not by_place or not gate.module:
            return exact + [Match(way, True) for way in by_place]
        wanted = self._files(gate, gate)
        has_namesake = len(gate.module) > 1 and any(way.spelling.dotted == gate.dotted for way in by_place)
        found, reported = [], set()
        for way in by_place:
            own = self._files(gate, way.spelling)
            if not (own and wanted):
                found += _by_names_alone(gate, way, has_namesake)
            elif not own.isdisjoint(wanted):
                found.append(Match(way, own <= wanted))
                reported |= own
        # Several files may have that name, and the one that is meant may not have run.
        if reported and not reported >= wanted:
            found = [Match(match.way, False) for match in found]
        return exact + found

    def paths_of(self, gate: Spelling) -> list[Spelling]:
        """Return the project's files that a gate may mean."""
        return [spelling.of_path(path) for path in sorted(self.files_named(gate))]

    def files_named(self, name: Spelling) -> set[str]:
        """Return the project's files that the name of a file or of a Python module may stand for."""
        if not name.module:
            return set()
        return self._files(name, name)

    def _files(self, gate: Spelling, name: Spelling) -> set[str]:
        """Return the files, named like a gate's, that a name may stand for. A gate that is no file is Python's."""
        file_name = f"{gate.module[-1]}.{gate.extension or 'py'}"
        if file_name not in self._namesakes:
            self._namesakes[file_name] = _Namesakes(self._project.named(file_name), self._project.folder)
        if not gate.extension:
            name = name._replace(parts=name.module)
        return self._namesakes[file_name].meant_by(name)


def _by_names_alone(gate: Spelling, way: Way, has_namesake: bool) -> list[Match]:
    reported = way.spelling
    if reported.dotted == gate.dotted:
        return [Match(way, True)]
    if len(reported.dotted) < len(gate.dotted):
        return [Match(way, gate.extension in _NAMED_BY_PACKAGE and len(reported.parts) > 1)]
    if has_namesake:
        return []
    return [Match(way, len(gate.module) == 1 or reported.is_absolute or gate.extension in _NAMED_BY_PACKAGE)]


class _Namesakes:
    """The project's files that have one name."""

    def __init__(self, paths: Sequence[str], folder: str) -> None:
        self._folder = f".{spelling.of_name(folder).dotted}"
        self._by_whole_name: dict[str, str] = {}
        self._by_ending: dict[str, set[str]] = {}
        for path in paths:
            file = spelling.of_path(path)
            self._by_whole_name[file.dotted] = path
            for ending in file.tails():
                self._by_ending.setdefault(ending, set()).add(path)

    def meant_by(self, name: Spelling) -> set[str]:
        """Return the file at just that path, or else all whose paths end with it."""
        if name.dotted in self._by_whole_name:
            return {self._by_whole_name[name.dotted]}
        if name.dotted in self._by_ending:
            return self._by_ending[name.dotted]
        for ending in name.tails():
            start = name.dotted.removesuffix(f".{ending}")
            # The tests ran in another checkout, or from a folder above the project.
            if ending in self._by_whole_name and (name.is_absolute or self._folder.endswith(f".{start}")):
                return {self._by_whole_name[ending]}
        return set()
