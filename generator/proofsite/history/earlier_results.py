"""The results that an earlier report hands the judge, for sources that are absent from this run."""

from msgspec.structs import replace

from proofsite.model.facts import Facts, Item, Result
from proofsite.model.published import Published, PublishedItem
from proofsite.model.runs import Run


def with_earlier_results(facts: Facts, previous: Published) -> Facts:
    """Return the facts with each failure that an absent source had when it last ran.

    Without them, a task's typed proof would turn it green on every run that leaves the failing suite out.
    """
    absent = {source.name for source in facts.sources if source.presence == "absent"}
    failed = {}
    for old in previous.items:
        if old.broken and absent.intersection(old.rests_on):
            failed[old.source, old.id] = old
    if not failed:
        return facts
    sources = []
    for source in facts.sources:
        items = [_with_failures(item, failed.get((item.source, item.id)), previous) for item in source.items]
        sources.append(replace(source, items=tuple(items)))
    return replace(facts, sources=tuple(sources))


def _with_failures(item: Item, old: PublishedItem | None, previous: Published) -> Item:
    """Return an item with an earlier failure on each link that had one.

    A report does not say which of an item's sources failed which link, so each link gets a failure from them all.
    """
    if old is None:
        return item
    runs = [_last_run(source, previous) for source in old.rests_on]
    links = []
    for link in item.links:
        if link.relation == "verified-by" and link.key in old.broken:
            failures = [
                Result(check="test", word="failed", outcome="failed", run=run, place=item.place) for run in runs
            ]
            link = replace(link, earlier_results=tuple(failures))
        links.append(link)
    return replace(item, links=tuple(links))


def _last_run(source: str, previous: Published) -> Run:
    """Return the newest run that had a source. A report from `export` has no history, and so does not say when."""
    if previous.history:
        for run in reversed(previous.history.runs):
            if source in run.counts:
                return Run(source, is_earlier=True, commit=run.commit, time=run.time)
    return Run(source, is_earlier=True)
