"""Choosing the fields that tell records apart. An id never merges different records, and has nothing of the run."""

from collections.abc import Sequence
from typing import NamedTuple

from proofsite.starter import hints
from proofsite.starter.columns import (
    Columns,
    has_codes,
    is_duration,
    is_made_up,
    is_numeric,
    is_of_the_run,
    is_quantity,
    is_remark,
)

_MOST_PARTS = 4
_MOST_CANDIDATES = 20


class Identity(NamedTuple):
    """What tells the records of a source apart. With no `id`, nothing surely does."""

    id: tuple[str, ...] = ()
    environment: str = ""
    # How many records are another run of one before them.
    repeats: int = 0


def main_id(columns: Columns, names: Sequence[str]) -> str:
    """Return the field that people would call a record by, going first by some likely names."""
    usable = [name for name in _stable(columns) if _is_mostly_filled(columns[name])]
    coded = [name for name in usable if has_codes(columns[name])]
    named = hints.first_named(usable, names)
    if named and is_numeric(columns[named]):
        # A tracker has a number for itself, and a key for people.
        keys = [name for name in coded if hints.key_of(name).endswith(("key", "identifier"))]
        return keys[0] if keys else named
    if named:
        return named
    others = [name for name in usable if not hints.first_named([name], hints.ENVIRONMENT_NAMES)]
    ending_in_id = [name for name in others if hints.key_of(name).endswith("id")]
    coded = [name for name in coded if name in others]
    return next(iter([*ending_in_id, *coded, *others]), "")


def main_id_of_results(columns: Columns) -> str:
    """Return the field that people would call a check by. A runner's own ids may differ in the next run."""
    main = main_id(columns, hints.ID_NAMES)
    if main and is_made_up(columns[main]):
        names = {name: values for name, values in columns.items() if hints.key_of(name).endswith("name")}
        unique = {name: values for name, values in names.items() if len(set(values)) == len(values)}
        if not is_numeric(columns[main]) or any(is_duration(*column) for column in columns.items()):
            return main_id(unique, hints.ID_NAMES) or main
    return main


def identity_of_results(columns: Columns, main: str, group: Sequence[str], files: Sequence[str]) -> Identity:
    """Return the fewest fields that tell results apart. `files` has the name of each record's file."""
    stable = _stable(columns)
    chosen = [group, columns[main]]
    environment = hints.first_named([name for name in stable if name != main], hints.ENVIRONMENT_NAMES)
    if environment and _distinct(*chosen, columns[environment]) > _distinct(*chosen):
        chosen.append(columns[environment])
    else:
        environment = ""
    parts = [main]
    candidates = stable[:_MOST_CANDIDATES]
    while len(parts) < _MOST_PARTS and _distinct(*chosen, files) < len(files):
        best = max(candidates, key=lambda name: _distinct(*chosen, files, columns[name]))
        if _distinct(*chosen, files, columns[best]) == _distinct(*chosen, files):
            break
        parts.append(best)
        chosen.append(columns[best])
    repeats = len(files) - _distinct(*chosen, files)
    if repeats and not _are_reruns(columns, [*chosen, files], repeats):
        return Identity()
    if _distinct(*chosen, files) > _distinct(*chosen):
        if environment:
            parts.append("$file")
        else:
            environment = "$file"
    return Identity(tuple(parts), environment, repeats)


def identity_of_claims(ids: Sequence[str], group: Sequence[str], wording: Sequence[str], main: str) -> Identity:
    """Return a claim's own id, unless claims with different words share one. Links could name no longer id."""
    worded = [row for row in zip(group, ids, wording, strict=True) if row[1] and row[2]]
    if len(set(worded)) > len({row[:2] for row in worded}):
        return Identity()
    named = [row for row in zip(group, ids, strict=True) if row[1]]
    return Identity((main,), repeats=len(named) - len(set(named)))


def _stable(columns: Columns) -> list[str]:
    """Return the fields that are the same in every run of a check."""
    return [
        name
        for name, values in columns.items()
        if not (is_of_the_run(name, values) or is_remark(name) or is_quantity(name, values))
    ]


def _are_reruns(columns: Columns, chosen: list[Sequence[str]], repeats: int) -> bool:
    """Tell whether records with one id are surely runs of one check, and not checks that differ in something else."""
    of_the_run = [values for name, values in columns.items() if is_of_the_run(name, values)]
    others = [values for name, values in columns.items() if values not in of_the_run and not is_remark(name)]
    if _distinct(*chosen, *others) > _distinct(*chosen):
        return False
    rows = len(chosen[0])
    is_dated = any(not is_numeric(values) and _distinct(*chosen, values) == rows for values in of_the_run)
    return is_dated or repeats <= max(1, rows // 10)


def _is_mostly_filled(values: Sequence[str]) -> bool:
    return values.count("") <= len(values) / 2


def _distinct(*columns: Sequence[str]) -> int:
    return len(set(zip(*columns, strict=True)))
