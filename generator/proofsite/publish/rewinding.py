"""The results that a commit may carry if the site has been elsewhere: after a rollback, and for an older release.

A pass of a later commit says nothing of this one, and may have taken the place of a failure that this one has. So the
kept results are put together again from what the jobs of the commit's own history left on the pages branch.
"""

import re
from collections.abc import Container, Iterator
from functools import cache, cached_property

from msgspec.structs import replace

from proofsite.history.moving import moved, undone
from proofsite.model import addresses
from proofsite.model.facts import Key
from proofsite.model.kept import KeptSource
from proofsite.model.published import History, Published, PublishedItem
from proofsite.proof.late_results import from_commits, only_failures, with_late_results
from proofsite.publish.pages_branch import FETCH, Head, PagesBranch

# Each message on the pages branch names the commit whose job wrote it.
_COMMIT_IN_MESSAGE = re.compile(r"\b[0-9a-f]{12}\b")
_SHORT = 12


class Rewinding:
    """The pages branch, as seen from one commit."""

    def __init__(self, commit: str, pages: PagesBranch, head: Head) -> None:
        self._commit = commit
        self._pages = pages
        self._head = head
        self._precedes = cache(pages.git.precedes)

    def report(self, keeps_failures: bool) -> Published | None:
        """Return the site's report, with the kept results of the commit's own history.

        With `keeps_failures`, those of commits that were rewritten stay too, since their code may well be in this one.
        """
        published = self._head.published
        if not (published and published.kept and published.history) or self._goes_on_from(published.history):
            return published
        sources: dict[str, KeptSource] = {}
        own_items: dict[Key, PublishedItem] = {}
        for number, report in enumerate(self._own_reports()):
            if number == 0:
                own_items = {item.identity: item for item in moved(report, published.moves).items}
            for source in _kept_in(report, sources):
                self._add(sources, from_commits(source, self._is_own))
        items = published.items
        if keeps_failures:
            for source in _kept_in(replace(published, kept=replace(published.kept, outdated=())), sources):
                self._add_failures(sources, from_commits(source, self._was_rewritten))
        if not (keeps_failures and self._was_rewritten(published.history.last_reported.commit)):
            items = tuple(_with_failures_of(own_items.get(item.identity), item) for item in items)
        return replace(published, items=items, kept=replace(published.kept, sources=tuple(sources.values())))

    def _goes_on_from(self, history: History) -> bool:
        """Tell whether the commit simply comes after the site's last runs, and brings back none that was left."""
        shown = history.last_reported
        latest = history.runs[len(history.runs) - history.runs[::-1].index(shown) - 1 :]
        if not all(self._is_own(run.commit) for run in latest):
            return False
        if not shown.commit or not any(run.is_rollback for run in history.runs):
            return True
        earlier = {run.commit for run in history.runs} - {run.commit for run in latest}
        since = self._pages.git.ask("rev-list", self._commit, "--not", shown.commit, "--") or self._commit
        return earlier.isdisjoint(since.split())

    def _is_own(self, commit: str) -> bool:
        return not commit or commit[:_SHORT] in self._ages

    def _was_rewritten(self, commit: str) -> bool:
        """Tell whether the branch lost a commit in another way than by being moved back. If in doubt, it did."""
        if self._is_own(commit):
            return False
        git = self._pages.git
        if re.fullmatch("[0-9a-f]+", commit) and not git.has(commit):
            # Hosts keep a commit for a while after no branch has it.
            git.ask(*FETCH, self._pages.remote, commit)
        return not self._precedes(self._commit, commit)

    @cached_property
    def _ages(self) -> dict[str, int]:
        """The commit and its ancestors by their short names, numbered from the newest."""
        git = self._pages.git
        commits = (git.ask("rev-list", "--topo-order", self._commit, "--") or "").split()
        # A shallow clone lacks even the parent.
        commits.append(git.first_parent(self._commit))
        return {commit[:_SHORT]: age for age, commit in reversed(list(enumerate(commits)))}

    def _own_reports(self) -> Iterator[Published]:
        """Yield the last report of the newest own commit that the site has shown, and what own jobs have left since."""
        git, jobs = self._pages.git, []
        log = git.ask("log", "--no-show-signature", "--first-parent", "--format=%H %s", self._head.commit or "", "--")
        for line in (log or "").splitlines():
            state, _, message = line.partition(" ")
            commits = _COMMIT_IN_MESSAGE.findall(message)
            if commits and self._is_own(commits[-1]):
                is_shown = message.startswith("Report ") or ", and report " in message
                jobs.append((state, self._ages[commits[-1]] if is_shown else len(self._ages) + 1))
        ages = [age for _, age in jobs]
        start = ages.index(min(ages)) if ages else -1
        for state, _ in reversed(jobs[: start + 1]):
            yield self._pages.report_at(state, addresses.REPORT_JSON)

    def _add(self, sources: dict[str, KeptSource], source: KeptSource) -> None:
        if source.runs:
            own = replace(source, runs=tuple(replace(run, was_carried=False) for run in source.runs))
            # With no tree of either commit at hand, a test that a newer run lacks may only have been left out.
            newer = with_late_results(sources.get(source.name), own, self._precedes, lambda item, run: True)
            sources[source.name] = newer or sources[source.name]

    def _add_failures(self, sources: dict[str, KeptSource], source: KeptSource) -> None:
        if newer := only_failures(sources.get(source.name), source, self._precedes, lambda item, run: True):
            sources[source.name] = newer


def _kept_in(report: Published, old_names: Container[str]) -> tuple[KeptSource, ...]:
    """Return all the results that a report has stored, with any source that has been renamed under its old name."""
    kept = moved(report, undone(report.moves, old_names)).kept
    return (*kept.sources, *kept.outdated) if kept else ()


def _with_failures_of(own: PublishedItem | None, item: PublishedItem) -> PublishedItem:
    """Return a claim that remembers the failed links of the commit's own history, and not those of later commits."""
    if not item.rests_on and not (own and own.rests_on):
        return item
    return replace(item, broken=own.broken if own else (), rests_on=own.rests_on if own else ())
