"""Whether the files of a claim have changed since this run's results were made."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from datetime import UTC, date, datetime, time, timedelta
from functools import cache
from typing import NamedTuple

from msgspec.structs import replace

from proofsite.files.working_tree import GONE, Changes
from proofsite.model.claims import Claim
from proofsite.model.facts import Facts, Item, Key, Link, Result
from proofsite.model.lapses import Change, Lapse
from proofsite.model.report import JudgedItem, Report
from proofsite.model.runs import Run, TreeView
from proofsite.model.wording import visible
from proofsite.proof.changed_files import ChangedFiles
from proofsite.proof.claim_index import ClaimIndex, with_claims
from proofsite.proof.fingerprints import Fingerprints, publishable

# A day that a runner wrote has ended everywhere by this long after its start in UTC.
_LONGEST_DAY = timedelta(hours=36)

_Hashes = frozenset[tuple[str, str]]


class _Checkout(NamedTuple):
    """The files that a run saw: a commit, and the hashes of those that differed from it. Shards share one."""

    commit: str
    at_start: _Hashes | None = None
    at_end: _Hashes | None = None


class Freshness:
    """Holds the runs of a judged report against the project's files."""

    def __init__(self, report: Report, prints: Fingerprints) -> None:
        self._report = report
        self._prints = prints
        self._checkout = cache(_checkout_of)
        self._since_start = cache(self._changes_since_start)
        self._since_end = cache(self._changes_since_end)
        self._written_at = cache(self._time_written)
        self._newest_first = cache(self._covered_by_time)

    def bars_a_record(self, result: Result, claim: Claim, link: Link, known: Iterable[str]) -> list[Change]:
        """Return what changed since a result's run began: by its receipt's view, or else by the files' times.

        `known` are files that an earlier record had, so that the times show one which is gone.
        """
        run = result.run
        if changed := self._since_start(self._checkout(run.commit, run.view)):
            return self._among(changed, run, claim, [link])
        if self._lacks_commit(run):
            return [Change("commit", run.commit[:7])]
        began = run.view.started if run.view else self.time_of(result)
        return self._written_after(began, claim, [link], known)

    def outdates(self, run: Run, claim: Claim, item: JudgedItem) -> list[Change]:
        """Return what changed since a run with a receipt ended."""
        assert run.view
        links = item.links_of("verified-by")
        if changed := self._since_end(self._checkout(run.commit, run.view)):
            return self._among(changed, run, claim, links)
        if claim.covers and self._lacks_commit(run):
            return [Change("commit", run.commit[:7])]
        # A checkout or a copy moves the files' times, so they only back up a record that has lapsed by its hashes.
        if run.view.at_start is None and any(record.lapse for record in item.records):
            return self._written_after(run.time or run.view.started, claim, links, ())
        return []

    def time_of(self, result: Result) -> datetime:
        """Return when a result was made, at the latest. A file that was copied is newer than what it says."""
        written = result.run.time
        if written is None:
            written = datetime.fromtimestamp((self._prints.project.root / result.place.file).stat().st_mtime, UTC)
        if result.own_day and written > _start_of(result.own_day) + _LONGEST_DAY:
            return _start_of(result.own_day)
        return written

    def _lacks_commit(self, run: Run) -> bool:
        """Tell whether git is at hand, and does not have the commit that a run's receipt names."""
        tree = self._prints.tree
        return (
            bool(run.commit) and tree.differences_from(run.commit) is None and tree.differences_from("HEAD") is not None
        )

    def _among(self, changed: ChangedFiles, run: Run, claim: Claim, links: Sequence[Link]) -> list[Change]:
        changes = changed.changes
        if not changes:
            return []
        found = []
        for link in links:
            files = self._prints.test_files(self._report, link, [run.source], changed.deleted)
            found += [Change("test", path, changes[path]) for path in files if path in changes]
        return found + changed.covered_by(claim.covers)

    def _changes_since_start(self, checkout: _Checkout) -> ChangedFiles | None:
        changes = self._changes_from(checkout.commit, checkout.at_start)
        return None if changes is None else ChangedFiles(self._prints.tree, changes)

    def _changes_since_end(self, checkout: _Checkout) -> ChangedFiles | None:
        """Return what is neither as the run found it nor as it left it. Files that git never had stay in its job."""
        at_start = self._since_start(checkout)
        at_end = self._changes_from(checkout.commit, checkout.at_end)
        if at_start is None or at_end is None:
            return at_start
        tree = self._prints.tree
        from_commit = tree.differences_from(checkout.commit) or {}
        in_both = {path: how for path, how in at_end.items() if path in at_start.changes}
        changes = {path: how for path, how in in_both.items() if how != "was deleted" or path in from_commit}
        return ChangedFiles(tree, changes)

    def _changes_from(self, commit: str, hashes: _Hashes | None) -> Changes | None:
        """Return the files that differ from a commit with the changes in a view, or None if git cannot tell."""
        if hashes is None:
            return None
        tree, view = self._prints.tree, dict(sorted(hashes))
        from_commit = tree.differences_from(commit)
        if from_commit is None:
            return None
        changes = {path: how for path, how in from_commit.items() if visible(path) not in view}
        for path, then in view.items():
            if tree.hash(path) == then:
                continue
            changes[path] = "was added" if then == GONE else "changed"
            if tree.hash(path) == GONE:
                changes[path] = "was deleted"
        return changes

    def _written_after(
        self, moment: datetime, claim: Claim, links: Sequence[Link], known: Iterable[str]
    ) -> list[Change]:
        tree = self._prints.tree
        files = [Change("test", path) for link in links for path in self._prints.test_files(self._report, link)]
        files += [Change("covers", path, "was deleted") for path in known if tree.hash(path) == GONE]
        changes = [change for change in files if self._written_at(change.name) > moment]
        for glob in claim.covers:
            covered = self._newest_first(glob)
            first_older = bisect_left(covered, True, key=lambda change: self._written_at(change.name) <= moment)
            changes += covered[:first_older]
        return changes

    def _covered_by_time(self, glob: str) -> list[Change]:
        paths = sorted(self._prints.tree.matching(glob), key=self._written_at, reverse=True)
        return [Change("covers", path) for path in paths]

    def _time_written(self, path: str) -> datetime:
        return datetime.fromtimestamp(self._prints.tree.written_at(path), UTC)


def with_outdated_runs(facts: Facts, report: Report, index: ClaimIndex, prints: Fingerprints) -> Facts:
    """Return the facts with a lapse wherever a receipt shows that a claim's files changed after its tests passed."""
    freshness = Freshness(report, prints)
    lapses: dict[Key, list[Lapse]] = {}
    for source in report.sources:
        if index.has_claims(source.name):
            for item in source.items:
                for run in _runs_with_receipts(item):
                    if changes := freshness.outdates(run, index.claim_of(item), item):
                        lapse = Lapse(run, publishable(changes, prints.project))
                        lapses.setdefault(index.identity(item), []).append(lapse)
    if not lapses:
        return facts

    def with_own(item: Item) -> Item:
        return replace(item, lapses=(*item.lapses, *lapses.get(index.identity(item), ())))

    return with_claims(facts, with_own)


def _checkout_of(commit: str, view: TreeView | None) -> _Checkout:
    if view is None:
        return _Checkout(commit)
    at_start, at_end = (
        None if hashes is None else frozenset(hashes.items()) for hashes in (view.at_start, view.at_end)
    )
    return _Checkout(commit, at_start, at_end)


def _runs_with_receipts(claim: JudgedItem) -> list[Run]:
    runs = {}
    for link in claim.links_of("verified-by"):
        for result in link.targets.origins:
            if result.run.view:
                runs[id(result.run)] = result.run
    return list(runs.values())


def _start_of(day: date) -> datetime:
    return datetime.combine(day, time.min, UTC)
