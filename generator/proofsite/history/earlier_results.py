"""The failures of links that an earlier report hands the judge, where no carried result speaks for them."""

from collections.abc import Collection
from functools import cached_property

from msgspec.structs import replace

from proofsite.model import tags
from proofsite.model.claims import name_of_test
from proofsite.model.digests import digest
from proofsite.model.facts import UNANSWERED, Facts, Result, identity_in, key_in_history
from proofsite.model.problems import Place
from proofsite.model.published import Published, PublishedItem
from proofsite.model.runs import Run


def with_earlier_results(facts: Facts, previous: Published, optional: Collection[str]) -> Facts:
    """Return the facts with an earlier failure for each link that an optional source had failed.

    Without it, typed proof would turn a claim green once that suite skips the test or drops it. The same goes for an
    absent suite after a report that kept no results, as those of the first release do not.
    """
    failed: dict[str, set[str]] = {}
    fixes = _Fixes(facts, previous)
    for old in previous.items:
        sources = [name for name in old.rests_on if name in optional] if old.broken else []
        # A report does not say which of an item's sources failed which link, so each link is held for them all.
        for key in old.broken if sources else ():
            owner = None
            if key in tags.RECORD_KEYS:
                if fixes.are_all_of(old):
                    continue
                owner = old.source, old.group, facts.renames.get((old.source, old.id), old.id)
            failed.setdefault(key_in_history(key, owner), set()).update(sources)
    if not any(failed.values()):
        return facts
    absent = {source.name for source in facts.sources if source.presence == "absent"}
    runs = {name: _last_run(name, previous) for name in optional}
    held = {key: tuple(_failure(runs[name], name in absent) for name in sorted(names)) for key, names in failed.items()}
    return replace(facts, earlier_failures={key: failures for key, failures in held.items() if failures})


class _Fixes:
    """The tests that had failed and now pass. One may have been given another tag, and so left its claim's link."""

    def __init__(self, facts: Facts, previous: Published) -> None:
        self._facts = facts
        self._previous = previous

    def are_all_of(self, claim: PublishedItem) -> bool:
        """Tell whether some of the tests that a claim rested on had failed, and all those now pass."""
        tests = " ".join(self._previous.gates.get(key, "") for key in claim.gate).split()
        outcomes = [self._pass_now[test] for test in tests if test in self._pass_now]
        return bool(outcomes) and all(outcomes)

    @cached_property
    def _pass_now(self) -> dict[str, bool]:
        """By the digest of each test that had failed."""
        failed = {item.identity: False for item in self._previous.items if item.verdict == "failed"}
        for source in self._facts.sources:
            for item in source.items:
                if (identity := identity_in(item, ids_span_groups=False)) in failed:
                    failed[identity] = all(each.outcome == "verified" and each.run.is_sound for each in item.results)
        passes: dict[str, bool] = {}
        for old in self._previous.items:
            if old.identity in failed:
                key = digest(name_of_test(old.group, old.id))
                passes[key] = passes.get(key, True) and failed[old.identity]
        return passes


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
