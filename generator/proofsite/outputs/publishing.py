"""`publish`: fetch, build on top, commit, push."""

import hashlib
import os
import shutil
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from proofsite.config.project import Project
from proofsite.history.carrying import this_run
from proofsite.model.problems import InputError, Problem, refusal
from proofsite.outputs.pages_branch import PagesBranch
from proofsite.outputs.safe_writes import exclusively
from proofsite.outputs.site.building import build_into
from proofsite.outputs.site.content import Request, repository_of
from proofsite.outputs.site.unreported import mark_unreported
from proofsite.outputs.workers import Progress

_ATTEMPTS = 10


def publish(load: Callable[[], Project], branch: PagesBranch, progress: Progress, say: Callable[[str], None]) -> None:
    """The config is loaded in here, since a broken one must mark the published site like any other bad input."""
    for _ in range(_ATTEMPTS):
        with _scratch(branch) as site:
            if _attempt(load, branch, site, progress, say):
                return
        say("Another publish got there first. Building on top of it.")
    raise refusal(branch.label, f"other publishes won the race {_ATTEMPTS} times", "run one publish at a time")


def _attempt(
    load: Callable[[], Project], branch: PagesBranch, site: Path, progress: Progress, say: Callable[[str], None]
) -> bool:
    head, run = branch.fetch(), this_run(branch.git.folder)
    name = (run.commit[:12] or "no commit") + " with local changes" * run.modified
    project, problems = None, tuple[Problem, ...]()
    try:
        project = load()
        build_into(Request(project, head.published, progress=progress), site)
    except InputError as error:
        if head.published is None:
            raise
        problems = error.problems
        shutil.rmtree(site, ignore_errors=True)
        mark_unreported(site, head.published, run, repository_of(project) if project else None)
    try:
        commit = branch.commit(head, site, f"{'Could not report' if problems else 'Report'} {name}", not problems)
        if commit and not branch.push(head, commit):
            return False
    except InputError as error:
        raise InputError(*problems, *error.problems) from error
    if problems:
        say(f"The site on {branch.label} keeps its pages, and now says that {name} could not be reported.")
        raise InputError(*problems)
    say(f"Published {name} to {branch.label}." if commit else f"{branch.label} is up to date.")
    return True


@contextmanager
def _scratch(branch: PagesBranch) -> Iterator[Path]:
    """A folder to build in. Its name is fixed for each clone, so the next run clears what a killed one left."""
    key = hashlib.sha256(os.fsencode(f"{Path.home()} {branch.git.folder.resolve()}")).hexdigest()[:16]
    folder = Path(tempfile.gettempdir(), f"proofsite-publish-{key}")
    with exclusively(folder):
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(mode=0o700)
        try:
            yield folder / "site"
        finally:
            shutil.rmtree(folder, ignore_errors=True)
