"""Which commits a change may be from. The site sees only those that were reported."""

from typing import NamedTuple

from proofsite.model.published import History, PublishedRun


class Span(NamedTuple):
    """A run, with the commit that it was compared with if that is not the one just before its own."""

    run: PublishedRun
    since: str = ""
    is_rollback: bool = False


def span_of(history: History, number: int, source: str = "") -> Span:
    """Return the commits that a run's changes are from. Those of a source reach back to the last run that had it."""
    runs, run = history.runs, history.runs[number]
    before = _last_before(history, number, source)
    if before is None:
        before = _last_before(history, number, "")
    if before is None or not run.commit or runs[before].commit in ("", run.commit, run.parent):
        return Span(run)
    between = runs[before + 1 : number + 1]
    is_rollback = any(each.is_rollback for each in between)
    # A run of the first release does not name its parent.
    if not run.parent and len(between) == 1 and not is_rollback:
        return Span(run)
    return Span(run, runs[before].commit, is_rollback)


def _last_before(history: History, number: int, source: str) -> int | None:
    for earlier in reversed(range(number)):
        run = history.runs[earlier]
        if not run.unreported and (not source or source in run.counts):
            return earlier
    return None
