"""The failures of links that an earlier report hands the judge, where no carried result speaks for them."""

from collections.abc import Collection

from msgspec.structs import replace

from proofsite.model.facts import UNANSWERED, Facts, Item, Result
from proofsite.model.published import Published
from proofsite.model.runs import Run


def with_earlier_results(facts: Facts, previous: Published, optional: Collection[str]) -> Facts:
    """Return the facts with an earlier failure on each link that an optional source had failed.

    Without it, typed proof would turn a task green once that suite skips the test or drops it. The same goes for an
    absent suite after a report that kept no results, as those of the first release do not.
    """
    failed: dict[str, set[str]] = {}
    for old in previous.items:
        # A report does not say which of an item's sources failed which link, so each link is held for them all.
        for key in old.broken:
            failed.setdefault(key, set()).update(name for name in old.rests_on if name in optional)
    if not any(failed.values()):
        return facts
    absent = {source.name for source in facts.sources if source.presence == "absent"}
    runs = {name: _last_run(name, previous) for name in optional}
    held = {key: [(runs[name], name in absent) for name in sorted(names)] for key, names in failed.items()}
    sources = []
    for source in facts.sources:
        sources.append(replace(source, items=tuple(_with_failures(item, held) for item in source.items)))
    return replace(facts, sources=tuple(sources))


def _with_failures(item: Item, held: dict[str, list[tuple[Run, bool]]]) -> Item:
    if not item.links:
        return item
    links = []
    for link in item.links:
        if link.relation == "verified-by" and link.key in held:
            failures = [_failure(item, run, is_absent) for run, is_absent in held[link.key]]
            link = replace(link, earlier_results=tuple(failures))
        links.append(link)
    return replace(item, links=tuple(links))


def _failure(item: Item, run: Run, is_absent: bool) -> Result:
    flags = frozenset() if is_absent else frozenset([UNANSWERED])
    return Result(check="test", word="failed", outcome="failed", run=run, place=item.place, flags=flags)


def _last_run(source: str, previous: Published) -> Run:
    """Return the newest run that had a source. A report from `export` has no history, and so does not say when."""
    if previous.history:
        for run in reversed(previous.history.runs):
            if source in run.counts:
                return Run(source, is_earlier=True, commit=run.commit, time=run.time)
    return Run(source, is_earlier=True)
