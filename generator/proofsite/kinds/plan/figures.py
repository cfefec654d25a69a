"""The figures of a plan: what is declared done, beside what is proven."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property

from proofsite.kinds.figures import Figures
from proofsite.kinds.plan.tasks import is_dark, state_of
from proofsite.kinds.plan.waiting import Waiting, is_finished, is_to_do
from proofsite.kinds.plan.words import TIERS, tier_label
from proofsite.model.addresses import natural_order
from proofsite.model.grouping import grouped
from proofsite.model.report import JudgedItem
from proofsite.model.wording import NO_WORD, word_or_empty


@dataclass(frozen=True)
class PlanFigures(Figures):
    """Counts over some tasks of one plan."""

    waiting: Waiting

    @cached_property
    def done(self) -> int:
        """How many are declared done."""
        return sum(state_of(task) == "done" for task in self.items)

    @cached_property
    def next_task(self) -> JudgedItem | None:
        """The first that is open or in progress, and waits for nothing."""
        for task in self.items:
            if is_to_do(task) and not self.waiting.why(task):
                return task
        return None

    @cached_property
    def first_to_do(self) -> JudgedItem | None:
        """The first that is open or in progress, whether or not it waits."""
        return next(filter(is_to_do, self.items), None)

    @cached_property
    def is_finished(self) -> bool:
        """Whether every one is declared done, or was cancelled."""
        return all(map(is_finished, self.items))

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
        return self._of(tasks, dark="no")

    @cached_property
    def tiers(self) -> list[tuple[str, "PlanFigures"]]:
        """The label and figures of each tier: the built-in ones, a team's own, and last the tasks that have none."""
        by_tier = grouped(self.items, lambda task: task.shown("tier").casefold())
        untiered = by_tier.pop("", [])
        built_in = [tier.lower() for tier in TIERS if tier.lower() in by_tier]
        tiers = []
        for key in (*built_in, *sorted(by_tier.keys() - set(built_in), key=natural_order)):
            tier = by_tier[key][0].shown("tier")
            tiers.append((tier_label(tier), self._of(by_tier[key], tier=word_or_empty(tier))))
        if tiers and untiered:
            tiers.append(("No tier", self._of(untiered, tier=NO_WORD)))
        return tiers

    def _of(self, tasks: list[JudgedItem], **filters: str) -> "PlanFigures":
        return PlanFigures(self.source, tasks, self.filters | filters, self.waiting)


def sort_of_proof(task: JudgedItem) -> str:
    """Return where a verified task's proof ran. `other` is a sign-off or a team's own word, which do not say."""
    ruling = task.ruling
    if ruling.rung == "runtime":
        return "runtime"
    if ruling.links or any(proof.word == "hermetic-green" for proof in ruling.results):
        return "hermetic"
    return "other"
