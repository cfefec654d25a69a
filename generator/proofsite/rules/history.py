"""Rules that look at earlier runs."""

from itertools import pairwise

from proofsite.model.details import Case, Task
from proofsite.model.problems import Place
from proofsite.model.published import Trail
from proofsite.model.report import Finding
from proofsite.model.verdicts import RANK
from proofsite.rules.context import Context, Findings, about

FLAKY_RUNS = 20
FLAKY_TURNS = 2


def weakened(context: Context) -> Findings:
    yield from _losses_of_repeated_run(context)
    changes = context.comparison.changes if context.comparison else []
    for change in {change.item.identity: change for change in changes if change.loss}.values():
        item, message = change.item, f"{change.loss} Restore the proof, or add a waiver that says why."
        if change.new:
            yield about(context.report.by_key[item.source, item.group, item.id], message)
        else:
            source = context.report.by_name.get(item.source)
            place = Place(source.files[0] if source and source.files else context.project.config_file)
            yield Finding(source=item.source, group=item.group, id=item.id, place=place, message=message)


def _losses_of_repeated_run(context: Context) -> Findings:
    """A build that repeats the last run sees no change, but must not wipe out what that run weakened."""
    earlier = context.comparison.old if context.comparison else None
    if earlier and earlier.history and context.history and earlier.history.runs == context.history.runs:
        for old in earlier.findings:
            if old.rule == "weakened":
                place = Place(old.file, old.line)
                yield Finding(source=old.source, group=old.group, id=old.id, place=place, message=old.message)


def flaky(context: Context) -> Findings:
    history, remedy = context.history, "Find what makes it unsteady."
    trails = {(trail.source, trail.group, trail.id): trail for trail in history.trails} if history else {}
    for item in context.report.items:
        if isinstance(item.detail, Case) and item.verdict == "verified" and any(run.flaky for run in item.detail.runs):
            yield about(item, f"It passed only when tried again. {remedy}")
        elif history and (trail := trails.get(item.key)):
            # A task also rises and falls with whether an optional suite ran, so for it only failures count.
            only_failures = isinstance(item.detail, Task) and bool(item.detail.gates)
            if _turns(trail, len(history.runs) - FLAKY_RUNS, only_failures) >= FLAKY_TURNS:
                yield about(item, f"Its verdict has gone back and forth in the last {FLAKY_RUNS} runs. {remedy}")


def _turns(trail: Trail, first_run: int, only_failures: bool) -> int:
    """How often the verdict changed direction. Steady progress has no turns."""
    moves = [
        (step.before.verdict, step.after.verdict)
        for step in trail.steps
        if step.run >= first_run and step.before and step.after
    ]
    rises = [
        RANK[new] > RANK[old] for old, new in moves if old != new and (not only_failures or "failed" in (old, new))
    ]
    return sum(first != second for first, second in pairwise(rises))
