"""`publish`: fetch, build on top, commit, push."""

import re
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from msgspec.structs import replace

from proofsite.config.project import Project
from proofsite.files.safe_writes import exclusively, scratch_path
from proofsite.files.workers import Progress
from proofsite.history.recording import this_run, with_late
from proofsite.model.problems import InputError, Place, Problem, Problems, refusal
from proofsite.model.published import History, Published, PublishedRun
from proofsite.pages.repository import repository_of
from proofsite.pipeline import open_project
from proofsite.publish.late import checked_out, has_only_optional_results, storable, with_late_run
from proofsite.publish.pages_branch import Head, PagesBranch
from proofsite.site.building import build_into
from proofsite.site.content import Request
from proofsite.site.status import mark_unreported, write_report

_ATTEMPTS = 10


@dataclass(frozen=True)
class Publisher:
    """Publishes one project to one branch."""

    # The config is loaded late, since a broken one must mark the published site like any other bad input.
    load: Callable[[], Project]
    branch: PagesBranch
    progress: Progress
    say: Callable[[str], None]

    def publish(self) -> None:
        """Publish, and start again on top of any other publish that gets there first."""
        for _ in range(_ATTEMPTS):
            with self._scratch() as site:
                if self._attempt(site):
                    return
            self.say("Another publish got there first. Building on top of it.")
        raise refusal(self.branch.label, f"other publishes won the race {_ATTEMPTS} times", "run one publish at a time")

    def _attempt(self, site: Path) -> bool:
        """Build in `site` and push. Return False if another publish got there first."""
        branch = self.branch
        head = branch.fetch()
        run = this_run(branch.git.folder)
        history = head.published.history if head.published else None
        if head.published and history and (self._is_behind(run, history) or self._only_adds(run, history)):
            return self._attempt_late(head, head.published, history, run, site)
        if problems := self._build(head, run, site):
            return self._push_warning(head, run, site, problems)
        commit = branch.commit(head, site, f"Report {_name_of(run)}", whole_site=True)
        if commit is None:
            self.say(f"{branch.label} is up to date.")
            return True
        if not branch.push(head, commit):
            return False
        self.say(f"Published {_name_of(run)} to {branch.label}.")
        return True

    def _attempt_late(self, head: Head, shown: Published, history: History, run: PublishedRun, site: Path) -> bool:
        """Take what is newest in a run that has no report of its own to give. Return False if another publish won."""
        branch, name = self.branch, _name_of(run)
        problems, project, newer = Problems(), None, None
        with problems.gathered():
            project = self.load()
            newer = with_late_run(shown, project, run)
        if project and newer and self._build_again(newer, history, run, project.config_file, site):
            commit = branch.commit(head, site, f"Add the late results of {name}", whole_site=True)
            outcome = "It now has the optional suites' results of this run too"
        else:
            kept = storable(shown, newer, project) if project else shown.kept
            write_report(site, replace(shown, kept=kept), with_late(history, run))
            commit = branch.commit(head, site, f"Note the late run of {name}", whole_site=False)
            outcome = "Its pages stay as they are"
            if kept is not shown.kept:
                outcome = "The next publish will show this run's optional suites"
            elif newer:
                problems.add(
                    Place(branch.label),
                    "the late results are dropped, as the site hides other fields",
                    "run the suite again on the newest commit",
                )
        if commit and not branch.push(head, commit):
            return False
        which = name if run.commit == history.last_reported.commit else f"a later commit than {name}"
        self.say(f"{branch.label} already shows {which}. {outcome}.")
        problems.raise_any()
        return True

    def _build_again(
        self, published: Published, history: History, late: PublishedRun, config_file: str, site: Path
    ) -> bool:
        """Build the commit that the site shows with the results that a report keeps, and tell whether it could."""
        shown, git = history.runs[-1], self.branch.git
        if shown.unreported or shown.modified:
            return False
        try:
            with checked_out(git, shown.commit, site.with_name("tree")) as root:
                config = root / config_file
                project = open_project(root, config if config.is_file() else None)
                build_into(Request(project, published, progress=self.progress, late_commit=late.commit), site)
        except InputError as error:
            self.say(f"{_name_of(shown)} cannot be built again from git alone: {error.problems[0]}")
            shutil.rmtree(site, ignore_errors=True)
            return False
        return True

    def _build(self, head: Head, run: PublishedRun, site: Path) -> tuple[Problem, ...]:
        """Build the site. If that fails, leave only the files that mark the old site, and return the problems."""
        project = None
        try:
            project = self.load()
            build_into(Request(project, head.published, progress=self.progress), site)
        except Exception as error:  # Whatever stopped the build, the old site must not go on looking current.
            if head.published is None:
                raise
            shutil.rmtree(site, ignore_errors=True)
            shown = _with_optional_results(head.published, project, run)
            mark_unreported(site, shown, run, repository_of(project) if project else None)
            if isinstance(error, InputError):
                return error.problems
            return (Problem(Place("publish"), f"the build crashed ({error!r})", "run `proofsite build` to see where"),)
        return ()

    def _push_warning(self, head: Head, run: PublishedRun, site: Path, problems: tuple[Problem, ...]) -> bool:
        """Push the mark of a run that could not be reported, and raise its problems. Return False if the push lost."""
        try:
            commit = self.branch.commit(head, site, f"Could not report {_name_of(run)}", whole_site=False)
            if commit and not self.branch.push(head, commit):
                return False
        except InputError as error:
            raise InputError(*problems, *error.problems) from error
        label = self.branch.label
        self.say(f"The site on {label} keeps its pages, and now says that {_name_of(run)} could not be reported.")
        raise InputError(*problems)

    def _is_behind(self, run: PublishedRun, history: History) -> bool:
        """Tell whether a run is of an ancestor of the commit that the site shows. It must not hide newer verdicts."""
        git, shown = self.branch.git, history.last_reported.commit
        if not run.commit or shown == run.commit or not re.fullmatch("[0-9a-f]+", shown):
            return False
        if git.ask("cat-file", "-e", shown) is None:
            # A clone made before that commit lacks it. If the remote does too, it is no descendant that matters.
            git.ask("fetch", "--quiet", "--no-tags", "--no-write-fetch-head", self.branch.remote, shown)
        return git.precedes(run.commit, shown)

    def _only_adds(self, run: PublishedRun, history: History) -> bool:
        """Tell whether a run is a slow suite's alone, for the very commit that the site shows."""
        if run.commit != history.last_reported.commit or not run.commit or run.modified:
            return False
        try:
            return has_only_optional_results(self.load())
        except InputError:
            return False

    @contextmanager
    def _scratch(self) -> Iterator[Path]:
        """Yield a folder to build in. Its name is fixed, so that the next run clears what a killed one left."""
        folder = scratch_path(self.branch.git.folder, "-publish")
        with exclusively(folder):
            shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir(mode=0o700)
            try:
                yield folder / "site"
            finally:
                shutil.rmtree(folder, ignore_errors=True)


def _with_optional_results(shown: Published, project: Project | None, run: PublishedRun) -> Published:
    """Return a report that keeps a slow suite's results, if that ended before the other results of its commit came."""
    with suppress(InputError):
        if project and has_only_optional_results(project):
            return replace(shown, kept=storable(shown, with_late_run(shown, project, run), project))
    return shown


def _name_of(run: PublishedRun) -> str:
    name = run.commit[:12] or "no commit"
    if run.modified:
        return f"{name} with local changes"
    return name
