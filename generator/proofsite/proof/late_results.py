"""Results that come for an older commit than the one on the site. They count where nothing newer is kept."""

from collections.abc import Callable, Collection, Iterable
from functools import cache

from msgspec.structs import replace

from proofsite.model.facts import DOUBTFUL, WEAK_PASS, Precedes
from proofsite.model.grouping import grouped
from proofsite.model.kept import KeptItem, KeptResult, KeptRun, KeptSource
from proofsite.model.verdicts import RANK

# Tells whether a run that lacks a late item can only have left it out.
WasLeftOut = Callable[[KeptItem, KeptRun], bool]


def with_late_results(
    kept: KeptSource | None, late: KeptSource, precedes: Precedes, was_left_out: WasLeftOut
) -> KeptSource | None:
    """Return a source with the late results of each environment in which they are the newest.

    In the others, it only gains the failures that the newer run skipped or left out. If it gains nothing, return None.
    """
    late_runs = [run for run in late.runs if not run.was_carried]
    newest = {run.environment for run in late_runs}
    late = replace(late, runs=tuple(replace(run, was_carried=True) for run in late.runs))
    if kept is None or kept.kind != late.kind:
        return late
    kept_runs = grouped(_newest_of_each_commit(kept.runs), lambda run: run.environment)
    for run in late_runs:
        if any(_is_as_new(other, run, precedes) for other in kept_runs.get(run.environment, ())):
            newest.discard(run.environment)
    outdated = {run.environment for run in late_runs} - newest
    if _repeats(_only(kept, newest, first_run=0), _only(late, newest, first_run=0)):
        newest = set()
    old = _only(kept, {run.environment for run in kept.runs} - newest, first_run=0)
    joined = _joined(old, _only(late, newest, first_run=len(old.runs)))
    unanswered = replace(late, items=_unanswered(late, kept, precedes, was_left_out), claims=())
    failures = _only(unanswered, outdated, first_run=len(joined.runs))
    if failures.items:
        return _joined(joined, failures)
    return joined if newest else None


def only_failures(
    kept: KeptSource | None, late: KeptSource, precedes: Precedes, was_left_out: WasLeftOut
) -> KeptSource | None:
    """Return a source with those failures of some runs that nothing kept answers, or None if there is none."""
    late = replace(late, runs=tuple(replace(run, was_carried=True) for run in late.runs), claims=())
    if kept is None or kept.kind != late.kind:
        kept = replace(late, runs=(), items=())
    unanswered = replace(late, items=_unanswered(late, kept, precedes, was_left_out))
    failures = _only(unanswered, {run.environment for run in late.runs}, first_run=len(kept.runs))
    return _joined(kept, failures) if failures.items else None


def from_commits(source: KeptSource, is_wanted: Callable[[str], bool]) -> KeptSource:
    """Return what a source has from the runs of some commits."""
    chosen = [number for number, run in enumerate(source.runs) if is_wanted(run.commit)]
    # Claims are kept for an environment's newest run, so they vouch for no other.
    mixed = {run.environment for run in source.runs if not is_wanted(run.commit)}
    part = _of_runs(source, chosen, first_run=0)
    return replace(part, claims=tuple(claim for claim in source.claims if claim.environment not in mixed))


def _joined(old: KeptSource, new: KeptSource) -> KeptSource:
    joined = replace(new, runs=old.runs + new.runs, items=old.items + new.items, claims=old.claims + new.claims)
    return replace(joined, test_files=old.test_files | new.test_files)


def _unanswered(
    late: KeptSource, kept: KeptSource, precedes: Precedes, was_left_out: WasLeftOut
) -> tuple[KeptItem, ...]:
    """Return the late failures, even expected ones, of checks that have only a skip among the kept, or nothing.

    Only a run of the failure's own commit or of a descendant can answer it. Any other never had its code.
    """
    newer: dict[tuple[str, str, str, str], list[KeptResult]] = {}
    for item in kept.items:
        for result in item.results:
            newer.setdefault((item.group, item.id, result.check, kept.runs[result.run].environment), []).append(result)
    by_environment = grouped(kept.runs, lambda run: run.environment)

    @cache
    def last_run_after(environment: str, commit: str) -> KeptRun | None:
        runs = [run for run in by_environment.get(environment, ()) if _may_follow(run.commit, commit, precedes)]
        return runs[-1] if runs else None

    def stands(item: KeptItem, failure: KeptResult) -> bool:
        failed = late.runs[failure.run]
        key = item.group, item.id, failure.check, failed.environment
        results = [
            each for each in newer.get(key, ()) if _may_follow(kept.runs[each.run].commit, failed.commit, precedes)
        ]
        if results:
            return not any(_answers(result, kept.runs[result.run], failure, failed) for result in results)
        last = last_run_after(failed.environment, failed.commit)
        return last is None or was_left_out(item, last)

    items = []
    for item in late.items:
        bad_news = [result for result in item.results if result.outcome == "failed" or DOUBTFUL in result.flags]
        if any(stands(item, result) for result in bad_news):
            items.append(item)
    return tuple(items)


def _answers(result: KeptResult, run: KeptRun, failure: KeptResult, failed: KeptRun) -> bool:
    if result.outcome == "failed" or (DOUBTFUL in result.flags and failure.outcome != "failed"):
        return True
    if run.commit == failed.commit and not (run.time and failed.time and run.time > failed.time):
        return False
    return result.outcome != "unverified" or WEAK_PASS in result.flags


def _may_follow(commit: str, other: str, precedes: Precedes) -> bool:
    """Tell whether a commit is another or a descendant of it, as far as they are known."""
    return not (commit and other) or commit == other or precedes(other, commit)


def _newest_of_each_commit(runs: Iterable[KeptRun]) -> list[KeptRun]:
    """Return the newest run of each commit in each environment. The commit's other shards are no newer than it."""
    shards = grouped(runs, lambda run: (run.environment, run.commit)).values()
    return [max(own, key=lambda run: (run.time is not None, run.time)) for own in shards]


def _is_as_new(kept: KeptRun, late: KeptRun, precedes: Precedes) -> bool:
    """Tell whether a kept run keeps its place. Of two runs of one commit, the later counts."""
    if not _may_follow(late.commit, kept.commit, precedes):
        return True
    if precedes(kept.commit, late.commit):
        return False
    return bool(kept.time and late.time and kept.time > late.time)


def _repeats(kept: KeptSource, late: KeptSource) -> bool:
    return kept.items == late.items and [_untimed(run) for run in kept.runs] == [_untimed(run) for run in late.runs]


def _untimed(run: KeptRun) -> KeptRun:
    return replace(run, time=None, was_carried=False)


def _only(source: KeptSource, environments: Collection[str], first_run: int) -> KeptSource:
    """Return what a source has from some environments, with its runs numbered from `first_run`."""
    chosen = [number for number, run in enumerate(source.runs) if run.environment in environments]
    claims = tuple(claim for claim in source.claims if claim.environment in environments)
    return replace(_of_runs(source, chosen, first_run), claims=claims)


def _of_runs(source: KeptSource, chosen: list[int], first_run: int) -> KeptSource:
    numbers = {old: new for new, old in enumerate(chosen, first_run)}
    items = []
    for item in source.items:
        own = _with_runs(item, numbers)
        if own.results or (chosen and not item.results):
            items.append(own)
    return replace(source, runs=tuple(source.runs[number] for number in chosen), items=tuple(items))


def _with_runs(item: KeptItem, numbers: dict[int, int]) -> KeptItem:
    results = tuple(replace(result, run=numbers[result.run]) for result in item.results if result.run in numbers)
    if results and len(results) < len(item.results):
        worst = min(results, key=lambda result: RANK[result.outcome])
        is_of_a_result = any(result.word == item.status for result in item.results)
        item = replace(item, status=worst.word if is_of_a_result else item.status, verdict=None)
    return replace(item, results=results)
