"""The six verdicts, their order, and how they are counted."""

from collections import Counter
from collections.abc import Iterable
from typing import Literal, Self

from msgspec import Struct

Verdict = Literal["verified", "partial", "unverified", "unsupported", "failed", "excluded"]

# The order in which pages list them.
VERDICTS: tuple[Verdict, ...] = ("verified", "partial", "unverified", "unsupported", "failed", "excluded")

# Worst to best. `excluded` ranks last so that it never hides the verdict of a repeated row.
RANK: dict[Verdict, int] = {"failed": 0, "unverified": 1, "unsupported": 2, "partial": 3, "verified": 4, "excluded": 5}

MEANINGS: dict[Verdict, str] = {
    "verified": "This very item was proven. Only this verdict counts toward the headline.",
    "partial": "Weaker proof: a sibling, a mock or a written note.",
    "unverified": "No proof.",
    "unsupported": "Cannot be tested, and says so. It stays in the count.",
    "failed": "Tried and broken.",
    "excluded": "Not a goal. Shown, but left out of the count.",
}


# The word for a layer that has no result.
NOT_RUN = "not-run"


class Word(Struct, frozen=True):
    """A line of a legend: one of a source's words, and the best verdict that it can support."""

    word: str
    verdict: Verdict
    meaning: str = ""


class Layer(Struct, frozen=True, gc=False):
    """How an item stands in one of the checks that every item of its source goes through."""

    name: str
    word: str
    verdict: Verdict


class Tally(Struct, frozen=True):
    """How many items have each verdict."""

    verified: int = 0
    partial: int = 0
    unverified: int = 0
    unsupported: int = 0
    failed: int = 0
    excluded: int = 0

    @classmethod
    def of(cls, verdicts: Iterable[Verdict]) -> Self:
        """Count the verdicts."""
        counts = Counter(verdicts)
        return cls(*(counts[verdict] for verdict in VERDICTS))

    @property
    def counted(self) -> int:
        """The denominator: everything but the excluded."""
        return self.verified + self.partial + self.unverified + self.unsupported + self.failed

    @property
    def total(self) -> int:
        """Every item, the excluded ones too."""
        return self.counted + self.excluded

    @property
    def parts(self) -> list[tuple[Verdict, int]]:
        """The verdicts that occur, with their counts."""
        return [(verdict, self.count(verdict)) for verdict in VERDICTS if self.count(verdict)]

    def count(self, verdict: Verdict) -> int:
        """Return how many items have this verdict."""
        count: int = getattr(self, verdict)
        return count

    @property
    def percent(self) -> str:
        """The verified share. It reads 0 or 100 only when that is exact, and is empty for nothing out of nothing."""
        if not self.counted:
            return ""
        whole = 100 * self.verified // self.counted
        if self.verified and not whole:
            return "<1%"
        return f"{whole}%"
