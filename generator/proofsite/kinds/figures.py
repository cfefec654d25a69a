"""The figures of a source or a group: its verdicts, layers and status words."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from proofsite.model.claims import BASES, Basis
from proofsite.model.grouping import grouped
from proofsite.model.report import JudgedItem, Source, tallies_by_environment
from proofsite.model.verdicts import RANK, VERDICTS, Layer, Tally, Verdict


class WordCount(NamedTuple):
    """How many items have one word in a layer, in any letter case."""

    word: str
    verdict: Verdict
    items: int


@dataclass(frozen=True)
class LayerCount:
    """How some items stand in one layer."""

    name: str
    tally: Tally
    decisive: bool
    results: Sequence[Layer]

    @cached_property
    def words(self) -> list[WordCount]:
        """The count of each word that occurs, in the order of their verdicts."""
        counts = []
        for alike in grouped(self.results, lambda result: result.word.casefold()).values():
            worst = min(alike, key=lambda result: RANK[result.verdict])
            counts.append(WordCount(worst.word, worst.verdict, len(alike)))
        return sorted(counts, key=lambda each: (VERDICTS.index(each.verdict), -each.items, each.word))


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
            results = [item.layers[position] for item in self.items]
            tally = Tally.of(result.verdict for result in results)
            counts.append(LayerCount(name, tally, name == self.source.vocabulary.decisive, results))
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
