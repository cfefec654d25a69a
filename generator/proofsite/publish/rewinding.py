"""The results that a commit may carry if the site has been past it: after a rollback, and for an older release.

A pass of a later commit says nothing of this one, and may have taken the place of a failure that this one has.
"""

import re
from collections.abc import Callable, Iterator
from functools import cache

from msgspec.structs import replace

from proofsite.model import addresses
from proofsite.model.kept import KeptSource
from proofsite.model.published import Published
from proofsite.publish.pages_branch import Head, PagesBranch

# Each message on the pages branch names the commit whose job wrote it.
_COMMIT_IN_MESSAGE = re.compile(r"\b[0-9a-f]{12}\b")


def as_of(commit: str, pages: PagesBranch, head: Head) -> Published | None:
    """Return the site's report, with each source's kept results as they last were from a commit's own history."""
    published = head.published
    if published is None or published.kept is None:
        return published

    @cache
    def is_own(other: str) -> bool:
        return commit.startswith(other) or pages.git.precedes(other, commit)

    def is_all_own(source: KeptSource) -> bool:
        return all(is_own(run.commit) for run in source.runs)

    sources = {source.name: source for source in published.kept.sources if is_all_own(source)}
    wanted = {source.name for source in published.kept.sources} - sources.keys()
    if not wanted:
        return published
    for earlier in _reports_of(is_own, pages, head):
        # What it hid may differ from today, and is hidden again when it is carried.
        stored = {source.name: source for source in earlier.kept.sources} if earlier.kept else {}
        sources |= {name: stored[name] for name in wanted & stored.keys() if is_all_own(stored[name])}
        wanted = (wanted & stored.keys()) - sources.keys()
        if not wanted:
            break
    return replace(published, kept=replace(published.kept, sources=tuple(sources.values())))


def _reports_of(is_wanted: Callable[[str], bool], pages: PagesBranch, head: Head) -> Iterator[Published]:
    """Yield the reports that the jobs of some commits left on the branch, newest first."""
    log = pages.git.ask("log", "--no-show-signature", "--first-parent", "--format=%H %s", head.commit or "", "--")
    for line in (log or "").splitlines():
        state, _, message = line.partition(" ")
        commits = _COMMIT_IN_MESSAGE.findall(message)
        if commits and is_wanted(commits[-1]) and pages.git.has(f"{state}:{addresses.REPORT_JSON}"):
            yield pages.report_at(state, addresses.REPORT_JSON)
