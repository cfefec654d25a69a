"""What got worse lately, and is still worse. A site is published many times a day, so one run is too short a look."""

from datetime import timedelta
from typing import NamedTuple

from proofsite.model.addresses import natural_order
from proofsite.model.published import History, Mark, PublishedRun, Step, Timeline
from proofsite.model.report import JudgedItem
from proofsite.model.verdicts import RANK, Verdict
from proofsite.pages.failures import distance_from_cause
from proofsite.pages.ranges import Span
from proofsite.pages.renderer import Renderer

_LATELY = timedelta(days=7)


class Setback(NamedTuple):
    """An item that stands lower than it lately did."""

    timeline: Timeline
    page: str
    # None once it is removed.
    item: JudgedItem | None
    # None for an item that is new, and for one that was removed.
    before: Verdict | None
    now: Verdict | None
    # The run in which it last fell.
    run: int
    span: Span


class Setbacks(NamedTuple):
    """All that got worse since some run."""

    since: PublishedRun
    items: list[Setback]


def setbacks_of(renderer: Renderer) -> Setbacks | None:
    """Return what got worse in the week up to the latest run, if it is not the first."""
    history = renderer.history
    first = _first_recent_run(history)
    earlier = [run for run in history.runs[:first] if not run.unreported]
    if not earlier:
        return None
    items = []
    for key, timeline in renderer.timelines.items():
        # A result that stands for a whole suite is gone once the suite loads again.
        if timeline.last and timeline.last.stands_for:
            continue
        item = renderer.report.by_key.get(key)
        steps = renderer.onsets.without_gaps(item, [step for step in timeline.own_steps if step.run >= first])
        if falls := _falls_in(steps):
            now, run = _verdict_of(steps[-1].after), falls[-1].run
            span = renderer.span(run, timeline.source)
            items.append(Setback(timeline, renderer.page_of(key), item, _fallen_from(falls, now), now, run, span))
    return Setbacks(earlier[-1], sorted(items, key=_urgency))


def _urgency(setback: Setback) -> tuple[object, ...]:
    """Order setbacks as: failures first and removals last, then the newest first, then causes before their effects."""
    distance = distance_from_cause(setback.item) if setback.item else 0
    return setback.now != "failed", setback.now is None, -setback.run, distance, natural_order(setback.timeline.id)


def _first_recent_run(history: History) -> int:
    """Return the number of the first run whose changes are recent. Those of the latest always are."""
    runs = history.runs
    reported = [number for number, run in enumerate(runs) if not run.unreported]
    recent = [number for number in reported[1:] if runs[-1].time - runs[number].time <= _LATELY]
    return min(recent, default=len(runs) - 1)


def _falls_in(steps: list[Step]) -> list[Step]:
    """Return the steps at which an item left a better standing than it has now."""
    if not steps:
        return []
    now = _verdict_of(steps[-1].after)
    return [step for step in steps if _is_worse(_verdict_of(step.before), now)]


def _fallen_from(falls: list[Step], now: Verdict | None) -> Verdict | None:
    """Return the best verdict that an item lost or, if it has left the count, the one with which it left."""
    if now is None or now == "excluded":
        return _verdict_of(falls[-1].before)
    return _verdict_of(max(falls, key=_height_and_run).before)


def _verdict_of(mark: Mark | None) -> Verdict | None:
    return mark.verdict if mark else None


def _height_and_run(step: Step) -> tuple[int, int]:
    if step.before is None or step.before.verdict == "excluded":
        return -1, step.run
    return RANK[step.before.verdict], step.run


def _is_worse(before: Verdict | None, now: Verdict | None) -> bool:
    """Tell whether a change is bad news. So is leaving the count, which could hide any."""
    if before is None or before == "excluded":
        return now == "failed"
    if now is None or now == "excluded":
        return True
    return RANK[now] < RANK[before]
