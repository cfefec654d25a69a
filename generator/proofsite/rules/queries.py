"""Choosing items by group, verdict, status, layer or any field. Regions, budgets and rules all ask this way."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from proofsite.config.words import folded
from proofsite.files.tree import name_key
from proofsite.kinds.catalog import layer_label
from proofsite.model.problems import Place, choose_from, quoted, refusal
from proofsite.model.report import JudgedItem, Source
from proofsite.model.verdicts import VERDICTS
from proofsite.rules.item_index import Condition, ItemIndex

_COUNTED = tuple(verdict for verdict in VERDICTS if verdict != "excluded")
_BARE_WORDS = {verdict: (verdict,) for verdict in VERDICTS} | {"counted": _COUNTED, "total": VERDICTS}
_KEYS = ("status", "group", "layer", "tier", "verdict")
_KEYS_WITH_ONE_VALUE = ("group", "layer", "tier")


@dataclass(frozen=True)
class Query:
    """A filter on the items of one source. A part that is empty lets every item through."""

    index: ItemIndex
    group: str = ""
    # With a layer, these two are about that layer and not the whole item.
    verdicts: tuple[str, ...] = ()
    statuses: tuple[str, ...] = ()
    layer: str = ""
    tier: str = ""
    # Any other fields, each with the words that it may have.
    fields: tuple[tuple[str, tuple[str, ...]], ...] = ()
    skips_excluded: bool = False

    @property
    def source(self) -> Source:
        """The source whose items it filters."""
        return self.index.source

    @property
    def has_filter(self) -> bool:
        """Whether it asks for anything but a group."""
        return bool(self.verdicts or self.statuses or self.layer or self.tier or self.fields)

    @property
    def field_names(self) -> list[str]:
        """The fields that it filters on."""
        names = [name for name, _ in self.fields]
        return [*names, "tier"] if self.tier else names

    def items(self) -> Sequence[JudgedItem]:
        """Return the items that it holds for."""
        return self.index.select(self._conditions())

    def holds_for(self, item: JudgedItem) -> bool:
        """Tell whether an item passes every part of the filter."""
        return all(self.index.meets(item, condition) for condition in self._conditions())

    def _conditions(self) -> tuple[Condition, ...]:
        conditions = [Condition("field", words, name_key(name)) for name, words in self.fields]
        if self.group:
            conditions.append(Condition("group", (self.group,)))
        if self.tier:
            conditions.append(Condition("tier", (self.tier,)))
        if self.verdicts:
            conditions.append(Condition("verdict", self.verdicts, self.layer))
        if self.statuses:
            conditions.append(Condition("status", self.statuses, self.layer))
        if self.skips_excluded:
            conditions.append(Condition("verdict", _COUNTED))
        return tuple(conditions)


def index_named(indexes: Mapping[str, ItemIndex], name: str, place: Place) -> ItemIndex:
    """Return the index of the source that a marker names, or refuse the marker."""
    if name not in indexes:
        raise refusal(place, f"there is no source {quoted(name)}", choose_from(name, indexes))
    return indexes[name]


def parse_query(index: ItemIndex, arguments: Sequence[str], place: Place) -> Query:
    """Read a marker's filter. A bare word is a verdict, anything else is `key=value`, and commas part values."""
    values = _values_by_key(arguments)
    verdicts = _verdicts_in(values["verdict"], place)
    for key in _KEYS_WITH_ONE_VALUE:
        if len(values[key]) > 1:
            raise refusal(place, f"`{key}=` is given twice", "keep one")
    layer, layer_words = _layer_in(index, "".join(values["layer"]), place)
    statuses = (*values["status"], *layer_words)
    if layer and not (verdicts or statuses):
        raise refusal(place, "`layer=` does not say which result to count", "add a verdict or `status=`")
    group, tier = "".join(values["group"]), "".join(values["tier"])
    fields = tuple((name, tuple(words)) for name, words in values.items() if name not in _KEYS)
    query = Query(index, group, verdicts, statuses, layer, tier, fields)
    for name, _ in fields:
        index.values.refuse_unknown(name, place, _KEYS)
    refuse_unknown_names(query, place)
    return query


def refuse_unknown_names(query: Query, place: Place) -> None:
    """Refuse a group, tier or status that the source cannot have: it would count nothing, and so never fail."""
    index, source = query.index, query.source
    if source.presence != "present":
        return
    if query.group and not index.has_group(query.group):
        raise refusal(place, f"{source.name} has no group {quoted(query.group)}", index.groups.remedy_for(query.group))
    if query.tier and not index.has_tier(query.tier):
        raise refusal(place, f"{source.name} has no tier {quoted(query.tier)}", index.tiers.remedy_for(query.tier))
    for word in query.statuses:
        if not index.has_status(word):
            raise refusal(place, f"{source.name} has no status {quoted(word)}", choose_from(word, index.status_words))


def _values_by_key(arguments: Sequence[str]) -> dict[str, list[str]]:
    values: dict[str, list[str]] = {key: [] for key in _KEYS}
    for argument in arguments:
        key, value = "verdict", argument
        if "=" in argument:
            key, value = argument.split("=", 1)
        if key in _KEYS_WITH_ONE_VALUE:
            values[key].append(value)
        else:
            values.setdefault(key, []).extend(value.split(","))
    return values


def _verdicts_in(words: list[str], place: Place) -> tuple[str, ...]:
    verdicts: list[str] = []
    for word in words:
        if word.lower() not in _BARE_WORDS:
            remedy = f"for a status or group, write status= or group=; otherwise {choose_from(word, _BARE_WORDS)}"
            raise refusal(place, f"{quoted(word)} is not a verdict", remedy)
        verdicts += _BARE_WORDS[word.lower()]
    return tuple(verdicts)


def _layer_in(index: ItemIndex, text: str, place: Place) -> tuple[str, list[str]]:
    """Return the layer and the words that `layer=` gives. It takes a layer's name, `name:word`, or a word alone."""
    source = index.source
    if not text or not source.has_results:
        return "", []
    layers = {}
    for name in source.layers:
        layers[folded(name)] = name
        layers[folded(layer_label(name))] = name
    if folded(text) in layers:
        return layers[folded(text)], []
    name, _, word = text.partition(":")
    if folded(name) in layers:
        return layers[folded(name)], [word] if word else []
    if source.layers and folded(text) in map(folded, index.status_words):
        return "", [text]
    if source.presence == "carried":  # The layer may be newer than its results.
        return name, [word] if word else []
    raise refusal(place, f"{source.name} has no layer {quoted(text)}", choose_from(text, source.layers))
