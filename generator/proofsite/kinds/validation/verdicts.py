"""What the layers of a validation prove together."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from proofsite.kinds.validation.words import label_of
from proofsite.model.facts import Item, Result, SourceFacts
from proofsite.model.grouping import grouped
from proofsite.model.problems import quoted
from proofsite.model.report import Ruling, as_result
from proofsite.model.verdicts import NOT_RUN, RANK, Layer, Verdict
from proofsite.model.wording import listed


class _Line(NamedTuple):
    """One line of the table of verdicts, with the layer that tells most about it."""

    verdict: Verdict
    telling: Layer
    reason: str
    next_step: str = ""


def ruling_for(item: Item, source: SourceFacts) -> Ruling:
    """Judge an item by the worst result in each of its layers, and likewise in each environment."""
    ruling = _by_its_layers(item, source)
    rows = []
    for environment, results in grouped(item.results, lambda result: result.run.environment).items():
        if environment:
            there = replace(item, results=tuple(results), place=results[0].place)
            own = _by_its_layers(there, source)
            rows.append(as_result(replace(there, status=own.status or ""), own))
    return replace(ruling, by_environment=tuple(rows)) if rows else ruling


def _by_its_layers(item: Item, source: SourceFacts) -> Ruling:
    worst: dict[str, Result] = {}
    repeats: list[Result] = []
    for name, results in grouped(item.results, lambda result: result.check).items():
        worst[name] = min(results, key=lambda result: RANK[result.outcome])
        if len(results) > len({result.run.environment for result in results}):
            repeats += results
    layers = tuple(_standing(blank, worst.get(blank.name)) for blank in source.vocabulary.layers)
    line = _first_match(layers, source.vocabulary.decisive)
    reported = sum(result.word != NOT_RUN for result in worst.values())
    claim = f"Results for {reported} of {len(layers)} layers."
    if len(layers) == 1:
        claim = f"{quoted(line.telling.word)}."
    return Ruling(
        verdict=line.verdict,
        claim=claim,
        reason=line.reason,
        next_step=line.next_step,
        results=tuple(worst.values()),
        layers=layers,
        repeats=tuple(repeats),
        status=line.telling.word or NOT_RUN,
        place=worst.get(line.telling.name, item).place,
    )


def _standing(blank: Layer, result: Result | None) -> Layer:
    if result is None:
        return blank
    return Layer(result.check, result.word, result.outcome)


@lru_cache(maxsize=4096)
def _first_match(all_layers: tuple[Layer, ...], decisive: str) -> _Line:
    layers = [layer for layer in all_layers if layer.verdict != "excluded"]
    if not layers:
        return _Line("excluded", all_layers[0], "Every layer is excluded.", "Nothing, unless it becomes a goal.")
    if failed := _with_verdict(layers, "failed"):
        return _Line(
            "failed", failed[0], f"It failed at {_with_words(failed)}.", f"Fix it, and pass {_labels(failed)}."
        )
    deciding = [layer for layer in layers if layer.name == decisive]
    if _with_verdict(deciding, "verified"):
        return _Line("verified", deciding[0], f"It passed the layer that decides: {_with_words(deciding)}.")
    if _with_verdict(layers, "verified") == layers:
        return _Line("verified", layers[-1], f"It passed every layer that counts: {_with_words(layers)}.")
    return _unproven(layers, deciding, "layers" if len(layers) == len(all_layers) else "layers that count")


def _unproven(layers: list[Layer], deciding: list[Layer], noun: str) -> _Line:
    lacking = deciding or [layer for layer in layers if layer.verdict != "verified"]
    next_step = f"Pass {_labels(lacking)}."
    if with_some_proof := _with_verdict(layers, "verified", "partial"):
        passed = len(_with_verdict(layers, "verified"))
        reason = f"It passed {passed} of {len(layers)} {noun}, but not {_with_words(lacking)}."
        if not passed:
            reason = f"No layer has passed in full. It lacks {_with_words(lacking)}."
        if deciding:
            reason += " Only that layer verifies it: no other stands in for it."
        return _Line("partial", with_some_proof[-1], reason, next_step)
    if untried := _with_verdict(layers, "unverified"):
        return _Line("unverified", untried[0], "No layer has passed.", next_step)
    return _Line("unsupported", layers[0], f"No layer can be run: {_with_words(layers)}.", next_step)


def _with_verdict(layers: Sequence[Layer], *verdicts: Verdict) -> list[Layer]:
    return [layer for layer in layers if layer.verdict in verdicts]


def _labels(layers: Sequence[Layer]) -> str:
    return listed([quoted(label_of(layer.name)) for layer in layers])


def _with_words(layers: Sequence[Layer]) -> str:
    return listed([f"{quoted(label_of(layer.name))} ({layer.word or 'no result'})" for layer in layers])
