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


class Tally(Struct, frozen=True):
    verified: int = 0
    partial: int = 0
    unverified: int = 0
    unsupported: int = 0
    failed: int = 0
    excluded: int = 0

    @classmethod
    def of(cls, verdicts: Iterable[Verdict]) -> Self:
        counts = Counter(verdicts)
        return cls(*(counts[verdict] for verdict in VERDICTS))

    @property
    def counted(self) -> int:
        """The denominator: everything but the excluded."""
        return self.verified + self.partial + self.unverified + self.unsupported + self.failed

    @property
    def total(self) -> int:
        return self.counted + self.excluded

    @property
    def parts(self) -> list[tuple[Verdict, int]]:
        """The verdicts that occur, with their counts."""
        return [(verdict, count) for verdict in VERDICTS if (count := getattr(self, verdict))]

    @property
    def percent(self) -> str:
        """The verified share. It reads 0 or 100 only when that is exact, and is empty for nothing out of nothing."""
        if not self.counted:
            return ""
        whole = 100 * self.verified // self.counted
        return "<1%" if self.verified and not whole else f"{whole}%"
