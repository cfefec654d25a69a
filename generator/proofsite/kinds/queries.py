"""Choosing items by group, verdict, status or layer. Regions, budgets and assertions all ask this way."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from proofsite.config.words import folded, matches
from proofsite.kinds.layers import NOT_RUN
from proofsite.kinds.plan import STATES
from proofsite.model.details import LAYER_LABELS, Scene, Task
from proofsite.model.problems import Place, choose_from, quoted, refusal
from proofsite.model.report import Item, Report, Source
from proofsite.model.verdicts import VERDICTS

_COUNTED = tuple(verdict for verdict in VERDICTS if verdict != "excluded")
_BARE_WORDS = {verdict: (verdict,) for verdict in VERDICTS} | {"counted": _COUNTED, "total": VERDICTS}
_KEYS = ("status", "group", "layer", "tier", "verdict")


@dataclass(frozen=True)
class Query:
    source: Source
    group: str = ""
    # With a layer, these two are about that layer and not the whole item.
    verdicts: tuple[str, ...] = ()
    statuses: tuple[str, ...] = ()
    layer: str = ""
    tier: str = ""

    def holds_for(self, item: Item) -> bool:
        if self.group and folded(item.group) != folded(self.group):
            return False
        if self.tier and not matches(item.values.get("tier", ""), [self.tier]):
            return False
        verdict, words = item.verdict, [item.status]
        if isinstance(item.detail, Scene):
            layers = [layer for layer in item.detail.layers if self.layer in ("", layer.name)]
            verdict, words = layers[0].verdict if self.layer else verdict, [each.word or NOT_RUN for each in layers]
        elif isinstance(item.detail, Task):
            words.append(item.detail.state)
        return (not self.verdicts or verdict in self.verdicts) and (
            not self.statuses or any(matches(word, self.statuses) for word in words)
        )

    @property
    def items(self) -> list[Item]:
        return list(filter(self.holds_for, self.source.items))


def source_named(report: Report, name: str, place: Place) -> Source:
    if name not in report.by_name:
        raise refusal(place, f"there is no source {quoted(name)}", choose_from(name, report.by_name))
    return report.by_name[name]


def parse_query(source: Source, arguments: Sequence[str], place: Place) -> Query:
    """A bare word is a verdict. Anything else is `key=value`, and commas part several values."""
    values: dict[str, list[str]] = {key: [] for key in _KEYS}
    for argument in arguments:
        key, _, value = argument.partition("=") if "=" in argument else ("verdict", "", argument)
        if key not in values:
            raise refusal(place, f"unknown argument {quoted(key)}", choose_from(key, _KEYS))
        values[key] += value.split(",") if key in ("verdict", "status") else [value]
    for word in values["verdict"]:
        if word.lower() not in _BARE_WORDS:
            remedy = f"for a status or group, write status= or group=; otherwise {choose_from(word, _BARE_WORDS)}"
            raise refusal(place, f"{quoted(word)} is not a verdict", remedy)
    if repeated := [key for key in ("group", "layer", "tier") if len(values[key]) > 1]:
        raise refusal(place, f"`{repeated[0]}=` is given twice", "keep one")
    layer, layer_words = _layer(source, "".join(values["layer"]), place)
    verdicts = tuple(verdict for word in values["verdict"] for verdict in _BARE_WORDS[word.lower()])
    statuses = (*values["status"], *layer_words)
    if layer and not (verdicts or statuses):
        raise refusal(place, "`layer=` does not say which result to count", "add a verdict or `status=`")
    return checked(Query(source, "".join(values["group"]), verdicts, statuses, layer, "".join(values["tier"])), place)


def checked(query: Query, place: Place) -> Query:
    """Refuse a name that the source cannot have: it would count nothing, and so never fail."""
    source = query.source
    if source.presence != "present":
        return query
    groups = [group.name for group in source.groups]
    if query.group and not _among(query.group, groups):
        raise refusal(place, f"{source.name} has no group {quoted(query.group)}", choose_from(query.group, groups))
    tiers = sorted({item.values.get("tier", "") for item in source.items} - {""}) if query.tier else []
    if query.tier and not _among(query.tier, tiers):
        raise refusal(place, f"{source.name} has no tier {quoted(query.tier)}", choose_from(query.tier, tiers))
    known = _vocabulary(source)
    for word in query.statuses:
        if not matches(word, known) and not any(matches(each, [word]) for each in known):
            raise refusal(place, f"{source.name} has no status {quoted(word)}", choose_from(word, known))
    return query


def _vocabulary(source: Source) -> list[str]:
    own = STATES if source.kind == "plan" else [word.word for word in source.legend]
    return list(dict.fromkeys([*own, *source.statuses, *[NOT_RUN] * (source.kind == "validation")]))


def _among(name: str, names: Iterable[str]) -> bool:
    return folded(name) in map(folded, names)


def _layer(source: Source, text: str, place: Place) -> tuple[str, list[str]]:
    """`layer=` takes a layer's name, `name:word`, or a word alone."""
    if not text or source.presence != "present":
        return "", []
    names = {folded(spelling): name for name in source.layers for spelling in (name, LAYER_LABELS.get(name, name))}
    name, _, word = (text, "", "") if folded(text) in names else text.partition(":")
    if folded(name) in names:
        return names[folded(name)], [word] if word else []
    if source.layers and _among(text, _vocabulary(source)):
        return "", [text]
    raise refusal(place, f"{source.name} has no layer {quoted(text)}", choose_from(text, source.layers))
