"""The figures of a source or a group: its verdicts, layers and status words."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from proofsite.model.claims import BASES, Basis
from proofsite.model.report import JudgedItem, Source, tallies_by_environment
from proofsite.model.verdicts import Tally


class LayerCount(NamedTuple):
    """How some items stand in one layer."""

    name: str
    tally: Tally
    decisive: bool


@dataclass(frozen=True)
class Figures:
    """Counts over some items of one source."""

    source: Source
    items: Sequence[JudgedItem]
    # The explorer's filters that give exactly these items.
    filters: dict[str, str]

    @cached_property
    def tally(self) -> Tally:
        """The items by verdict."""
        return Tally.of(item.verdict for item in self.items)

    @cached_property
    def layers(self) -> list[LayerCount]:
        """The items by how they stand in each layer."""
        counts = []
        for position, name in enumerate(self.source.layers):
            tally = Tally.of(item.layers[position].verdict for item in self.items)
            counts.append(LayerCount(name, tally, name == self.source.vocabulary.decisive))
        return counts

    @cached_property
    def bases(self) -> dict[Basis, int]:
        """How many verified claims have each basis."""
        counts = Counter(claim.ruling.basis for claim in self.items)
        return {basis: counts[basis] for basis in BASES}

    @cached_property
    def environments(self) -> dict[str, Tally]:
        """The items by how they stand in each environment of the source, without those that have no result there."""
        return tallies_by_environment(self.source, self.items)

    @cached_property
    def statuses(self) -> list[tuple[str, int]]:
        """The items by their own word. A source with levels lists every one, in its fixed order."""
        counts = Counter(item.status.casefold() for item in self.items)
        words = self.source.vocabulary.levels or [word for word in self.source.statuses if counts[word.casefold()]]
        return [(word, counts[word.casefold()]) for word in words]
