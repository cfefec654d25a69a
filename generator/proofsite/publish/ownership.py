"""Whose site a pages branch holds. One project must never take over another's."""

from pathlib import Path

from msgspec.structs import replace

from proofsite.config.project import CONFIG_FILE, signs_of_project
from proofsite.files.git import Git
from proofsite.model.branch_files import Origin
from proofsite.model.problems import quoted, refusal
from proofsite.model.published import History
from proofsite.publish.pages_branch import FETCH, Head, PagesBranch
from proofsite.publish.source_branch import SourceBranch

_REMEDY = "give each project a --branch of its own; if this is that project, publish once with --take-over"


def origin_of(pages: PagesBranch, config: Path | None, source: SourceBranch | None, stored: Origin | None) -> Origin:
    """Return what a site notes of the publish that builds it."""
    name = config.name if config and config.stem != Path(CONFIG_FILE).stem else CONFIG_FILE
    origin = replace(stored or Origin(""), project=pages.git.prefix() + name)
    if source is None:
        return origin
    return replace(origin, branch=source.name, remote="" if source.remote == pages.remote else source.remote)


def refuse_another_project(pages: PagesBranch, head: Head, origin: Origin, source: SourceBranch | None) -> None:
    """Refuse to go on with a site that is published from another folder, config or repository."""
    history = head.published.history if head.published else None
    if history is None:
        return
    stored = head.origin
    if stored and stored.project != origin.project and not _has_left(pages.git, stored.project, history):
        raise refusal(pages.label, f"this branch has the site of {quoted(stored.project)}", _REMEDY)
    # Beside its own sources, a site can be of no other repository, even if their history was rewritten.
    is_beside_sources = source is not None and not origin.remote and not (stored and stored.remote)
    if not is_beside_sources and not _shares_a_commit(pages, history, source):
        raise refusal(pages.label, "this branch has the site of another repository", _REMEDY)


def _has_left(git: Git, config: str, history: History) -> bool:
    """Tell whether a project that was in git is no longer where it was, as after `git mv`."""
    top = Path(git.ask("rev-parse", "--show-toplevel") or git.folder)
    paths = signs_of_project(config)
    # A sparse checkout has them in git alone.
    if any((top / path).exists() or git.has(f"HEAD:{path}") for path in paths):
        return False
    last = history.last_reported.commit
    return git.precedes(last, git.head()) and any(git.has(f"{last}:{path}") for path in paths)


def _shares_a_commit(pages: PagesBranch, history: History, source: SourceBranch | None) -> bool:
    """Tell whether this repository has any commit that the site has shown or its parent, or it cannot be told."""
    git = pages.git
    commits = [commit for run in reversed(history.runs) for commit in (run.commit, run.parent) if commit]
    if not commits or any(map(git.has, commits)):
        return True
    if source:
        return source.holds(commits[0]) or any(map(git.has, commits))
    return git.is_shallow() or git.ask(*FETCH, pages.remote, commits[0]) is not None
