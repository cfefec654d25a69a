"""Which of an optional source's earlier results are replaced by those that it has in this run."""

from collections.abc import Callable, Iterable
from functools import cache, cached_property

from msgspec.structs import replace

from proofsite.judge.mending import mends
from proofsite.judge.whole_skips import unopened
from proofsite.kinds.catalog import kind_named
from proofsite.kinds.kind import Kind
from proofsite.model.facts import DOUBTFUL, WEAK_PASS, Item, Precedes, Result, SourceFacts
from proofsite.model.grouping import grouped
from proofsite.proof.fingerprints import Fingerprints


class Replacement:
    """Holds earlier results against this run's. A pass or a skip goes once its environment has run again.

    A failure, even an expected one, goes only if its check has passed or failed since, or may no longer exist.
    """

    def __init__(self, source: SourceFacts, earlier: SourceFacts, precedes: Precedes, prints: Fingerprints) -> None:
        self._source = source
        self._earlier = earlier
        self._kind = kind_named(source.kind)
        self._precedes = precedes
        self._prints = prints
        empty = set(source.empty_files)
        self._environments = {run.environment for run in source.runs if not empty.issuperset(run.files)}
        self._has_finished = all(run.is_sound for run in source.runs)
        self._unopened_in = cache(self._earlier_items_unopened_in)
        self._rows = grouped(source.items, lambda item: (item.group.casefold(), item.id))

    def replaces(self, item: Item, result: Result) -> bool:
        """Tell whether a result of one of the earlier items is replaced."""
        environment = result.run.environment
        # A test that did not run may not have told its environment, so a run elsewhere must not take it for its own.
        if not environment and result.outcome == "unverified" and any(self._environments):
            return (item.group.casefold(), item.id) in self._rows or self._is_gone(item, result)
        if environment not in self._environments:
            # A team that starts to name its environments would otherwise keep the passes with no name for ever.
            return not environment and result.outcome != "failed"
        if result.outcome != "failed" and DOUBTFUL not in result.flags:
            return True
        if rows := self._rows.get((item.group.casefold(), item.id)):
            now = [each for row in rows for each in row.results if each.run.environment == environment]
            return any(self._answers(each, result) for each in now if each.check == result.check)
        return self._runs_again(item, result) or self._is_gone(item, result)

    def _is_gone(self, item: Item, result: Result) -> bool:
        if not self._has_finished or id(item) in self._unopened_in(result.run.environment):
            return False
        return may_be_gone(item, self._kind, result.run.commit, self._prints)

    def _earlier_items_unopened_in(self, environment: str) -> set[int]:
        """Return the identities of the earlier items in the files and classes that this run did not open there."""
        wholes = unopened(self._kind, self._source.items, environment)
        return {id(item) for whole in wholes for item in self._earlier_inside(whole)}

    @cached_property
    def _inside(self) -> Callable[[str], Iterable[Item]]:
        return self._kind.contents_of(self._source.items)

    @cached_property
    def _earlier_inside(self) -> Callable[[str], Iterable[Item]]:
        return self._kind.contents_of(self._earlier.items)

    def _answers(self, result: Result, failure: Result) -> bool:
        # In a team's own words, a weaker pass or a decision to leave it out says that the fault is gone.
        if result.outcome in ("partial", "excluded") or WEAK_PASS in result.flags:
            result = replace(result, outcome="verified")
        is_the_same_news = DOUBTFUL in result.flags and failure.outcome != "failed"
        return result.outcome == "failed" or is_the_same_news or mends(result, failure, self._precedes)

    def _runs_again(self, item: Item, failure: Result) -> bool:
        """Tell whether a failure is of a whole module, in which a test now has a result that answers it."""
        module = self._kind.stands_for(item)
        if not module:
            return False
        inside = self._inside(module)
        results = (each for test in inside for each in test.results if each.run.environment == failure.run.environment)
        return any(self._answers(result, failure) for result in results)


def may_be_gone(item: Item, kind: Kind, commit: str, prints: Fingerprints) -> bool:
    """Tell whether an item that only one of two runs has may have been deleted, and was not merely left out.

    One run is of the files as they are, and the other of `commit`. It cannot have been deleted if git shows no change
    to its files or, where those are not known, to any. In a clone that lacks the commit, its files must be gone.
    """
    changed = prints.changed_since(commit)
    if changed is None:
        return not commit or not kind.files_of("", [item], prints.project_files(frozenset()))
    if not changed.changes:
        return False
    files = kind.files_of("", [item], prints.project_files(changed.deleted))
    return not files or not files.isdisjoint(changed.changes)
