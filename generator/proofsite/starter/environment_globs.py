"""The `path:` of results whose folders or files are named for their environments, with `{env}` in it."""

import re
from collections.abc import Sequence
from pathlib import PurePosixPath
from typing import NamedTuple

from proofsite.config.project import Project
from proofsite.files.data_file import DataFile, matching
from proofsite.files.receipts import read_receipts
from proofsite.model.environments import IN_PATH
from proofsite.model.grouping import grouped
from proofsite.starter import hints
from proofsite.starter.globs import patterns_for


class EnvironmentGlobs(NamedTuple):
    """Patterns with `{env}`, and what it stands for in the files that are there now."""

    patterns: list[str]
    environments: list[str]


def environment_globs(
    project: Project, files: Sequence[DataFile], takes_ending: bool, stem: str = ""
) -> EnvironmentGlobs | None:
    """Return patterns that take just these files, if each is named for a `run --env` or a well-known platform."""
    of_runs = {receipt.environment for receipt in read_receipts(project.root).values()} - {""}
    names = _any_of([*of_runs, *hints.PLATFORM_WORDS])
    by_name = grouped(files, lambda file: _last_in(names, project.name_of(file.path)))
    # One folder called `linux` may as well be a part of the product.
    if "" in by_name or (len(by_name) == 1 and of_runs.isdisjoint(by_name)):
        return None
    patterns: dict[str, None] = {}
    for name, own in by_name.items():
        paths = [project.name_of(file.path) for file in own]
        if all(_last_in(names, str(PurePosixPath(path).parent)) == name for path in paths):
            paths = patterns_for(project, own, takes_ending, stem)
        patterns |= dict.fromkeys(_with_env(path, name) for path in paths)
    found = {file.path for pattern in patterns for file in matching(project.root, pattern)}
    if found != {file.path for file in files} or not all(IN_PATH in pattern for pattern in patterns):
        return None
    return EnvironmentGlobs(list(patterns), sorted(by_name))


def _any_of(names: Sequence[str]) -> re.Pattern[str]:
    """Return a pattern for any of some names as whole words, the longest first."""
    longest_first = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    return re.compile(rf"(?<![^\W_])(?:{longest_first})(?![^\W_])")


def _last_in(names: re.Pattern[str], path: str) -> str:
    return "".join(names.findall(path)[-1:])


def _with_env(path: str, name: str) -> str:
    """Return a path with `{env}` in the last place that has a name."""
    places = list(_any_of([name]).finditer(path))
    if not places:
        return path
    return path[: places[-1].start()] + IN_PATH + path[places[-1].end() :]
