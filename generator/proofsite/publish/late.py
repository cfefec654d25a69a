"""A publish for an older commit than the site shows: which of its results count, and the tree to build them with."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from proofsite.config.project import Project
from proofsite.files.git import Git
from proofsite.model.kept import Kept
from proofsite.model.published import Published, PublishedRun
from proofsite.pipeline import checked, read_inputs
from proofsite.proof.keeping import kept_of
from proofsite.proof.late_results import with_late_results


def with_late_run(published: Published, project: Project, run: PublishedRun) -> Published | None:
    """Return a report that keeps those of a late run's results which are the newest, or None if none is."""
    options = project.config.sources
    on_site = {(source.name, source.kind) for source in published.sources}
    optional = [name for name, own in options.items() if own.optional and (name, own.kind) in on_site]
    if not optional:
        return None
    # The site has newer results for the other per-run sources, and this job need not have any.
    inputs = read_inputs(project, unread=[name for name, own in options.items() if own.is_per_run and not own.optional])
    late = kept_of(*checked(inputs, date.today()), inputs.prints, run, before=None)
    before = published.kept or Kept(())
    sources = {source.name: source for source in before.sources}
    taken = {}
    for source in late.sources if late else ():
        newer = with_late_results(sources.get(source.name), source, partial(is_ancestor, Git(project.root)))
        if newer and source.name in optional:
            taken[source.name] = newer
    if not taken:
        return None
    # Their results are no longer all of the commit that the site shows.
    summaries = [replace(own, present=False, carried=True) if own.name in taken else own for own in published.sources]
    return replace(published, sources=tuple(summaries), kept=replace(before, sources=tuple((sources | taken).values())))


def is_ancestor(git: Git, older: str, newer: str) -> bool:
    """Tell whether a commit is another, or comes before it."""
    return git.ask("merge-base", "--is-ancestor", older, newer) is not None


@contextmanager
def checked_out(git: Git, commit: str, folder: Path) -> Iterator[Path]:
    """Yield the project's folder as it is in a commit. The working tree and index stay as they are."""
    # A hook could change the files, and --force takes over from a run that was killed.
    git.must("-c", f"core.hooksPath={folder}-no-hooks", "worktree", "add", "--force", "--detach", str(folder), commit)
    try:
        yield folder / git.prefix()
    finally:
        git.run("worktree", "remove", "--force", "--force", str(folder))
        shutil.rmtree(folder, ignore_errors=True)
