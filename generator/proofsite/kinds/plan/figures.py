"""The figures of a plan: what is declared done, beside what is proven."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property

from proofsite.kinds.figures import Figures
from proofsite.kinds.plan.tasks import is_dark, state_of
from proofsite.kinds.plan.words import TIERS, tier_label
from proofsite.model.grouping import grouped
from proofsite.model.report import JudgedItem


@dataclass(frozen=True)
class PlanFigures(Figures):
    """Counts over some tasks of one plan."""

    @cached_property
    def done(self) -> int:
        """How many are declared done."""
        return sum(state_of(task) == "done" for task in self.items)

    @cached_property
    def next_task(self) -> JudgedItem | None:
        """The first that is open or in progress."""
        for task in self.items:
            if state_of(task) in ("open", "in-progress"):
                return task
        return None

    @cached_property
    def proofs(self) -> list[tuple[str, int]]:
        """How many verified tasks rest on each sort of proof."""
        counts = Counter(sort_of_proof(task) for task in self.items if task.verdict == "verified")
        sorts = ["runtime", "hermetic"]
        if counts["other"]:
            sorts.append("other")
        return [(sort, counts[sort]) for sort in sorts]

    @cached_property
    def without_dark(self) -> "PlanFigures | None":
        """The same figures without the systems that are switched off, if there are any."""
        dark = {group.name for group in self.source.groups if is_dark(group)}
        if not dark:
            return None
        tasks = [task for task in self.items if task.group not in dark]
        return PlanFigures(self.source, tasks, self.filters | {"dark": "no"})

    @cached_property
    def tiers(self) -> list[tuple[str, "PlanFigures"]]:
        """The label and figures of each tier: the built-in ones first, then a team's own."""
        by_tier = grouped(self.items, lambda task: task.shown("tier"))
        own_tiers = sorted(by_tier.keys() - TIERS.keys() - {""})
        tiers = []
        for tier in (*TIERS, *own_tiers):
            if tier in by_tier:
                tiers.append((tier_label(tier), PlanFigures(self.source, by_tier[tier], self.filters | {"tier": tier})))
        return tiers


def sort_of_proof(task: JudgedItem) -> str:
    """Return where a verified task's proof ran. `other` is a sign-off or a team's own word, which do not say."""
    ruling = task.ruling
    if ruling.rung == "runtime":
        return "runtime"
    if ruling.links or any(proof.word == "hermetic-green" for proof in ruling.results):
        return "hermetic"
    return "other"
