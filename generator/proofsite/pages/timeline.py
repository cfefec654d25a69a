"""History as pages tell it."""

from collections.abc import Iterator
from typing import NamedTuple

from proofsite.model.details import LAYER_LABELS, Key
from proofsite.model.published import Run, Step, Trail
from proofsite.model.verdicts import RANK
from proofsite.pages.renderer import Edition, grouped

MOST_STEPS = 50


class Moment(NamedTuple):
    run: Run
    step: Step
    trail: Trail
    # Where the item's page is now.
    page: str = ""

    @property
    def remarks(self) -> list[str]:
        return list(_remarks(self.step))


class Past(NamedTuple):
    moments: list[Moment]
    earlier: int
    # None if the item was already verified in the first run.
    verified_since: Run | None


_UNCHANGED = Past([], 0, None)


def when(edition: Edition, run: int) -> Run:
    assert edition.site
    return edition.site.history.runs[run]


def past_of(edition: Edition, key: Key) -> Past:
    trail = edition.trails.get(key)
    if trail is None:
        return _UNCHANGED
    moments = [Moment(when(edition, step.run), step, trail) for step in reversed(trail.steps)]
    rose = (each.run for each in moments if not each.step.before or each.step.before.verdict != "verified")
    return Past(moments[:MOST_STEPS], len(moments[MOST_STEPS:]), next(rose, None))


def moments_by_run(edition: Edition, first_run: int) -> dict[int, list[Moment]]:
    """The changes of each run from `first_run` on, worst news first."""
    moments = (
        Moment(when(edition, step.run), step, trail, edition.page_of(key))
        for key, trail in edition.trails.items()
        for step in trail.steps
        if step.run >= first_run
    )
    return grouped((moment.step.run, moment) for moment in sorted(moments, key=lambda moment: _badness(moment.step)))


def _badness(step: Step) -> int:
    if step.after and step.after.verdict == "failed":
        return 0
    if step.before and step.after:
        return 1 if RANK[step.after.verdict] < RANK[step.before.verdict] or step.after.verdict == "excluded" else 3
    return 2 if step.before else 4


def _remarks(step: Step) -> Iterator[str]:
    if step.former_id:
        yield f"renamed from {step.former_id}"
    if step.former_group:
        yield f"moved from {step.former_group}"
    if step.before and step.after:
        before, after = step.before.layers, step.after.layers
        for name in before | after:
            old, new = (words.get(name) or "no result" for words in (before, after))
            yield f"{LAYER_LABELS.get(name, name)}: {old} → {new}"
        if step.before.rung != step.after.rung and step.before.status == step.after.status:
            yield f"proof: {step.before.rung} → {step.after.rung}"
