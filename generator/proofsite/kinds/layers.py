"""What the layers of a validation prove together."""

from collections.abc import Sequence

from proofsite.model.details import LAYER_LABELS, Layer
from proofsite.model.problems import quoted
from proofsite.model.verdicts import Verdict
from proofsite.model.wording import listed

NOT_RUN = "not-run"
DECISIVE = "realEnvironmentExecutionStatus"

_WORDS: tuple[dict[str, Verdict], ...] = (
    {"materialized": "verified", "materialization-failed": "failed"},
    {"dispatch-dry-run-pass": "verified", "dispatch-ambiguous": "failed", "dispatch-no-match": "failed"},
    {"static-validated": "verified", "static-invalid": "failed"},
    {"mock-runtime-pass": "verified", "mock-runtime-fail": "failed", "mock-runtime-not-covered": "unverified"},
    {"pseudo-prod-ready": "verified", "pseudo-prod-blocked": "unverified", "real-env-required": "unverified"},
    {"executed-pass": "verified", "executed-fail": "failed"},
)
NATIVE_WORDS: dict[str, dict[str, Verdict]] = {
    layer: {**words, NOT_RUN: "unverified"} for layer, words in zip(LAYER_LABELS, _WORDS, strict=True)
}


def rule_on(all_layers: Sequence[Layer], decisive: str) -> tuple[Verdict, Layer, str, str]:
    """The verdict, the layer that tells most about it, the reason, and what would raise it."""
    layers = [layer for layer in all_layers if layer.verdict != "excluded"]
    if not layers:
        return "excluded", all_layers[0], "Every layer is excluded.", "Nothing, unless it becomes a goal."
    if failed := [layer for layer in layers if layer.verdict == "failed"]:
        return "failed", failed[0], f"It failed at {_with_words(failed)}.", f"Fix it, and pass {_labels(failed)}."
    deciding = [layer for layer in layers if layer.name == decisive]
    lacking = [layer for layer in layers if layer.verdict != "verified"]
    if deciding and deciding[0].verdict == "verified":
        return "verified", deciding[0], f"It passed the layer that decides: {_with_words(deciding)}.", ""
    if not lacking:
        return "verified", layers[-1], f"It passed every layer that counts: {_with_words(layers)}.", ""
    next_step = f"Pass {_labels(deciding or lacking)}."
    if some := [layer for layer in layers if layer.verdict in ("verified", "partial")]:
        passed = f"It passed {len(layers) - len(lacking)} of {len(layers)} layers"
        reason = f"{passed}, but not {_with_words(deciding or lacking)}."
        if deciding:
            reason += " Only that layer verifies it: no other stands in for it."
        return "partial", some[-1], reason, next_step
    if all(layer.verdict == "unsupported" for layer in layers):
        return "unsupported", layers[0], f"No layer can be run: {_with_words(layers)}.", next_step
    untried = next(layer for layer in layers if layer.verdict == "unverified")
    return "unverified", untried, "No layer has passed.", next_step


def _labels(layers: Sequence[Layer]) -> str:
    return listed([quoted(layer.label) for layer in layers])


def _with_words(layers: Sequence[Layer]) -> str:
    return listed([f"{quoted(layer.label)} ({layer.word or 'no result'})" for layer in layers])
