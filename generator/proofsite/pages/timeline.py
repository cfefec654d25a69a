"""The steps of timelines, as pages tell them."""

from typing import NamedTuple

from proofsite.kinds.catalog import layer_label, rung_label
from proofsite.model.addresses import natural_order
from proofsite.model.environments import outcome_word
from proofsite.model.facts import Key
from proofsite.model.grouping import grouped
from proofsite.model.published import Mark, PublishedRun, Step, Timeline
from proofsite.model.verdicts import RANK
from proofsite.pages.ranges import Span
from proofsite.pages.renderer import Renderer

MOST_STEPS = 50


class DatedStep(NamedTuple):
    """One change to one item, with the run that made it."""

    span: Span
    step: Step
    timeline: Timeline
    # Where the item's page is now.
    page: str = ""

    @property
    def remarks(self) -> list[str]:
        """What changed besides the verdict and the status."""
        step = self.step
        remarks = []
        if step.former_id:
            remarks.append(f"renamed from {step.former_id}")
        if step.former_group:
            remarks.append(f"moved from {step.former_group}")
        if step.before and step.after:
            remarks += _changes_of_proof(step.before, step.after)
        return remarks


class RecentSteps(NamedTuple):
    """The newest steps of one item, and how many came before them."""

    steps: list[DatedStep]
    earlier: int
    # None if the item was already verified in the first run.
    verified_since: PublishedRun | None


def recent_steps(renderer: Renderer, key: Key) -> RecentSteps | None:
    """Return what an item's page tells of its history, if it has any."""
    timeline = renderer.timelines.get(key)
    if timeline is None or not timeline.steps:
        return None
    steps = [DatedStep(renderer.span(step.run, timeline.source), step, timeline) for step in reversed(timeline.steps)]
    return RecentSteps(steps[:MOST_STEPS], len(steps[MOST_STEPS:]), _verified_since(steps))


def steps_by_run(renderer: Renderer, first_run: int) -> dict[int, list[DatedStep]]:
    """Return the steps of each run from `first_run` on, worst news first."""
    steps = []
    for key, timeline in renderer.timelines.items():
        for step in timeline.steps:
            if step.run >= first_run:
                span = renderer.span(step.run, timeline.source)
                steps.append(DatedStep(span, step, timeline, renderer.page_of(key)))
    steps.sort(key=lambda dated: (_goodness(dated.step), natural_order(dated.timeline.id)))
    return grouped(steps, lambda dated: dated.step.run)


def _verified_since(newest_first: list[DatedStep]) -> PublishedRun | None:
    for dated in newest_first:
        if dated.step.before is None or dated.step.before.verdict != "verified":
            return dated.span.run
    return None


def _goodness(step: Step) -> int:
    """Order steps as: now failed, worse, removed, any other change, added."""
    before, after = step.before, step.after
    if after is None:
        return 2
    if after.verdict == "failed":
        return 0
    if before is None:
        return 4
    if RANK[after.verdict] < RANK[before.verdict] or after.verdict == "excluded":
        return 1
    return 3


def _changes_of_proof(before: Mark, after: Mark) -> list[str]:
    changes = []
    for name in before.layers | after.layers:
        old = before.layers.get(name) or "no result"
        new = after.layers.get(name) or "no result"
        changes.append(f"{layer_label(name)}: {old} → {new}")
    for name in sorted(before.environments | after.environments):
        old, new = outcome_word(before.environments.get(name)), outcome_word(after.environments.get(name))
        changes.append(f"{name}: {old} → {new}")
    if before.rung != after.rung and before.status == after.status:
        changes.append(f"proof: {rung_label(before.rung)} → {rung_label(after.rung)}")
    return changes
