"""Choosing items by group, verdict, status, layer or any field. Regions, budgets and assertions all ask this way."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from proofsite.config.words import folded, matches
from proofsite.files.tree import name_key
from proofsite.kinds.catalog import kind_named, layer_label
from proofsite.kinds.kind import Kind
from proofsite.model.problems import Place, choose_from, quoted, refusal
from proofsite.model.report import JudgedItem, Report, Source
from proofsite.model.verdicts import NOT_RUN, VERDICTS
from proofsite.rules.item_values import ItemValues, fits

_COUNTED = tuple(verdict for verdict in VERDICTS if verdict != "excluded")
_BARE_WORDS = {verdict: (verdict,) for verdict in VERDICTS} | {"counted": _COUNTED, "total": VERDICTS}
_KEYS = ("status", "group", "layer", "tier", "verdict")
_KEYS_WITH_ONE_VALUE = ("group", "layer", "tier")


@dataclass(frozen=True)
class Query:
    """A filter on the items of one source. A part that is empty lets every item through."""

    source: Source
    group: str = ""
    # With a layer, these two are about that layer and not the whole item.
    verdicts: tuple[str, ...] = ()
    statuses: tuple[str, ...] = ()
    layer: str = ""
    tier: str = ""
    # Any other fields, each with the words that it may have.
    fields: tuple[tuple[str, tuple[str, ...]], ...] = ()
    # A rule may filter on a hidden field. A page may not, since its result would give the field away.
    sees_hidden: bool = False

    @property
    def has_filter(self) -> bool:
        """Whether it asks for anything but a group."""
        return bool(self.verdicts or self.statuses or self.layer or self.tier or self.fields)

    def items(self) -> list[JudgedItem]:
        """Return the items that it holds for."""
        return list(filter(self.holds_for, self.source.items))

    def holds_for(self, item: JudgedItem) -> bool:
        """Tell whether an item passes every part of the filter."""
        if self.group and folded(item.group) != folded(self.group):
            return False
        if self.tier and not matches(self.tier_of(item), [self.tier]):
            return False
        if self.verdicts and self._verdict_of(item) not in self.verdicts:
            return False
        if not all(fits(self.values.of(item).get(name_key(name), ""), words) for name, words in self.fields):
            return False
        return not self.statuses or any(matches(word, self.statuses) for word in self._words_of(item))

    def tier_of(self, item: JudgedItem) -> str:
        """Return an item's field `tier`, as far as this query may see it."""
        if self.sees_hidden:
            item = item.unhidden()
        return self._kind.values_of(item, item.layers).get("tier", "")

    @cached_property
    def values(self) -> ItemValues:
        """The fields of its source's items, as far as it may see them."""
        return ItemValues(self.source, self.sees_hidden)

    @cached_property
    def _kind(self) -> Kind:
        return kind_named(self.source.kind)

    def _verdict_of(self, item: JudgedItem) -> str:
        for layer in item.layers:
            if layer.name == self.layer:
                return layer.verdict
        return item.verdict

    def _words_of(self, item: JudgedItem) -> list[str]:
        if item.layers:
            return [layer.word or NOT_RUN for layer in item.layers if self.layer in ("", layer.name)]
        return [item.status, *map(item.private, self._kind.state_fields)]


def source_named(report: Report, name: str, place: Place) -> Source:
    """Return the source that a marker names, or refuse the marker."""
    if name not in report.by_name:
        raise refusal(place, f"there is no source {quoted(name)}", choose_from(name, report.by_name))
    return report.by_name[name]


def parse_query(source: Source, arguments: Sequence[str], place: Place, sees_hidden: bool = False) -> Query:
    """Read a marker's filter. A bare word is a verdict, anything else is `key=value`, and commas part values."""
    values = _values_by_key(arguments)
    verdicts = _verdicts_in(values["verdict"], place)
    for key in _KEYS_WITH_ONE_VALUE:
        if len(values[key]) > 1:
            raise refusal(place, f"`{key}=` is given twice", "keep one")
    layer, layer_words = _layer_in(source, "".join(values["layer"]), place)
    statuses = (*values["status"], *layer_words)
    if layer and not (verdicts or statuses):
        raise refusal(place, "`layer=` does not say which result to count", "add a verdict or `status=`")
    group, tier = "".join(values["group"]), "".join(values["tier"])
    fields = tuple((name, tuple(words)) for name, words in values.items() if name not in _KEYS)
    query = Query(source, group, verdicts, statuses, layer, tier, fields, sees_hidden)
    for name, _ in fields:
        query.values.refuse_unknown(name, place, _KEYS)
    refuse_unknown_names(query, place)
    return query


def refuse_unknown_names(query: Query, place: Place) -> None:
    """Refuse a group, tier or status that the source cannot have: it would count nothing, and so never fail."""
    source = query.source
    if source.presence != "present":
        return
    groups = [group.name for group in source.groups]
    if query.group and not _is_among(query.group, groups):
        raise refusal(place, f"{source.name} has no group {quoted(query.group)}", choose_from(query.group, groups))
    if query.tier and not _is_among(query.tier, _tiers(query)):
        choices = _tiers(Query(source))
        raise refusal(place, f"{source.name} has no tier {quoted(query.tier)}", choose_from(query.tier, choices))
    known = _status_words(source)
    for word in query.statuses:
        if not matches(word, known) and not any(matches(known_word, [word]) for known_word in known):
            raise refusal(place, f"{source.name} has no status {quoted(word)}", choose_from(word, known))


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


def _layer_in(source: Source, text: str, place: Place) -> tuple[str, list[str]]:
    """Return the layer and the words that `layer=` gives. It takes a layer's name, `name:word`, or a word alone."""
    if not text or source.presence != "present":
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
    if source.layers and _is_among(text, _status_words(source)):
        return "", [text]
    raise refusal(place, f"{source.name} has no layer {quoted(text)}", choose_from(text, source.layers))


def _tiers(query: Query) -> list[str]:
    return sorted(set(map(query.tier_of, query.source.items)) - {""})


def _status_words(source: Source) -> list[str]:
    words = list(source.vocabulary.states) or [word.word for word in source.vocabulary.legend]
    words += source.statuses
    if source.layers:
        words.append(NOT_RUN)
    return list(dict.fromkeys(words))


def _is_among(name: str, names: Iterable[str]) -> bool:
    return folded(name) in map(folded, names)
