"""The results that a commit may carry if the site has been elsewhere: after a rollback, and for an older release.

A pass of a later commit says nothing of this one, and may have taken the place of a failure that this one has. So the
kept results are put together again from what the jobs of the commit's own history left on the pages branch.
"""

import re
from collections.abc import Iterator
from functools import cache, cached_property
from typing import NamedTuple

from msgspec.structs import replace

from proofsite.config.project import Project
from proofsite.config.renames import sources_now
from proofsite.history.moving import moved, undone
from proofsite.model import addresses
from proofsite.model.facts import Key
from proofsite.model.kept import Kept, KeptItem, KeptRun, KeptSource
from proofsite.model.moves import Move
from proofsite.model.published import History, Published, PublishedItem
from proofsite.model.runs import Break, all_breaks
from proofsite.proof.late_results import from_commits, only_failures, with_late_results
from proofsite.publish.pages_branch import FETCH, Head, PagesBranch

# Each message on the pages branch ends with the commit whose job wrote it.
_COMMIT_IN_MESSAGE = re.compile(r"\b[0-9a-f]{12}\b")
_SHORT = 12


class _Entry(NamedTuple):
    """A commit of the pages branch, and the short name of the commit whose job made it."""

    state: str
    commit: str
    # The job built the site for its own commit.
    was_shown: bool


class Rewinding:
    """The pages branch, as seen from one commit of a project."""

    def __init__(self, project: Project, commit: str, pages: PagesBranch, head: Head) -> None:
        self._project = project
        self._commit = commit
        self._pages = pages
        self._head = head
        self._precedes = cache(pages.git.precedes)

    def report(self, keeps_failures: bool) -> Published | None:
        """Return the site's report, with the kept results of the commit's own history.

        With `keeps_failures`, those of commits that were rewritten stay too, since their code may well be in this one.
        """
        published = self._head.published
        if published is None or published.history is None:
            return published
        history, published = published.history, self._as_named_here(published)
        if not self._project.has_optional_sources or self._goes_on_from(history):
            return published
        sources, own_items, breaks = self._replayed()
        kept, items = published.kept or Kept(()), published.items
        for source in kept.sources if keeps_failures else ():
            lost = from_commits(source, self._was_rewritten)
            if newer := only_failures(sources.get(source.name), lost, self._precedes, _may_be_left_out):
                sources[source.name] = newer
        if keeps_failures and self._was_rewritten(history.last_reported.commit):
            breaks = [*breaks, *kept.breaks]
        else:
            items = tuple(_with_failures_of(own_items.get(item.identity), item) for item in items)
        return replace(published, items=items, kept=Kept(tuple(sources.values()), all_breaks([breaks]), kept.hiding))

    def _replayed(self) -> tuple[dict[str, KeptSource], dict[Key, PublishedItem], list[Break]]:
        """Return the own jobs' results by source, the items as they were last shown, and the breaks since."""
        sources: dict[str, KeptSource] = {}
        items: dict[Key, PublishedItem] = {}
        breaks: list[Break] = []
        for entry in self._own_entries():
            report = self._as_named_here(self._pages.report_at(entry.state, addresses.REPORT_JSON))
            kept = report.kept or Kept(())
            if entry.was_shown:
                items, breaks = {item.identity: item for item in report.items}, []
            breaks += kept.breaks
            for source in (*kept.sources, *kept.outdated):
                self._add(sources, from_commits(source, self._is_own))
        return sources, items, breaks

    def _as_named_here(self, report: Published) -> Published:
        """Return a report under this commit's names for its sources, whether that is before a rename or after it."""
        config = self._project.config
        source_now = sources_now(config.renamed, config.sources)
        later = [Move(source=each.name, to=source_now(each.name)) for each in report.sources]
        return moved(
            report, [*[move for move in later if move.to != move.source], *undone(report.moves, config.sources)]
        )

    def _goes_on_from(self, history: History) -> bool:
        """Tell whether the commit simply comes after the site's last runs, and brings back none that was left."""
        shown = history.last_reported
        latest = history.runs[len(history.runs) - history.runs[::-1].index(shown) - 1 :]
        if not all(self._is_own(run.commit) for run in latest):
            return False
        if not shown.commit or not any(run.is_rollback for run in history.runs):
            return True
        earlier = {commit for run in (*history.runs, *history.late_runs) for commit in (run.commit, run.late_commit)}
        since = self._pages.git.ask("rev-list", self._commit, "--not", shown.commit, "--") or ""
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
        # A shallow clone lacks even the parent.
        commits = [*self._ancestry(self._commit), self._pages.git.first_parent(self._commit)[:_SHORT]]
        return {commit: age for age, commit in reversed(list(enumerate(commits)))}

    def _ancestry(self, commit: str) -> list[str]:
        return [name[:_SHORT] for name in (self._pages.git.ask("rev-list", "--topo-order", commit, "--") or "").split()]

    def _own_entries(self) -> list[_Entry]:
        """Return what own jobs left, oldest first. The site of the newest own commit sums up all before it."""
        entries = [entry for entry in self._log() if self._is_own(entry.commit)]
        newest = min((entry.commit for entry in entries if entry.was_shown), key=self._ages.__getitem__, default="")
        summed_up = set(self._ancestry(newest)) if newest else set()
        for number, entry in enumerate(entries):
            if entry.commit not in summed_up or (entry.was_shown and entry.commit == newest):
                # The site may have gone back to an older commit since, which tells nothing new.
                return [each._replace(was_shown=each.was_shown and each.commit == newest) for each in entries[number:]]
        return []

    def _log(self) -> Iterator[_Entry]:
        options = ("--no-show-signature", "--first-parent", "--reverse", "--format=%H %s")
        for line in (self._pages.git.ask("log", *options, self._head.commit or "", "--") or "").splitlines():
            state, _, message = line.partition(" ")
            if commits := _COMMIT_IN_MESSAGE.findall(message):
                yield _Entry(state, commits[-1], message.startswith("Report ") or ", and report " in message)

    def _add(self, sources: dict[str, KeptSource], source: KeptSource) -> None:
        """Take in a source's results where they are the newest. No failure goes unless a later run answers it."""
        if not source.runs:
            return
        before = sources.get(source.name)
        own = replace(source, runs=tuple(replace(run, was_carried=False) for run in source.runs))
        if newer := with_late_results(before, own, self._precedes, _may_be_left_out):
            with_failures = only_failures(newer, before, self._precedes, _may_be_left_out) if before else None
            sources[source.name] = with_failures or newer


def _may_be_left_out(item: KeptItem, run: KeptRun) -> bool:
    """Say yes: with the tree of neither commit at hand, a test that a newer run lacks may still exist."""
    return True


def _with_failures_of(own: PublishedItem | None, item: PublishedItem) -> PublishedItem:
    """Return a claim that remembers the failed links of the commit's own history, and not those of later commits."""
    if not item.rests_on and not (own and own.rests_on):
        return item
    return replace(item, broken=own.broken if own else (), rests_on=own.rests_on if own else ())
