"""When an item fell. Runs in which it had no result, as when a suite did not start, neither begin nor end a failure."""

from collections.abc import Iterator, Sequence

from proofsite.kinds.claims.gates import gates_of
from proofsite.model.published import Mark, Step
from proofsite.model.report import JudgedItem, Report
from proofsite.pages.renderer import Renderer


def without_gaps(renderer: Renderer, item: JudgedItem | None, steps: Sequence[Step]) -> list[Step]:
    """Return some steps of an item with each time of no result left out, if that has ended. One step bridges it."""
    kept: list[Step] = []
    gap_start: int | None = None
    for step in steps:
        if gap_start is not None and _is_a_result(step.after):
            if not _may_hide_a_pass(renderer, item, kept[gap_start]):
                step = Step(step.run, kept[gap_start].before, step.after)
                del kept[gap_start:]
            gap_start = None
        elif _is_a_result(step.before) and not _is_a_result(step.after):
            gap_start = len(kept)
        kept.append(step)
    return kept


def onset_of_failure(renderer: Renderer, item: JudgedItem) -> int:
    """Return the number of the run in which a failed item first failed, of those with no pass after them."""
    timeline = renderer.timelines.get(item.key)
    for step in reversed(without_gaps(renderer, item, timeline.steps if timeline else ())):
        if step.before is None or step.before.verdict != "failed":
            return step.run
    return 0


def _is_a_result(mark: Mark | None) -> bool:
    return mark is not None and mark.verdict not in ("unverified", "excluded")


def _may_hide_a_pass(renderer: Renderer, item: JudgedItem | None, into_gap: Step) -> bool:
    """Tell whether a failed claim's checks may have passed in a gap. An unfinished one is unverified even then."""
    if item is None or item.verdict != "failed" or not renderer.report.by_name[item.source].has_claims:
        return False
    return all(onset_of_failure(renderer, check) >= into_gap.run for check in _failed_checks(renderer.report, item))


def _failed_checks(report: Report, claim: JudgedItem) -> Iterator[JudgedItem]:
    """Yield the failed tests and rows of a claim, and of the failed claims below it."""
    waiting, seen = [claim], {claim.key}
    while waiting:
        current = waiting.pop()
        for gate in gates_of(current):
            checks = (report.by_key[key] for key in gate.targets.items)
            yield from (check for check in checks if check.verdict == "failed")
        for child in report.children_of(current):
            if child.verdict == "failed" and child.key not in seen:
                seen.add(child.key)
                waiting.append(child)
