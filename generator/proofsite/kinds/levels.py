"""What a row of a native ledger proves."""

from typing import NamedTuple

from proofsite.model.details import Event
from proofsite.model.report import Word
from proofsite.model.verdicts import Verdict


class Ruling(NamedTuple):
    verdict: Verdict
    reason: str
    next_step: str = ""
    rung: str = "none"


_FIRE_IT = 'Fire this id through the real entry point, and record "id" (or "id_drop" for an expected drop).'

LEGEND = (
    Word("id", "verified", "This id was fired for real, and the expected result was asserted."),
    Word("id_drop", "verified", "This id was fired for real, and was dropped for the reason that was expected."),
    Word("pipeline", "partial", "A pipeline that this id shares was proven. This id itself may never have been fired."),
    Word("feed", "partial", "Only the feed was called, with a synthetic payload. That skips the real trigger."),
    Word("none", "unverified", "Nothing fired this id in this run."),
    Word("unsupported", "unsupported", "There is no dependable way to fire this id."),
    Word("fail", "failed", "This id was fired, and the result was not the expected one."),
)
_MEANINGS = {word.word: word.meaning for word in LEGEND}
_RULINGS = {
    "id": Ruling("verified", _MEANINGS["id"], rung="id"),
    "id_drop": Ruling("verified", _MEANINGS["id_drop"], rung="id"),
    "pipeline": Ruling("partial", _MEANINGS["pipeline"], _FIRE_IT, "pipeline"),
    "feed": Ruling("partial", _MEANINGS["feed"], _FIRE_IT, "feed"),
    "none": Ruling("unverified", _MEANINGS["none"], _FIRE_IT),
    "unsupported": Ruling("unsupported", _MEANINGS["unsupported"], "Add a way to fire it, then fire it for real."),
    "fail": Ruling("failed", _MEANINGS["fail"], "Fix the fault, and fire it again."),
}
_INJECT_FAILED = Ruling(
    "failed",
    "Its inject failed, so its wiring is broken whatever its live level says.",
    "Fix the wiring so that the inject passes.",
)
_NO_CAMERA = Ruling(
    "excluded", "Its camera column is false, so live proof is not a goal.", "Nothing, unless it becomes a goal."
)
_NO_SHARED = Ruling(
    "unverified",
    'It claims "pipeline", but its notes name no shared pipeline. A pass by another id proves nothing about this one.',
    "Name the pipeline that it shares with shared=<name> in its notes, or fire this id for real.",
)
_SYNTHETIC = Ruling(
    "unverified", "It claims a live level, but it ran through inject or domain_feed, which prove wiring only.", _FIRE_IT
)
_WIRED_ONLY = Ruling("unverified", f"{_MEANINGS['none']} Its inject passed, but that proves wiring only.", _FIRE_IT)


def rule_on(level: str, event: Event) -> Ruling:
    """The first match wins."""
    if level == "fail":
        return _RULINGS["fail"]
    if event.inject == "failed":
        return _INJECT_FAILED
    if not event.camera:
        return _NO_CAMERA
    if level == "pipeline" and not event.shared:
        return _NO_SHARED
    if level in ("id", "id_drop", "pipeline", "feed") and event.synthetic:
        return _SYNTHETIC
    if level == "none" and event.inject == "pass":
        return _WIRED_ONLY
    return _RULINGS[level]
