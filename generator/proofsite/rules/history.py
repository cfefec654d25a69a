"""Rules that look at earlier runs."""

from itertools import groupby, pairwise

from proofsite.model.facts import FLAKY
from proofsite.model.findings import Finding, Findings, about
from proofsite.model.problems import Place
from proofsite.model.published import History, PublishedItem, Timeline, identity_of
from proofsite.model.report import JudgedItem
from proofsite.model.verdicts import RANK, Verdict
from proofsite.rules.context import Context

FLAKY_RUNS = 20
FLAKY_TURNS = 2

_OR_WAIVE = "or add a waiver that says why."


def weakened(context: Context) -> Findings:
    """Find the items that have less proof than in the earlier report."""
    if context.comparison is None:
        return
    yield from _findings_of_repeated_run(context, "weakened")
    # Several ids may be renamed to one, which then gets one finding.
    changes = (*context.comparison.changes, *context.comparison.changed_claims)
    losses = {change.item.identity: (change, change.loss) for change in changes if change.loss}
    for change, loss in losses.values():
        remedy = (
            "Restore the proof"
            if change.new
            else "If it or its source was renamed, list that under `renamed`. If not, restore it"
        )
        yield _about_published(context, change.item, f"{loss.sentence} {remedy}, {_OR_WAIVE}")
    for item in context.comparison.silenced_failures:
        problem = "It was failed, and its source has had no files since its `path` or `optional` was changed."
        yield _about_published(context, item, f"{problem} Check the path, run the suite, {_OR_WAIVE}")


def unproven_removed(context: Context) -> Findings:
    """Find the items that left the count without proof. `weakened` has those that were verified or failed."""
    if context.comparison is None:
        return
    yield from _findings_of_repeated_run(context, "unproven-removed")
    for item, what in context.comparison.shortcuts:
        problem = f"{what}, so the figures rise with nothing proven."
        yield _about_published(context, item, f"{problem} Undo that, {_OR_WAIVE}")


def flaky(context: Context) -> Findings:
    """Find the items that passed only on a retry, or whose verdict keeps changing direction."""
    remedy = "Find what makes it unsteady."
    history = context.history
    timelines = {timeline.identity: timeline for timeline in history.timelines} if history else {}
    for item in context.report.items:
        timeline = timelines.get(identity_of(*item.key)) if timelines else None
        if item.verdict == "verified" and any(FLAKY in result.flags for result in item.ruling.results):
            yield about(item, f"It passed only when tried again. {remedy}")
        elif history and timeline and _turns(item, timeline, history) >= FLAKY_TURNS:
            yield about(item, f"Its verdict has gone back and forth in the last {FLAKY_RUNS} runs. {remedy}")


def _about_published(context: Context, item: PublishedItem, message: str) -> Finding:
    """Return a finding about an item that may be gone."""
    if current := context.report.by_key.get((item.source, item.group, item.id)):
        return about(current, message)
    place = Place(item.files[0]) if item.files else _place_of_source(context, item.source)
    return Finding(source=item.source, group=item.group, id=item.id, place=place, message=message)


def _findings_of_repeated_run(context: Context, rule: str) -> Findings:
    """Yield the last run's losses again if this build repeats it. It sees no change, but must not wipe them out."""
    assert context.comparison
    earlier = context.comparison.old
    if not earlier.history or not context.history:
        return
    if earlier.history.runs != context.history.runs and not context.history.runs[-1].late_commit:
        return
    for old in earlier.findings:
        if old.rule == rule:
            place = Place(old.file, old.line)
            yield Finding(source=old.source, group=old.group, id=old.id, place=place, message=old.message)


def _place_of_source(context: Context, name: str) -> Place:
    source = context.report.by_name.get(name)
    if source and source.files:
        return Place(source.files[0])
    return Place(context.project.config_file)


def _turns(item: JudgedItem, timeline: Timeline, history: History) -> int:
    """Count how often a verdict changed direction lately. Steady progress has no turns."""
    verdicts: list[Verdict] = []
    for step in timeline.own_steps:
        if step.run >= len(history.runs) - FLAKY_RUNS and step.before and step.after:
            verdicts += [step.before.verdict, step.after.verdict]
    # A claim also rises and falls as its tests run and its proof lapses, so only its passes and failures count.
    if item.links_of("verified-by") or item.children or item.records or item.ruling.basis or item.ruling.lapses:
        verdicts = [verdict for verdict in verdicts if verdict in ("verified", "failed")]
    steady = _without_gaps_in_a_failure([verdict for verdict, _ in groupby(verdicts)])
    rises = [RANK[new] > RANK[old] for old, new in pairwise(steady) if old != new]
    return sum(first != second for first, second in pairwise(rises))


def _without_gaps_in_a_failure(verdicts: list[Verdict]) -> list[Verdict]:
    """Leave out each time of no result between two failures, as when a suite did not start."""
    kept: list[Verdict] = []
    for verdict in verdicts:
        if verdict == "failed" and kept[-2:] == ["failed", "unverified"]:
            kept.pop()
        else:
            kept.append(verdict)
    return kept
