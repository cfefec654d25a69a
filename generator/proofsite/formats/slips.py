"""Telling a misspelt built-in field from another word that only looks like it, as `Payments` does like `parents`."""

import re
from collections.abc import Iterable, Sequence
from difflib import SequenceMatcher

from proofsite.files.layout import Record
from proofsite.files.tree import name_key
from proofsite.model.problems import closest

# What ids, tests and globs have, and plain words do not.
_OF_A_NAME = re.compile(r"[^\W\d]-?\d|\w[_/]\w|[*]|::")


def slip_of(built_in: str, names: Iterable[str], rows: Sequence[Record]) -> str | None:
    """Return the field of some records that was likely meant to be a built-in one."""
    near = [name for name in names if closest(built_in, [name], cutoff=0.8)]
    slips = [name for name in near if _is_spelt_like(built_in, name) or _holds_names(name, rows)]
    return closest(built_in, slips, cutoff=0.8)


def _is_spelt_like(built_in: str, name: str) -> bool:
    """Tell whether a name has the built-in one's singular in it, or is one keystroke away."""
    wanted, written = name_key(built_in), name_key(name)
    if wanted.removesuffix("s") in written:
        return True
    shared = sum(block.size for block in SequenceMatcher(None, wanted, written).get_matching_blocks())
    return max(len(wanted), len(written)) - shared <= 1


def _holds_names(name: str, rows: Sequence[Record]) -> bool:
    return any(_OF_A_NAME.search(row.text(name)) for row in rows)
