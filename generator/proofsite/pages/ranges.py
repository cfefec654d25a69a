"""Which commits a change may be from. The site sees only those that were reported."""

from typing import NamedTuple

from msgspec.structs import replace

from proofsite.model.published import History, PublishedRun


class Span(NamedTuple):
    """A run, with the commit that it was compared with if that is not the one just before its own."""

    run: PublishedRun
    since: str = ""
    is_rollback: bool = False


def span_of(history: History, number: int, source: str = "") -> Span:
    """Return the commits that a run's changes are from. Those of a source reach back to the last run that had it."""
    runs, run = history.runs, history.runs[number]
    if tested := run.carried.get(source):
        # Its results came from a job of their own.
        parents = [each.parent for each in (*runs, *history.late_runs) if each.commit == tested]
        run = replace(run, commit=tested, parent=next(filter(None, parents), ""), modified=False)
    before = _last_before(history, number, source)
    if before is None:
        before = _last_before(history, number, "")
    if before is None or not run.commit:
        return Span(run)
    since, between = runs[before].carried.get(source) or runs[before].commit, runs[before + 1 : number + 1]
    is_rollback = any(each.is_rollback for each in between)
    # A run of the first release does not name its parent.
    seems_next = not (run.parent or tested or is_rollback) and len(between) == 1
    if seems_next or since in ("", run.commit, run.parent):
        return Span(run)
    return Span(run, since, is_rollback)


def _last_before(history: History, number: int, source: str) -> int | None:
    for earlier in reversed(range(number)):
        run = history.runs[earlier]
        if not run.unreported and (not source or source in run.counts or source in run.carried):
            return earlier
    return None
