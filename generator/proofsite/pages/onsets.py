"""When an item fell. Runs in which it had no result, as when a suite did not start, neither begin nor end a failure."""

from collections.abc import Mapping, Sequence
from functools import cached_property

from proofsite.kinds.claims.gates import gates_of
from proofsite.model.facts import Key
from proofsite.model.published import Mark, Step, Timeline
from proofsite.model.report import JudgedItem, Report

_NO_RESULT = ("unverified", "excluded")


class Onsets:
    """Reads the timelines of a report's items."""

    def __init__(self, report: Report, timelines: Mapping[Key, Timeline]) -> None:
        self._report = report
        self._timelines = timelines

    def without_gaps(self, item: JudgedItem | None, steps: Sequence[Step]) -> list[Step]:
        """Return some steps of an item with each time of no result left out, if that has ended. One step bridges it."""
        kept: list[Step] = []
        gap_start: int | None = None
        # With typed proof, a claim whose tests did not start is partial.
        gaps = (*_NO_RESULT, "partial") if self._is_a_failed_claim(item) else _NO_RESULT
        for step in steps:
            had_a_result, has_a_result = _is_a_result(step.before, gaps), _is_a_result(step.after, gaps)
            if gap_start is not None and has_a_result:
                if not self._may_hide_a_pass(item, kept[gap_start]):
                    step = Step(step.run, kept[gap_start].before, step.after)
                    del kept[gap_start:]
                gap_start = None
            elif had_a_result and not has_a_result:
                gap_start = len(kept)
            kept.append(step)
        return kept

    def of_failure(self, item: JudgedItem) -> int:
        """Return the number of the run in which a failed item first failed, of those with no pass after them."""
        timeline = self._timelines.get(item.key)
        for step in reversed(self.without_gaps(item, timeline.own_steps if timeline else ())):
            if step.before is None or step.before.verdict != "failed":
                return step.run
        return 0

    def _is_a_failed_claim(self, item: JudgedItem | None) -> bool:
        return item is not None and item.verdict == "failed" and self._report.by_name[item.source].has_claims

    def _may_hide_a_pass(self, item: JudgedItem | None, into_gap: Step) -> bool:
        """Tell whether a failed claim's checks may have passed in a gap. An unfinished one is unverified even then."""
        if item is None or not self._is_a_failed_claim(item):
            return False
        return item.key not in self._earliest_below or self._earliest_below[item.key] >= into_gap.run

    @cached_property
    def _earliest_below(self) -> dict[Key, int]:
        """For each failed claim, the earliest onset of its failed checks and those of the failed claims below it."""
        failed = [claim for claim in self._report.claims.values() if claim.verdict == "failed"]
        parents: dict[Key, list[Key]] = {}
        for claim in failed:
            for child in self._report.children_of(claim):
                parents.setdefault(child.key, []).append(claim.key)
        earliest: dict[Key, int] = {}
        # The earliest go up first, so each claim is reached once.
        for onset, start in sorted(self._onsets_of_gates(failed)):
            waiting = [start]
            while waiting:
                key = waiting.pop()
                if key not in earliest:
                    earliest[key] = onset
                    waiting += parents.get(key, ())
        return earliest

    def _onsets_of_gates(self, claims: Sequence[JudgedItem]) -> list[tuple[int, Key]]:
        """Return the earliest onset in each gate that has failed checks, with the gate's claim."""
        # Thousands of claims may share the targets of one link.
        by_targets: dict[int, int | None] = {}
        onsets = []
        for claim in claims:
            for gate in gates_of(claim):
                if id(gate.targets) not in by_targets:
                    by_targets[id(gate.targets)] = self._earliest_of(gate.targets.items)
                if (onset := by_targets[id(gate.targets)]) is not None:
                    onsets.append((onset, claim.key))
        return onsets

    def _earliest_of(self, keys: Sequence[Key]) -> int | None:
        checks = [self._report.by_key[key] for key in keys]
        return min((self.of_failure(check) for check in checks if check.verdict == "failed"), default=None)


def _is_a_result(mark: Mark | None, gaps: Sequence[str]) -> bool:
    return mark is not None and mark.verdict not in gaps
