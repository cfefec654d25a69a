"""`publish`: fetch, find where this commit stands, build on top, commit, push."""

import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from msgspec.structs import replace

from proofsite.config.project import Project
from proofsite.files.removal import discard_folder
from proofsite.files.safe_writes import exclusively, scratch_path
from proofsite.files.workers import Progress
from proofsite.history.recording import this_run
from proofsite.model import addresses
from proofsite.model.branch_files import is_release_name, release_file
from proofsite.model.problems import InputError, Problems, quoted, refusal
from proofsite.model.published import History, PublishedRun
from proofsite.model.wording import listed
from proofsite.publish.job import Job, Update
from proofsite.publish.ownership import origin_of, refuse_another_project
from proofsite.publish.pages_branch import Head, PagesBranch
from proofsite.publish.releases import Frozen, freeze, newest_first
from proofsite.publish.sizes import warnings_about
from proofsite.publish.source_branch import Position, SourceBranch, position_of, source_of

_ATTEMPTS = 10
_RESTORE = "restore that from a clone that has it, or give it up by publishing once with --start-over"


@dataclass(frozen=True)
class PublishOptions:
    """What a publish is asked for."""

    config: Path | None = None
    source_branch: str = ""
    release: str | None = None
    start_over: bool = False
    take_over: bool = False


@dataclass(frozen=True)
class Publisher:
    """Publishes one project to one branch."""

    # The config is loaded late, since a broken one must mark the published site like any other bad input.
    load: Callable[[], Project]
    branch: PagesBranch
    options: PublishOptions
    progress: Progress
    say: Callable[[str], None]

    def publish(self) -> None:
        """Publish, and start again on top of any other publish that gets there first."""
        name = self.options.release
        if name is not None and not is_release_name(name):
            remedy = "use up to 80 letters, digits and . _ + -, and start with a letter or digit"
            raise refusal("--release", f"{quoted(name)} cannot be part of an address", remedy)
        for _ in range(_ATTEMPTS):
            with self._scratch() as folder:
                if self._attempt(folder):
                    return
            self.say("Another publish or merge got there first. Starting again from there.")
        raise refusal(self.branch.label, f"other publishes won the race {_ATTEMPTS} times", "run one publish at a time")

    def _attempt(self, folder: Path) -> bool:
        """Build in a folder and push. Return False if the remote changed meanwhile."""
        branch, options = self.branch, self.options
        head, run = branch.fetch(), this_run(branch.git.folder)
        if not options.start_over:
            branch.refuse_if_deleted(head)
        source, position = self._placed(head, run)
        origin = origin_of(branch, options.config, source, head.origin)
        if not options.take_over:
            refuse_another_project(branch, head, origin, source)
        if source and position == "off the branch":
            self._refuse_unless_release(head, run, source)
        # Which results a commit may carry, and which answer a failure, depends on whose ancestor is whose.
        if source and head.published and self._has_optional_sources():
            source.fetch_history()
        # A release that fails must not keep the site from showing this commit, or from saying that it cannot.
        problems, frozen = Problems(), None
        with problems.gathered():
            frozen = self._frozen(head, run, folder / "release", position)
        run = self._after(head, run) if position == "newest" else run
        job = Job(self.load, branch, head, run, origin, newest_first(head, frozen), folder / "site", self.progress)
        update = job.update(position)
        if frozen and not update.is_unreported:
            with problems.gathered():
                update = update.with_release(frozen, self._address_of(frozen))
        if not self._push(update, position, run):
            return False
        self._account_for_releases(head, update.release)
        for problem in update.problems:
            problems.add(problem.place, problem.problem, problem.remedy)
        problems.raise_any()
        return True

    def _placed(self, head: Head, run: PublishedRun) -> tuple[SourceBranch | None, Position]:
        """Ask the remote for the branch that the site follows, and return it with where a run stands on it."""
        source = source_of(self.branch, head.origin, self.options.source_branch, run.commit)
        history = _history(head)
        position = position_of(run.commit, history, source, self.branch)
        # While no branch is known, a tag on a maintenance branch must not pass for a rewrite of the site's own.
        if source is None and self.options.release and position == "newest" and self._after(head, run).is_rollback:
            return source, "off the branch"
        return source, position

    def _refuse_unless_release(self, head: Head, run: PublishedRun, source: SourceBranch) -> None:
        """Refuse a commit that is not on the site's branch. It can still be frozen beside a site that exists."""
        if self.options.release and head.published:
            return
        problem = f"the site shows {source.label}, and commit {run.commit[:12]} is not on that branch"
        remedy = "if it is new, push or merge it first; if it was rolled back, there is nothing to do"
        if not self.options.source_branch:
            remedy += "; to follow another branch, give --from"
        raise refusal(self.branch.label, problem, remedy)

    def _frozen(self, head: Head, run: PublishedRun, folder: Path, position: Position) -> Frozen | None:
        name = self.options.release
        if name is None:
            return None
        if name.casefold() in map(str.casefold, head.lost_releases) and not self.options.start_over:
            raise refusal(self.branch.label, f"it once had a release {quoted(name)}", _RESTORE)
        frozen = freeze(name, self.load(), run, self.branch, head, folder, is_newest=position == "newest")
        if frozen is None:
            self.say(f"The release {name} is frozen already, with these same verdicts.")
        return frozen

    def _account_for_releases(self, head: Head, new: str) -> None:
        """Note the names of the branch's releases, and tell of any that it has lost."""
        lost = [] if self.options.start_over else head.lost_releases
        if lost:
            self.say(f"warning: {self.branch.label} once had the releases {listed(lost)}; {_RESTORE}")
        names = {*lost, *[release.name for release in head.releases], new} - {""}
        self.branch.keep_note(head, names)

    def _address_of(self, frozen: Frozen) -> str:
        page = release_file(frozen.release.name, "index.md")
        return self.load().address_of(page) or addresses.url_of(page)

    def _has_optional_sources(self) -> bool:
        try:
            return self.load().has_optional_sources
        except InputError:
            return False

    def _after(self, head: Head, run: PublishedRun) -> PublishedRun:
        """Return a run that says so if the branch lost the commit of the site's last run."""
        history, git = _history(head), self.branch.git
        last = history.runs[-1].commit if history else ""
        if history is None or last in ("", run.commit, run.parent) or git.precedes(last, run.commit):
            return run
        # A shallow clone lacks most ancestors, and can only tell if the site has been at this commit before.
        if git.is_shallow() and all(earlier.commit != run.commit for earlier in history.runs):
            return run
        return replace(run, is_rollback=True)

    def _push(self, update: Update, position: Position, run: PublishedRun) -> bool:
        """Push an update if it has news, and say what came of it. Return False if the remote changed meanwhile."""
        tree, branch = update.tree, self.branch
        if not tree.is_news:
            self.say(update.if_unchanged or update.outcome)
            return True
        try:
            commit = branch.commit(tree.head, tree.entries, update.message)
            # A rollback during the build leaves the pages branch as it was, so the push alone would not tell.
            if self._placed(tree.head, run)[1] != position or not branch.push(tree.head, commit):
                return False
        except InputError as error:
            raise InputError(*update.problems, *error.problems) from error
        self.say(update.outcome)
        for warning in warnings_about(tree.size(), tree.files_and_folders, branch.url):
            self.say(f"warning: {warning}; see Limits in the manual")
        return True

    @contextmanager
    def _scratch(self) -> Iterator[Path]:
        """Yield a folder to build in. Its name is fixed, so that the next run clears what a killed one left."""
        folder = scratch_path(self.branch.git.folder, "-publish")
        with exclusively(folder):
            shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir(mode=0o700)
            try:
                yield folder
            finally:
                with suppress(OSError):
                    discard_folder(folder)


def _history(head: Head) -> History | None:
    return head.published.history if head.published else None
