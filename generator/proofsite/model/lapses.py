"""What has changed since some proof was made, so that it no longer applies."""

from collections.abc import Iterable
from functools import cached_property
from operator import attrgetter
from typing import Literal

from msgspec import Struct

from proofsite.model.problems import quoted
from proofsite.model.runs import Run
from proofsite.model.wording import listed

# `commit` is for results of a commit that git lacks, so that it cannot tell what changed. `child` is for a
# claim that rests on another, whose proof has lapsed.
Part = Literal["claim", "test", "covers", "cited", "commit", "child"]
How = Literal["changed", "was added", "was deleted"]

_UNNAMED: dict[Part, str] = {
    "claim": "the claim",
    "test": "a file of its tests",
    "covers": "a file that it covers",
    "cited": "a file that its evidence cites",
}


class Change(Struct, frozen=True, dict=True, cache_hash=True):
    """One difference from what a proof vouched for."""

    part: Part
    # A field of the claim, an id, a file, or a folder with a closing slash. It is empty if it is not known or hidden.
    name: str = ""
    how: How = "changed"

    def __str__(self) -> str:
        return self.phrase

    @cached_property
    def phrase(self) -> str:
        """The change in words. Thousands of claims that cover one file share it."""
        if self.part == "commit":
            return f"any file may have changed, as this clone lacks their commit {self.name}"
        if self.part == "child":
            return f"the proof of {quoted(self.name) if self.name else 'further children'} lapsed"
        if not self.name:
            return f"{_UNNAMED[self.part]} {self.how}"
        if self.part == "claim":
            return f"its {self.name} {self.how}"
        if self.name.endswith("/"):
            return f"something in {quoted(self.name)} {self.how}"
        return f"{quoted(self.name)} {self.how}"


class Lapse(Struct, frozen=True):
    """Why the passes of one run, a sign-off or some typed proof no longer prove a claim."""

    run: Run
    changes: tuple[Change, ...]


def what_changed(lapses: Iterable[Lapse]) -> str:
    """Return the changes behind some lapses as a clause, with each named once."""
    phrases: dict[str, None] = {}
    for lapse in lapses:
        phrases.update(dict.fromkeys(map(attrgetter("phrase"), lapse.changes)))
    return listed(list(phrases))
