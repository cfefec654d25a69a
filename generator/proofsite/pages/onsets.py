"""When an item fell. Runs in which it had no result, as when a suite did not start, neither begin nor end a failure."""

from collections.abc import Sequence

from proofsite.model.published import Mark, Step, Timeline


def without_gaps(steps: Sequence[Step]) -> list[Step]:
    """Return some steps with each time of no result left out, if that has ended. One step then bridges it."""
    kept: list[Step] = []
    gap_start: int | None = None
    for step in steps:
        if gap_start is not None and _is_a_result(step.after):
            step = Step(step.run, kept[gap_start].before, step.after)
            del kept[gap_start:]
            gap_start = None
        elif _is_a_result(step.before) and not _is_a_result(step.after):
            gap_start = len(kept)
        kept.append(step)
    return kept


def onset_of_failure(timeline: Timeline | None) -> int:
    """Return the number of the run in which a failed item first failed, of those with no pass after them."""
    for step in reversed(without_gaps(timeline.steps if timeline else ())):
        if step.before is None or step.before.verdict != "failed":
            return step.run
    return 0


def _is_a_result(mark: Mark | None) -> bool:
    return mark is not None and mark.verdict not in ("unverified", "excluded")
