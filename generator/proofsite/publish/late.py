"""A publish for an older commit than the site shows: which of its results count, and the tree to build them with."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from functools import cache
from pathlib import Path

from msgspec.structs import replace

from proofsite.config.project import Project
from proofsite.files.git import Git
from proofsite.formats.discovery import files_of
from proofsite.judge.whole_skips import unopened
from proofsite.kinds.catalog import kind_named
from proofsite.model.facts import Facts, SourceFacts
from proofsite.model.kept import Kept, KeptItem, KeptRun, KeptSource
from proofsite.model.published import Published, PublishedRun
from proofsite.model.runs import Break, all_breaks
from proofsite.pipeline import checked, read_inputs
from proofsite.proof.fingerprints import Fingerprints
from proofsite.proof.keeping import hiding_of, kept_of
from proofsite.proof.late_results import WasLeftOut, with_late_results
from proofsite.proof.replacement import may_be_gone
from proofsite.proof.restoring import restored


def with_late_run(published: Published, project: Project, run: PublishedRun) -> Published | None:
    """Return a report that keeps those of a run's optional results which are the newest, or None if none is."""
    options = project.config.sources
    on_site = {(source.name, source.kind) for source in published.sources}
    optional = [name for name, own in options.items() if own.optional and (name, own.kind) in on_site]
    if not optional:
        return None
    # The site has its own results for the other per-run sources, and this job need not have any.
    inputs = read_inputs(project, unread=_required(project))
    has_run = {source.name: source for source in inputs.facts.sources if source.name in optional and source.items}
    # They are held against what is kept as any run's are, so that a skip does not take the place of a failure.
    facts, report = checked(inputs, date.today(), published)
    late = kept_of(facts, report, inputs.prints, run, published.kept)
    before = published.kept or Kept((), hiding=hiding_of(project))
    sources = {source.name: source for source in before.sources}
    taken = {}
    for source in late.sources if late else ():
        if source.name in has_run:
            was_left_out = _left_out_of(has_run[source.name], sources.get(source.name), inputs.prints)
            taken[source.name] = with_late_results(
                sources.get(source.name), source, facts.project_files.precedes, was_left_out
            )
    newer = {name: source for name, source in taken.items() if source}
    breaks = all_breaks([before.breaks, _crashes(inputs.facts, before, optional, run)])
    if not newer and breaks == before.breaks:
        return None
    return replace(published, kept=replace(before, sources=tuple((sources | newer).values()), breaks=breaks))


def has_only_optional_results(project: Project) -> bool:
    """Tell whether this is the job of a slow suite alone: the per-run sources that a report needs have no files."""
    sources = project.config.sources
    required = _required(project)
    if not required or any(files_of(project, sources[name]) for name in required):
        return False
    return any(files_of(project, options) for options in sources.values() if options.optional and options.is_per_run)


def storable(shown: Published, newer: Published | None, project: Project) -> Kept | None:
    """Return what a report may keep with no new build. Late results must have been hidden as the site's were."""
    if newer and newer.kept and newer.kept.hiding == hiding_of(project):
        return newer.kept
    return shown.kept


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
    # A hook could change the files, and --force takes over from a run that was killed.
    git.must("-c", f"core.hooksPath={folder}-no-hooks", "worktree", "add", "--force", "--detach", str(folder), commit)
    try:
        yield folder / git.prefix()
    finally:
        git.run("worktree", "remove", "--force", "--force", str(folder))
        shutil.rmtree(folder, ignore_errors=True)
