"""A difference between the files in git and what `generate` would write."""

from typing import Literal

from msgspec import Struct

from proofsite.model.problems import Place


class Drift(Struct, frozen=True):
    """One page or region that is out of sync, with its text as it is and as it should be."""

    state: Literal["stale region", "stale", "missing", "left over"]
    place: Place
    old: str = ""
    new: str = ""
