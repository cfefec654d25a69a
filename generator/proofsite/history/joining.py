"""Making one timeline of two, where two names turn out to be one item."""

from collections.abc import Iterable

from msgspec.structs import replace

from proofsite.model.published import Mark, PublishedItem, Step, Timeline


def with_former_pages(timeline: Timeline, pages: Iterable[str]) -> Timeline:
    """Return a timeline with more addresses that its item once had."""
    return replace(timeline, former_pages=tuple(dict.fromkeys([*timeline.former_pages, *pages])))


def joined(timeline: Timeline, earlier: Timeline) -> Timeline:
    """Return a timeline with the steps and addresses of another."""
    steps = [*timeline.steps, *[step for step in earlier.steps if step not in timeline.steps]]
    steps.sort(key=lambda step: step.run)
    return with_former_pages(replace(timeline, steps=tuple(steps)), earlier.former_pages)


def of_another_id(timeline: Timeline) -> Timeline:
    """Return the timeline of an id that is merged into one which had failed already."""
    return replace(timeline, steps=tuple(replace(step, is_of_another_id=True) for step in timeline.steps))


def joined_late(timeline: Timeline, gone: Timeline, item: PublishedItem) -> Timeline:
    """Return an item's timeline with that of a name which seemed to be removed, and was in truth renamed to it."""
    if not gone.steps or gone.steps[-1].after:
        return joined(timeline, gone)
    *before, removal = gone.steps
    rename = replace(removal, former_id=gone.id if gone.id != item.id else "")
    if gone.group.casefold() != item.group.casefold():
        rename = replace(rename, former_group=gone.group)
    steps = list(timeline.steps)
    arrival = next((step for step in steps if step.before is None and step.run >= removal.run), None)
    if arrival and arrival.run > removal.run:
        # For some runs it really had neither name.
        steps[steps.index(arrival)] = replace(rename, run=arrival.run, before=None, after=arrival.after)
        return joined(replace(timeline, steps=tuple(steps)), gone)
    rename = replace(rename, after=_standing_at(removal.run, steps, item))
    if rename != Step(removal.run, removal.before, removal.before):
        before.append(rename)
    others = tuple(step for step in steps if step is not arrival)
    gone = replace(gone, steps=tuple(before))
    if arrival is None and _standing_at(removal.run - 1, steps, item).verdict == "failed":
        gone = of_another_id(gone)
    return joined(replace(timeline, steps=others), gone)


def _standing_at(run: int, steps: list[Step], item: PublishedItem) -> Mark:
    """Return how an item stood after some run."""
    marks = [step.after for step in reversed(steps) if step.run <= run]
    marks += [step.before for step in steps if step.run > run]
    mark = next(filter(None, marks), None) or item
    return Mark(mark.verdict, mark.status, mark.rung)
