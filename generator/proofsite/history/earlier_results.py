"""The failures of links that an earlier report hands the judge, where no carried result speaks for them."""

from collections.abc import Collection

from msgspec.structs import replace

from proofsite.model.facts import UNANSWERED, Facts, Result
from proofsite.model.problems import Place
from proofsite.model.published import Published
from proofsite.model.runs import Run


def with_earlier_results(facts: Facts, previous: Published, optional: Collection[str]) -> Facts:
    """Return the facts with an earlier failure for each link that an optional source had failed.

    Without it, typed proof would turn a claim green once that suite skips the test or drops it. The same goes for an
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
    held = {key: tuple(_failure(runs[name], name in absent) for name in sorted(names)) for key, names in failed.items()}
    return replace(facts, earlier_failures={key: failures for key, failures in held.items() if failures})


def _failure(run: Run, is_absent: bool) -> Result:
    flags = frozenset() if is_absent else frozenset([UNANSWERED])
    return Result(check="test", word="failed", outcome="failed", run=run, place=Place(""), flags=flags)


def _last_run(source: str, previous: Published) -> Run:
    """Return the newest run that had a source. A report from `export` has no history, and so does not say when."""
    if previous.history:
        for run in reversed(previous.history.runs):
            if source in run.counts:
                return Run(source, is_earlier=True, commit=run.commit, time=run.time)
    return Run(source, is_earlier=True)
