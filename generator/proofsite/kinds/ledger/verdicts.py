"""What a row of a ledger proves."""

from typing import NamedTuple

from proofsite.kinds import statuses
from proofsite.kinds.ledger.rows import SHARED, is_coverage_row, is_goal, is_synthetic, wiring_of
from proofsite.kinds.ledger.words import LEVELS, LIVE_FIRE, RUNG_OF_LEVEL
from proofsite.model.facts import Item, SourceFacts
from proofsite.model.report import Ruling
from proofsite.model.verdicts import Verdict


class _Line(NamedTuple):
    """One line of the table of verdicts."""

    verdict: Verdict
    reason: str
    next_step: str = ""
    rung: str = "none"


_FIRE_IT = 'Fire this id through the real entry point, and record "id" (or "id_drop" for an expected drop).'
_NEXT_STEPS = {
    "pipeline": _FIRE_IT,
    "feed": _FIRE_IT,
    "none": _FIRE_IT,
    "unsupported": "Add a way to fire it, then fire it for real.",
    "fail": "Fix the fault, and fire it again.",
}
_BY_LEVEL = {
    level: _Line(word.verdict, word.meaning, _NEXT_STEPS.get(level, ""), RUNG_OF_LEVEL.get(level, "none"))
    for level, word in LEVELS.items()
}
_INJECT_FAILED = _Line(
    "failed",
    "Its inject failed. That is the check of its wiring, which is broken whatever its level says.",
    "Fix the wiring so that the inject passes.",
)
_NO_CAMERA = _Line(
    "excluded", "Its camera column is false, so live proof is not a goal.", "Nothing, unless it becomes a goal."
)
_NO_SHARED = _Line(
    "unverified",
    'It claims "pipeline", but its notes name no shared pipeline. A pass by another id proves nothing about this one.',
    "Name the pipeline that it shares with shared=<name> in its notes, or fire this id for real.",
)
_SYNTHETIC = _Line(
    "unverified", "It claims a live level, but it ran through inject or domain_feed, which prove wiring only.", _FIRE_IT
)
_WIRED_ONLY = _Line("unverified", f"{LEVELS['none'].meaning} Its inject passed, but that proves wiring only.", _FIRE_IT)


def ruling_for(item: Item, source: SourceFacts) -> Ruling:
    """Judge a row of a coverage ledger by its level and its inject, and any other by its mapped status."""
    if not is_coverage_row(item):
        return statuses.ruling_for(item, source)
    line = _first_match(item)
    claim = f'Live level "{item.status}".' if item.results_of(LIVE_FIRE) else "None: it has no ledger row."
    return Ruling(
        verdict=line.verdict,
        claim=claim,
        reason=line.reason,
        next_step=line.next_step,
        rung=line.rung,
        results=item.results,
    )


def _first_match(item: Item) -> _Line:
    level, wiring = item.status, wiring_of(item.results)
    if level == "fail":
        return _BY_LEVEL["fail"]
    if wiring == "failed":
        return _INJECT_FAILED
    if not is_goal(item):
        return _NO_CAMERA
    if level == "pipeline" and not item.private(SHARED):
        return _NO_SHARED
    if level in RUNG_OF_LEVEL and is_synthetic(item):
        return _SYNTHETIC
    if level == "none" and wiring == "pass":
        return _WIRED_ONLY
    if level == "pipeline":
        reason = f"Its notes say that it shares the pipeline {item.quote(SHARED)}. It may never have been fired itself."
        return _BY_LEVEL[level]._replace(reason=reason)
    return _BY_LEVEL[level]
