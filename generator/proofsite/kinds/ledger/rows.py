"""What the facts about a row of a coverage ledger come to."""

from collections.abc import Iterable

from proofsite.kinds.kind import Memory
from proofsite.kinds.ledger.words import INJECT, LIVE_FIRE, RUNG_OF_LEVEL, SYNTHETIC_PIPELINES, Wiring
from proofsite.model.facts import Fields, Item, Result
from proofsite.model.report import JudgedItem

# The known field with the pipeline that a row's notes say it shares.
SHARED = "notes.shared"


def is_coverage_row(item: Item) -> bool:
    """Tell a row of a coverage ledger from one that has only a mapped status."""
    return bool(item.private("camera"))


def is_goal(item: Item) -> bool:
    """Tell whether live proof of this id is a goal."""
    return item.private("camera") == "true"


def wiring_of(results: Iterable[Result]) -> Wiring:
    """Return what the injects among a row's results come to. A failure outweighs a pass."""
    wiring: Wiring = "not run"
    for result in results:
        if result.check == INJECT and result.word == "failed":
            return "failed"
        if result.check == INJECT and result.word == "pass":
            wiring = "pass"
    return wiring


def is_synthetic(item: Item) -> bool:
    """Tell whether a row ran through a pipeline that only calls the handler."""
    return item.private("pipeline").casefold() in SYNTHETIC_PIPELINES


def is_witness(item: JudgedItem) -> bool:
    """Tell whether a row's own id was fired for real and passed, which vouches for its pipeline."""
    if RUNG_OF_LEVEL.get(item.status) != "id" or is_synthetic(item):
        return False
    # An id that is no goal has no verdict to go by, and was fired all the same.
    if item.verdict == "excluded":
        return all(result.run.is_sound for result in item.results)
    return item.verdict == "verified"


def own_values(item: Item) -> Fields:
    """Return a row's own fields as text."""
    if not is_coverage_row(item):
        return {}
    return {"camera": item.shown("camera"), "inject": wiring_of(item.results), "pipeline": item.shown("pipeline")}


def remember(item: JudgedItem) -> Memory:
    """Return which of a row's two checks passed, and which failed."""
    if not is_coverage_row(item):
        return Memory()
    passed, broken = [], []
    if item.ruling.rung != "none":
        passed.append(LIVE_FIRE)
    if item.status == "fail":
        broken.append(LIVE_FIRE)
    wiring = wiring_of(item.results)
    if wiring == "pass":
        passed.append(INJECT)
    if wiring == "failed":
        broken.append(INJECT)
    return Memory(tuple(passed), tuple(broken))
