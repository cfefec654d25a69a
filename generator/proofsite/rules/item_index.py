"""The items of a source by whatever a filter can ask of them, so that no filter has to look at them all."""

from collections.abc import Sequence
from functools import cached_property
from typing import Literal, NamedTuple

from proofsite.config.words import folded, matches
from proofsite.kinds.catalog import kind_named
from proofsite.model.facts import Fields, Key
from proofsite.model.near_names import NearNames
from proofsite.model.report import JudgedItem, Report, Source
from proofsite.model.verdicts import NOT_RUN
from proofsite.rules.item_values import ItemValues, entries_of
from proofsite.rules.word_index import Positions, WordIndex

Aspect = Literal["group", "tier", "verdict", "status", "field"]


class Condition(NamedTuple):
    """Asks that one aspect of an item is one of some words."""

    aspect: Aspect
    words: tuple[str, ...]
    # For a field its `name_key`. For a verdict or status, the layer if it is not about the whole item.
    name: str = ""


class ItemIndex:
    """One source's items and names. Each look-up is made when it is first needed."""

    def __init__(self, source: Source, sees_hidden: bool) -> None:
        self.source = source
        self.values = ItemValues(source, sees_hidden)
        self._sees_hidden = sees_hidden
        self._kind = kind_named(source.kind)
        self._values: dict[Key, Fields] = {}
        self._indexes: dict[tuple[Aspect, str], WordIndex] = {}
        self._selections: dict[tuple[Condition, ...], Sequence[JudgedItem]] = {}

    def select(self, conditions: tuple[Condition, ...]) -> Sequence[JudgedItem]:
        """Return the items that meet all of some conditions, in the source's order."""
        if not conditions:
            return self.source.items
        if conditions not in self._selections:
            # Starting from the narrowest, a wide condition costs no more than that one.
            narrowest, *others = sorted(map(self._meeting, conditions), key=lambda sets: sum(map(len, sets)))
            chosen: set[int] = set().union(*narrowest)
            for sets in others:
                chosen = set().union(*[chosen & positions for positions in sets])
            self._selections[conditions] = [self.source.items[position] for position in sorted(chosen)]
        return self._selections[conditions]

    def meets(self, item: JudgedItem, condition: Condition) -> bool:
        """Tell whether one of the items meets a condition."""
        return any(self._positions[item.key] in positions for positions in self._meeting(condition))

    def values_of(self, item: JudgedItem) -> Fields:
        """Return an item's fields, by their `name_key`."""
        if item.key not in self._values:
            self._values[item.key] = self.values.of(item)
        return self._values[item.key]

    def has_tier(self, name: str) -> bool:
        """Tell whether any item is of a tier."""
        return bool(folded(name) and self._index_of("tier", "").exactly(name))

    def has_group(self, name: str) -> bool:
        """Tell whether the source has a group, even one with no items."""
        return folded(name) in self._group_names

    def has_status(self, word: str) -> bool:
        """Tell whether a word fits one of `status_words`, or one of those fits it."""
        return bool(self._statuses.matching(word)) or matches(word, self._status_patterns)

    @cached_property
    def status_words(self) -> list[str]:
        """The words that the source's items have, or could have."""
        vocabulary = self.source.vocabulary
        words = list(vocabulary.states) or [word.word for word in vocabulary.legend]
        words += self.source.statuses
        if self.source.layers:
            words.append(NOT_RUN)
        return list(dict.fromkeys(words))

    @cached_property
    def ids(self) -> NearNames:
        """The ids, for hints."""
        return NearNames(item.id for item in self.source.items)

    @cached_property
    def groups(self) -> NearNames:
        """The names of the groups, for hints."""
        return NearNames(group.name for group in self.source.groups)

    @cached_property
    def tiers(self) -> NearNames:
        """The tiers that are not hidden, for hints."""
        return NearNames(sorted({self._tier_of(item, sees_hidden=False) for item in self.source.items} - {""}))

    def _meeting(self, condition: Condition) -> list[Positions]:
        """Return the items that meet a condition, as one set for each of its words."""
        aspect, words, name = condition
        index = self._index_of(aspect, name)
        if aspect == "group":
            return [index.exactly(word) for word in words]
        sets = [index.matching(word) for word in words]
        # `*` asks for some value, so an empty field matches only an explicit "".
        if aspect == "field" and "" in words:
            sets.append(index.without_words)
        return sets

    def _index_of(self, aspect: Aspect, name: str) -> WordIndex:
        if (aspect, name) not in self._indexes:
            self._indexes[aspect, name] = WordIndex(self._words_of(item, aspect, name) for item in self.source.items)
        return self._indexes[aspect, name]

    def _words_of(self, item: JudgedItem, aspect: Aspect, name: str) -> list[str]:
        if aspect == "group":
            return [item.group]
        if aspect == "tier":
            return [self._tier_of(item, self._sees_hidden)]
        if aspect == "verdict":
            return [_verdict_in(item, name)]
        if aspect == "status":
            return self._statuses_in(item, name)
        return entries_of(self.values_of(item).get(name, ""))

    def _tier_of(self, item: JudgedItem, sees_hidden: bool) -> str:
        if sees_hidden:
            item = item.unhidden()
        return self._kind.values_of(item, item.layers).get("tier", "")

    def _statuses_in(self, item: JudgedItem, layer_name: str) -> list[str]:
        if item.layers:
            return [layer.word or NOT_RUN for layer in item.layers if layer_name in ("", layer.name)]
        return [item.status, *map(item.private, self._kind.state_fields)]

    @cached_property
    def _positions(self) -> dict[Key, int]:
        return {item.key: position for position, item in enumerate(self.source.items)}

    @cached_property
    def _group_names(self) -> set[str]:
        return {folded(group.name) for group in self.source.groups}

    @cached_property
    def _statuses(self) -> WordIndex:
        return WordIndex([word] for word in self.status_words)

    @cached_property
    def _status_patterns(self) -> list[str]:
        return [word for word in self.status_words if "*" in word]


def indexes_of(report: Report, sees_hidden: bool) -> dict[str, ItemIndex]:
    """Return an index for each source, by its name.

    A rule may filter on a hidden field. A page may not, since its result would give the field away.
    """
    return {source.name: ItemIndex(source, sees_hidden) for source in report.sources}


def _verdict_in(item: JudgedItem, layer_name: str) -> str:
    for layer in item.layers:
        if layer.name == layer_name:
            return layer.verdict
    return item.verdict
