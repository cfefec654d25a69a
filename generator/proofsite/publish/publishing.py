"""`publish`: fetch, build on top, commit, push."""

import hashlib
import os
import re
import shutil
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from proofsite.config.project import Project
from proofsite.files.safe_writes import exclusively
from proofsite.history.recording import last_reported, this_run, with_late
from proofsite.model.problems import InputError, Place, Problem, refusal
from proofsite.model.published import History, Run
from proofsite.pages.workers import Progress
from proofsite.publish.pages_branch import PagesBranch
from proofsite.site.building import build_into
from proofsite.site.content import Request, repository_of
from proofsite.site.unreported import mark_unreported, write_report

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
    if head.published and head.published.history and _is_behind(branch, run, head.published.history):
        write_report(site, head.published, with_late(head.published.history, run))
        commit = branch.commit(head, site, f"Note the late run of {name}", whole_site=False)
        say(f"{branch.label} already shows a later commit than {name}, so its pages stay as they are.")
        return not commit or branch.push(head, commit)
    project, problems = None, tuple[Problem, ...]()
    try:
        project = load()
        build_into(Request(project, head.published, progress=progress), site)
    except Exception as error:  # Whatever stopped the build, the old site must not go on looking current.
        if head.published is None:
            raise
        crash = Problem(Place("publish"), f"the build crashed ({error!r})", "run `proofsite build` to see where")
        problems = error.problems if isinstance(error, InputError) else (crash,)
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


def _is_behind(branch: PagesBranch, run: Run, history: History) -> bool:
    """An old job that is run again, or that lost a race, must not put its verdicts over newer ones."""
    shown = last_reported(history).commit
    is_other = bool(run.commit and re.fullmatch("[0-9a-f]+", shown)) and shown != run.commit
    if is_other and branch.git.ask("cat-file", "-e", shown) is None:
        # A clone made before that commit lacks it. If the remote does too, it is no descendant that matters.
        branch.git.ask("fetch", "--quiet", "--no-tags", "--no-write-fetch-head", branch.remote, shown)
    return is_other and branch.git.ask("merge-base", "--is-ancestor", run.commit, shown) is not None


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
