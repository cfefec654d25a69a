"""A publish for an older commit than the site shows: which of its results count, and the tree to build them with."""

import os
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from datetime import date
from functools import cache
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from proofsite.config.project import Project
from proofsite.files.git import Git
from proofsite.formats.discovery import files_of
from proofsite.history.moving import moved, undone
from proofsite.judge.whole_skips import unopened
from proofsite.kinds.catalog import kind_named
from proofsite.model.facts import Facts, Precedes, SourceFacts
from proofsite.model.kept import Kept, KeptItem, KeptRun, KeptSource
from proofsite.model.problems import InputError, refusal
from proofsite.model.published import History, Published, PublishedRun
from proofsite.model.runs import Break, all_breaks
from proofsite.pipeline import Inputs, checked, read_inputs
from proofsite.proof.fingerprints import Fingerprints
from proofsite.proof.keeping import hiding_of, kept_of
from proofsite.proof.late_results import WasLeftOut, from_commits, only_failures, with_late_results
from proofsite.proof.replacement import may_be_gone
from proofsite.proof.restoring import restored
from proofsite.publish.pages_branch import FETCH


class Late(NamedTuple):
    """What a late run leaves: the results to keep from now on, if they differ, and whether pages could show more."""

    kept: Kept | None = None
    is_news: bool = False
    # It had failures that newer results outdate, and that could not be stored for a rollback or a release.
    lacks_failures: bool = False


def with_late_run(published: Published, project: Project, run: PublishedRun, is_early: bool = False) -> Late:
    """Return what a run's optional results add to those that a report keeps.

    One that `is_early` is of a newer commit than the report, and so may have sources that the report lacks.
    """
    options = project.config.sources
    if not project.has_optional_sources:
        return Late()
    inputs = _optional_inputs(project)
    # Either of the two commits may be the one that renamed a source.
    seen = moved(inputs.as_named_now(published) or published, undone(published.moves, options))
    on_site = {(source.name, source.kind) for source in seen.sources}
    optional = [name for name, own in options.items() if own.optional and (is_early or (name, own.kind) in on_site)]
    before = seen.kept or Kept((), hiding=hiding_of(project))
    taken, outdated = _taken(inputs, seen, optional, run)
    breaks = all_breaks([before.breaks, _crashes(inputs.facts, before, optional, run)])
    lacks_failures = False
    # No build hides these again.
    if before.hiding != hiding_of(project):
        results = [result for source in outdated for item in source.items for result in item.results]
        outdated, lacks_failures = [], any(result.outcome == "failed" for result in results)
    if not taken and not outdated and breaks == before.breaks:
        return Late(lacks_failures=lacks_failures)
    sources = {source.name: source for source in before.sources} | taken
    kept = replace(before, sources=tuple(sources.values()), breaks=breaks, outdated=tuple(outdated))
    is_news = bool(taken) or breaks != before.breaks
    return Late(moved(replace(seen, kept=kept), published.moves).kept, is_news, lacks_failures)


def _optional_inputs(project: Project) -> Inputs:
    """Read the optional sources, and the claims that rest on them unless those are bad. A failure must not be lost."""
    try:
        # The site has its own results for the other per-run sources, and this job need not have any.
        return read_inputs(project, unread=_required(project))
    except InputError:
        return read_inputs(project, unread=[name for name, own in project.config.sources.items() if not own.optional])


def _taken(
    inputs: Inputs, published: Published, optional: list[str], run: PublishedRun
) -> tuple[dict[str, KeptSource], list[KeptSource]]:
    """Return each kept source that gains something from a run, and the run's results that newer ones outdate."""
    has_run = {source.name: source for source in inputs.facts.sources if source.name in optional and source.items}
    # They are held against what is kept as any run's are, so that a skip does not take the place of a failure.
    facts, report = checked(inputs, date.today(), published)
    late = kept_of(facts, report, inputs.prints, run, published.kept)
    precedes = _across_rewrites(facts.project_files.precedes, published.history)
    before = {source.name: source for source in published.kept.sources} if published.kept else {}
    # A pass on files that differ from the commit may owe itself to a fix that was never committed.
    join = only_failures if run.modified else with_late_results
    taken, outdated = {}, []
    for source in late.sources if late else ():
        if source.name not in has_run:
            continue
        kept = before.get(source.name)
        if newer := join(kept, source, precedes, _left_out_of(has_run[source.name], kept, inputs.prints)):
            taken[source.name] = newer
        if kept and not run.modified and any(precedes(run.commit, other.commit) for other in kept.runs):
            outdated.append(from_commits(source, lambda commit: commit == run.commit))
    return taken, outdated


def _across_rewrites(precedes: Precedes, history: History | None) -> Precedes:
    """Return an order of commits in which those that the branch has lost come before those that took their place."""
    rewrites = [run.commit for run in history.runs if run.is_rollback] if history else []
    if history is None or not rewrites:
        return precedes
    last = history.runs[-1].commit

    def is_lost(commit: str) -> bool:
        return bool(commit) and commit != last and not precedes(commit, last)

    def comes_before(commit: str, other: str) -> bool:
        if precedes(commit, other):
            return True
        is_in_their_place = any(other == start or precedes(start, other) for start in rewrites)
        return commit != other and is_lost(commit) and is_in_their_place and not precedes(other, commit)

    return comes_before


def has_only_optional_results(project: Project) -> bool:
    """Tell whether this is the job of a slow suite alone: the per-run sources that a report needs have no files."""
    sources = project.config.sources
    required = _required(project)
    if not required or any(files_of(project, sources[name]) for name in required):
        return False
    return any(files_of(project, options) for options in sources.values() if options.optional and options.is_per_run)


def _left_out_of(source: SourceFacts, newer: KeptSource | None, prints: Fingerprints) -> WasLeftOut:
    """Return what tells whether another commit's run only left out one of a late source's items."""
    kind = kind_named(source.kind)
    items = {(item.group, item.id): item for item in source.items}

    @cache
    def unopened_in(environment: str) -> set[str]:
        return unopened(kind, restored(newer, source).items, environment) if newer else set()

    def was_left_out(kept: KeptItem, run: KeptRun) -> bool:
        item = items.get((kept.group, kept.id))
        # A module that did not load is missing from every run in which it does.
        if item is None or kind.stands_for(item):
            return False
        is_unopened = any(kind.lies_in(item, whole) for whole in unopened_in(run.environment))
        return is_unopened or not may_be_gone(item, kind, run.commit, prints)

    return was_left_out


def _crashes(facts: Facts, kept: Kept, optional: list[str], run: PublishedRun) -> list[Break]:
    """Return the breaks of a late job's commands that left no file, unless the optional suites have run since."""
    commits = [own.commit for source in kept.sources if source.name in optional for own in source.runs]
    if commits and all(facts.project_files.precedes(run.commit, commit) for commit in commits):
        return []
    # The files of a source that was left unread only seem to be gone.
    return [sign for sign in facts.breaks if sign.cause != "files gone"]


def _required(project: Project) -> list[str]:
    return [name for name, own in project.config.sources.items() if own.is_per_run and not own.optional]


@contextmanager
def checked_out(git: Git, commit: str, folder: Path) -> Iterator[Path]:
    """Yield the project's folder as it is in a commit. The working tree and index stay as they are."""
    top = Git(git.folder / (git.ask("rev-parse", "--show-cdup") or ""), git.environment)
    with _worktree(top, commit, folder, no_hooks=f"{folder}-no-hooks"):
        yield folder / git.prefix()


@contextmanager
def _worktree(git: Git, commit: str, folder: Path, no_hooks: str) -> Iterator[None]:
    """Check out a commit of a repository in a folder, with each submodule that the repository has checked out."""
    # A hook could change the files, and --force takes over from a run that was killed.
    git.must("-c", f"core.hooksPath={no_hooks}", "worktree", "add", "--force", "--detach", str(folder), commit)
    try:
        with ExitStack() as submodules:
            for path, own_commit in _submodules_in(git, commit):
                if (git.folder / path / ".git").exists():
                    inner = _with_commit(Git(git.folder / path, git.environment), own_commit, path)
                    submodules.enter_context(_worktree(inner, own_commit, folder / path, no_hooks))
            yield
    finally:
        git.run("worktree", "remove", "--force", "--force", str(folder))
        shutil.rmtree(folder, ignore_errors=True)


def _submodules_in(git: Git, commit: str) -> Iterator[tuple[str, str]]:
    """Yield the path and the commit of each submodule of a commit."""
    for line in os.fsdecode(git.must("ls-tree", "-r", "-d", "-z", commit)).split("\0"):
        about, _, path = line.partition("\t")
        if " commit " in about:
            yield path, about.split()[-1]


def _with_commit(submodule: Git, commit: str, path: str) -> Git:
    """Return a submodule once it has a commit, which may be newer than the one that this job checked out."""
    if not submodule.has(commit):
        submodule.run(*FETCH, "origin", commit)
    if not submodule.has(commit):
        raise refusal(path, f"this submodule lacks the commit {commit[:12]}", "fetch that")
    return submodule
