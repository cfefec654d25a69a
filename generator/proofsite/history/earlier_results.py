"""The results that an earlier report hands the judge, for sources that are absent from this run."""

from msgspec.structs import replace

from proofsite.model.facts import Facts, Item, Result, Run
from proofsite.model.published import Published, PublishedItem


def with_earlier_results(facts: Facts, previous: Published) -> Facts:
    """Return the facts with each failure that an absent source had when it last ran.

    Without them, a task's typed proof would turn it green on every run that leaves the failing suite out.
    """
    runs = {source.name: _last_run(source.name, previous) for source in facts.sources if source.presence == "absent"}
    failed = {}
    for old in previous.items:
        if old.broken and not runs.keys().isdisjoint(old.rests_on):
            failed[old.source, old.id] = old
    if not failed:
        return facts
    sources = []
    for source in facts.sources:
        items = [_with_failures(item, failed.get((item.source, item.id)), runs) for item in source.items]
        sources.append(replace(source, items=tuple(items)))
    return replace(facts, sources=tuple(sources))


def _last_run(source: str, previous: Published) -> Run:
    """Return the newest run that had a source. A report from `export` has no history, and so does not say when."""
    for run in reversed(previous.history.runs if previous.history else ()):
        if source in run.counts:
            return Run(source, is_earlier=True, commit=run.commit, time=run.time)
    return Run(source, is_earlier=True)


def _with_failures(item: Item, old: PublishedItem | None, runs: dict[str, Run]) -> Item:
    if old is None:
        return item
    failures = []
    for check in old.broken:
        for source in old.rests_on:
            if source in runs:
                failures.append(
                    Result(check=check, word="failed", outcome="failed", run=runs[source], place=item.place)
                )
    return replace(item, results=(*item.results, *failures))
