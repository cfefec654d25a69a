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


def matches(gate: Spelling, ways: Sequence[Way], project: ProjectFiles) -> list[Match]:
    """Return those of some ways that a gate may mean. One of the two names must be an ending of the other."""
    by_suite = [Match(way, True) for way in ways if way.by == "suite"]
    by_place = [way for way in ways if way.by != "suite"]
    if not by_place or not gate.module:
        return by_suite + [Match(way, True) for way in by_place]
    files = _Files(gate, project)
    has_namesake = len(gate.module) > 1 and any(way.spelling.dotted == gate.dotted for way in by_place)
    found, reported = [], set()
    for way in by_place:
        own = files.of(way.spelling)
        if not (own and files.wanted):
            found += _by_names_alone(gate, way, has_namesake)
        elif own & files.wanted:
            found.append(Match(way, own <= files.wanted))
            reported |= own
    # Several files may have that name, and the one that is meant may not have run.
    if reported and not reported >= files.wanted:
        found = [Match(match.way, False) for match in found]
    return by_suite + found


def paths_of(gate: Spelling, project: ProjectFiles) -> list[Spelling]:
    """Return the project's files that a gate may mean."""
    if not gate.module:
        return []
    return [spelling.of_path(path) for path in sorted(_Files(gate, project).wanted)]


def _by_names_alone(gate: Spelling, way: Way, has_namesake: bool) -> list[Match]:
    reported = way.spelling
    if reported.dotted == gate.dotted:
        return [Match(way, True)]
    if len(reported.dotted) < len(gate.dotted):
        return [Match(way, gate.extension in _NAMED_BY_PACKAGE and len(reported.parts) > 1)]
    if has_namesake:
        return []
    return [Match(way, len(gate.module) == 1 or reported.is_absolute or gate.extension in _NAMED_BY_PACKAGE)]


class _Files:
    """The project's files that are named like the one in a gate. A gate that is no file is taken for Python's."""

    def __init__(self, gate: Spelling, project: ProjectFiles) -> None:
        self._is_file = bool(gate.extension)
        paths = project.named(f"{gate.module[-1]}.{gate.extension or 'py'}")
        self._paths = {spelling.of_path(path).dotted: path for path in paths}
        self._folder = f".{spelling.of_name(project.folder).dotted}"
        self.wanted = self.of(gate)

    def of(self, name: Spelling) -> set[str]:
        """Return the files that a name may stand for: the one at just that path, or else all that end with it."""
        dotted = name.dotted if self._is_file else ".".join(name.module)
        if dotted in self._paths:
            return {self._paths[dotted]}
        longer = {path for own, path in self._paths.items() if own.endswith(f".{dotted}")}
        if longer:
            return longer
        for own in sorted(self._paths, key=len, reverse=True):
            start = dotted.removesuffix(f".{own}")
            # The tests ran in another checkout, or from a folder above the project.
            if start != dotted and (name.is_absolute or self._folder.endswith(f".{start}")):
                return {self._paths[own]}
        return set()
