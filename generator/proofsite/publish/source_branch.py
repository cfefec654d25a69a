"""The branch that a site follows. Its remote says what is newest, since a job's own clone may be old or shallow."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from proofsite.files.git import Git
from proofsite.model.branch_files import Origin
from proofsite.model.problems import quoted, refusal
from proofsite.model.published import History
from proofsite.model.web_addresses import printable
from proofsite.publish.pages_branch import FETCH, PagesBranch

# Where a job's commit stands: no older than the site's, older, or not on the branch at all.
Position = Literal["newest", "late", "off the branch"]

_USUAL_REMOTE = "origin"


@dataclass(frozen=True)
class SourceBranch:
    """A branch of a remote, as it stood when that was asked."""

    git: Git
    remote: str
    name: str
    tip: str

    @property
    def label(self) -> str:
        """What messages call it."""
        return f"{printable(self.remote)}/{self.name}"

    def holds(self, commit: str) -> bool:
        """Tell whether a commit is on the branch. For any but its tip, the branch's whole history is fetched."""
        if commit == self.tip:
            return True
        self.fetch_history()
        return self.git.precedes(commit, self.tip)

    def fetch_history(self) -> None:
        """Fetch every commit of the branch that the clone lacks."""
        if self.git.is_shallow():
            self.git.must(*FETCH, "--unshallow", self.remote, f"refs/heads/{self.name}")
        elif not self.git.has(self.tip):
            self.git.must(*FETCH, self.remote, f"refs/heads/{self.name}")


def source_of(pages: PagesBranch, origin: Origin | None, asked: str, commit: str) -> SourceBranch | None:
    """Return the branch that was asked for, or the one that the site follows, or else one that holds a commit."""
    git = pages.git
    if origin and origin.branch and asked in ("", origin.branch):
        remote = origin.remote or pages.remote
        if remote in _remotes(pages) and (followed := _on(git, remote, origin.branch)):
            return followed
    if asked:
        found = list(_named(pages, asked))
        if not found:
            raise refusal("--from", f"the remote has no branch {quoted(asked)}", "correct the name, or push it")
        return next((branch for branch in found if branch.holds(commit)), found[0])
    return next((branch for branch in _likely(pages) if branch.holds(commit)), None)


def position_of(commit: str, history: History | None, source: SourceBranch | None, pages: PagesBranch) -> Position:
    """Tell where a commit stands. The site's last run counts even if it could not be reported."""
    last = history.runs[-1].commit if history else ""
    if not re.fullmatch("[0-9a-f]+", last):
        last = ""
    if source is None:
        return _by_ancestry(commit, last, pages)
    if not source.holds(commit):
        return "off the branch"
    # If the branch no longer has the site's commit, it was moved back or rewritten.
    if commit in (source.tip, last) or not last or not source.holds(last):
        return "newest"
    return "newest" if pages.git.precedes(last, commit) else "late"


def _by_ancestry(commit: str, last: str, pages: PagesBranch) -> Position:
    """Place a commit that no branch of a remote is known to have."""
    if commit and last and not pages.git.has(last):
        # A clone made before that commit lacks it. If the remote does too, it is no descendant that matters.
        pages.git.ask(*FETCH, pages.remote, last)
    return "late" if pages.git.precedes(commit, last) else "newest"


def _remotes(pages: PagesBranch) -> list[str]:
    """Return where the sources may be. The pages may have a repository of their own."""
    if pages.remote != _USUAL_REMOTE and pages.git.ask("remote", "get-url", _USUAL_REMOTE):
        return [pages.remote, _USUAL_REMOTE]
    return [pages.remote]


def _on(git: Git, remote: str, name: str) -> SourceBranch | None:
    tip = git.remote_refs(remote, f"refs/heads/{name}").get(f"refs/heads/{name}")
    return SourceBranch(git, remote, name, tip) if tip else None


def _named(pages: PagesBranch, name: str) -> Iterator[SourceBranch]:
    for remote in _remotes(pages):
        if (remote, name) != (pages.remote, pages.name) and (branch := _on(pages.git, remote, name)):
            yield branch


def _likely(pages: PagesBranch) -> Iterator[SourceBranch]:
    """Yield, for each remote, the branch of the name that is checked out, and then its default branch."""
    git = pages.git
    for remote in _remotes(pages):
        # Nobody asked for this remote, so it need not answer.
        listing = git.ask("ls-remote", "--symref", remote, "HEAD")
        if listing is None:
            continue
        defaults = re.findall(r"^ref: refs/heads/(\S+)\tHEAD$", listing, re.MULTILINE)
        for name in dict.fromkeys([git.ask("branch", "--show-current") or "", *defaults]):
            if name and (remote, name) != (pages.remote, pages.name) and (branch := _on(git, remote, name)):
                yield branch
