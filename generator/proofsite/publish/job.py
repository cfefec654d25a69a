"""What one job adds to the pages branch: a new site, the mark of a run that could not be reported, or late results."""

import dataclasses
import shutil
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import msgspec
from msgspec.structs import replace

from proofsite.config.project import Project
from proofsite.files.safe_writes import write_file
from proofsite.files.workers import Progress
from proofsite.history.recording import with_late
from proofsite.model.branch_files import ORIGIN_FILE, Origin, Release
from proofsite.model.problems import InputError, Place, Problem
from proofsite.model.published import History, Published, PublishedRun
from proofsite.model.wording import joined
from proofsite.pages.repository import repository_of
from proofsite.pipeline import open_project
from proofsite.proof.keeping import hiding_of
from proofsite.publish.late import Late, checked_out, has_only_optional_results, with_late_run
from proofsite.publish.pages_branch import Head, PagesBranch
from proofsite.publish.releases import Frozen, write_list
from proofsite.publish.rewinding import Rewinding
from proofsite.publish.source_branch import Position
from proofsite.publish.trees import Tree, with_files, with_whole_site
from proofsite.publish.unchanged import UnchangedPages
from proofsite.site.building import build_into
from proofsite.site.content import Request
from proofsite.site.status import mark_unreported, write_report


@dataclass(frozen=True)
class Update:
    """A commit to be, with what to tell the user once it is pushed."""

    tree: Tree
    message: str
    outcome: str
    if_unchanged: str = ""
    problems: tuple[Problem, ...] = ()
    is_unreported: bool = False
    release: str = ""

    def with_release(self, frozen: Frozen, address: str) -> "Update":
        """Return it with a new release too."""
        name = frozen.release.name
        message = joined(", and ", f"Freeze the release {name}", self.message[:1].lower() + self.message[1:])
        outcome = f"{self.outcome} Froze the release {name} at {address}"
        tree = self.tree.with_release(frozen.folder)
        return dataclasses.replace(self, tree=tree, message=message, outcome=outcome, release=name)


@dataclass(frozen=True)
class Job:
    """One run of one commit, on top of the branch as it was fetched."""

    load: Callable[[], Project]
    branch: PagesBranch
    head: Head
    run: PublishedRun
    origin: Origin
    releases: tuple[Release, ...]
    site: Path
    progress: Progress

    def update(self, position: Position) -> Update:
        """Return what the job adds, given where its commit stands."""
        shown = self.head.published
        if shown and shown.history and position == "off the branch":
            return self._only_releases(shown, shown.history)
        if shown and shown.history and (position == "late" or self._only_adds(shown.history)):
            return self._late(shown, shown.history, position)
        project = None
        try:
            project = self.load()
            previous = Rewinding(project, self.run.commit, self.branch, self.head).report(keeps_failures=True)
            tree = self._built(project, previous, self.run)
        except Exception as error:  # Whatever stopped the build, the old site must not go on looking current.
            if shown is None:
                raise
            return self._unreported(shown, project, error)
        name, label = _name_of(self.run), self.branch.label
        outcome = f"Published {name} to {label}." if shown else f"Published {name} to {label}, as its first run."
        return Update(tree, f"Report {name}", outcome, if_unchanged=f"{label} is up to date.")

    def _built(self, project: Project, previous: Published | None, run: PublishedRun) -> Tree:
        unchanged = UnchangedPages(self.head)
        request = Request(project, previous, progress=self.progress, run=run, releases=self.releases)
        build_into(dataclasses.replace(request, write_bulk=unchanged.write_others), self.site)
        write_list(self.site, project, self.releases)
        self._write_origin(replace(self.origin, hides=project.hidden_fields))
        return with_whole_site(self.branch, self.head, self.site, unchanged.sizes)

    def _write_origin(self, origin: Origin) -> None:
        write_file(self.site / ORIGIN_FILE, msgspec.json.encode(origin) + b"\n")

    def _unreported(self, shown: Published, project: Project | None, error: Exception) -> Update:
        """Return the update that leaves the old pages, and marks them."""
        shutil.rmtree(self.site, ignore_errors=True)
        with suppress(InputError):
            # Its optional suites may have run though the rest is bad, or has yet to come.
            late = with_late_run(shown, project, self.run, is_early=True) if project else Late()
            if project and late.kept and late.kept.hiding == hiding_of(project):
                shown = replace(shown, kept=late.kept)
        mark_unreported(self.site, shown, self.run, repository_of(project) if project else None)
        self._write_origin(self.origin)
        crash = Problem(Place("publish"), f"the build crashed ({error!r})", "run `proofsite build` to see where")
        name = _name_of(self.run)
        return Update(
            with_files(self.branch, self.head, self.site),
            f"Could not report {name}",
            f"The site on {self.branch.label} keeps its pages, and now says that {name} could not be reported.",
            problems=error.problems if isinstance(error, InputError) else (crash,),
            is_unreported=True,
        )

    def _only_adds(self, history: History) -> bool:
        """Tell whether the run is a slow suite's alone, for the very commit that the site shows."""
        run = self.run
        if run.commit != history.last_reported.commit or not run.commit or run.modified or run.is_rollback:
            return False
        try:
            return has_only_optional_results(self.load())
        except InputError:
            return False

    def _only_releases(self, shown: Published, history: History) -> Update:
        """Return the update of a commit from another branch, whose results are not the site's."""
        tree = self._with_report(shown, history, self.load())
        return Update(tree, "", f"The pages on {self.branch.label} stay as they are.")

    def _with_report(self, published: Published, history: History, project: Project | None) -> Tree:
        """Return the branch with another report.json and any new release listed, and its pages as they are."""
        write_report(self.site, published, history)
        if project and len(self.releases) > len(self.head.releases):
            write_list(self.site, dataclasses.replace(project, title=published.title), self.releases)
        return with_files(self.branch, self.head, self.site)

    def _late(self, shown: Published, history: History, position: Position) -> Update:
        """Return the update that takes what is newest in a run which has no report of its own to give."""
        name, label = _name_of(self.run), self.branch.label
        start = (
            f"{label} already has a later commit than {name}."
            if position == "late"
            else f"{label} already shows {name}."
        )
        try:
            project = self.load()
            late = with_late_run(shown, project, self.run)
        except InputError as error:
            return self._noted(shown, history, None, f"{start} Its pages stay as they are.", error.problems)
        if self.run.modified and project.has_optional_sources:
            start += " With local changes, only this run's failures count."
        problem = "the late results are dropped, as the site hides other fields"
        dropped = (Problem(Place(label), problem, "run the suite again on the newest commit"),)
        problems = dropped if late.lacks_failures else ()
        try:
            if late.is_news and (tree := self._built_again(replace(shown, kept=late.kept), history.runs[-1], project)):
                outcome = f"{start} It now has the optional suites' results of this run too."
                return Update(tree, f"Add the late results of {name}", outcome, problems=problems)
        except InputError as error:
            start += f" It cannot be built again from git alone ({error.problems[0]})."
            shutil.rmtree(self.site, ignore_errors=True)
        outcome = "Its pages stay as they are."
        # With no build to hide them again, results must have been hidden as the site's were.
        if late.kept and late.kept.hiding == hiding_of(project):
            shown = replace(shown, kept=late.kept)
            outcome = "The next publish will show this run's optional suites." if late.is_news else outcome
        elif late.is_news:
            problems = dropped
        return self._noted(shown, history, project, f"{start} {outcome}", problems)

    def _noted(
        self, shown: Published, history: History, project: Project | None, outcome: str, problems: tuple[Problem, ...]
    ) -> Update:
        tree = self._with_report(shown, with_late(history, self.run), project)
        return Update(tree, f"Note the late run of {_name_of(self.run)}", outcome, problems=problems)

    def _built_again(self, published: Published, last: PublishedRun, late: Project) -> Tree | None:
        """Build the commit that the site shows with the results that a report keeps, unless git lacks that state."""
        if last.unreported or last.modified or last.read_untracked:
            return None
        with checked_out(self.branch.git, last.commit, self.site.with_name("tree")) as root:
            config = root / late.config_file
            project = open_project(root, config if config.is_file() else None)
            run = PublishedRun(self.run.time, last.commit, parent=last.parent, late_commit=self.run.commit)
            return self._built(project, published, run)


def _name_of(run: PublishedRun) -> str:
    name = run.commit[:12] or "no commit"
    if run.modified:
        return f"{name} with local changes"
    return name
