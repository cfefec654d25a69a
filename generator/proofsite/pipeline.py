"""The stages in order: config, formats, proof, judge, rules. Pages and reporters take what comes out.

A project has two reports. The committed one depends on data, records and config alone. The full one also has this
run's results, the clock, the project's other files, git and whatever came before.
"""

import logging
from collections.abc import Collection
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from pathlib import Path

from msgspec.structs import replace

from proofsite.config.project import Project, load_project
from proofsite.docs_sync.documents import read_documents
from proofsite.files.git import Git
from proofsite.files.record_files import RecordFile, read_record_files
from proofsite.files.uncommitted import any_untracked, has_changes
from proofsite.formats.catalog import source_types
from proofsite.formats.loader import Loader
from proofsite.history.comparison import Comparison
from proofsite.history.earlier_results import with_earlier_results
from proofsite.history.moving import moved, with_kept_ids, with_kept_sources
from proofsite.history.recording import begin_history, extend_history
from proofsite.history.snapshot import published_finding, published_renames, snapshot
from proofsite.judge.judging import judge
from proofsite.kinds.catalog import kind_named
from proofsite.model.documents import Document
from proofsite.model.facts import Facts
from proofsite.model.problems import Problems
from proofsite.model.published import History, Published, PublishedRun
from proofsite.model.report import Report
from proofsite.model.wording import log_line
from proofsite.proof.carrying import with_carried
from proofsite.proof.claim_index import ClaimIndex
from proofsite.proof.fingerprints import Fingerprints
from proofsite.proof.freshness import with_outdated_runs
from proofsite.proof.keeping import kept_of
from proofsite.proof.records import with_records
from proofsite.rules.audit import audit, check_names
from proofsite.rules.context import Context

log = logging.getLogger("proofsite")


@dataclass(frozen=True)
class Inputs:
    """Everything that was read for a project."""

    project: Project
    loader: Loader
    facts: Facts
    records: list[RecordFile]
    documents: list[Document]

    @cached_property
    def judged(self) -> Report:
        """What the facts and records come to by themselves, with no look at other files and no findings."""
        return judge(self.with_records(self.facts, prints=None))

    @cached_property
    def prints(self) -> Fingerprints:
        """The hashes of the project's files, each of which is read only once it is asked for."""
        return Fingerprints(self.project)

    def with_records(self, facts: Facts, prints: Fingerprints | None) -> Facts:
        """Return some facts with the project's records."""
        if not self.records:
            return facts
        return with_records(facts, self.records, ClaimIndex(self.project, facts), self.loader.hidden_result, prints)

    def as_named_now(self, previous: Published | None) -> Published | None:
        """Return an earlier report with the names that its sources and groups have in this project."""
        if previous is None:
            return None
        previous = with_kept_sources(moved(previous, self.facts.moves), self.project)
        return with_kept_ids(previous, published_renames(self.project))

    def committed_files(self) -> list[str]:
        """Return the config, data and records that were read, and that a commit is meant to have."""
        files = [self.project.config_file, *[record.name for record in self.records]]
        return files + [file for source in self.facts.sources if not source.per_run for file in source.files]

    def with_run(self) -> "Inputs":
        """Return the inputs with their per-run sources too. The others are not read again."""
        facts = self.loader.load(with_run=True)
        # A project with no runs has nothing more, and need not be judged again.
        if facts == replace(self.facts, awaits_results=False):
            return self
        return Inputs(self.project, self.loader, facts, self.records, self.documents)


@dataclass(frozen=True)
class FullReport:
    """A report with every source and every rule, and how it compares with an earlier one."""

    report: Report
    published: Published
    comparison: Comparison | None

    @property
    def run(self) -> PublishedRun:
        """The run that it is of. Only one with a history has that."""
        assert self.published.history
        return self.published.history.runs[-1]


def open_project(root: Path, config_path: Path | None = None) -> Project:
    """Read and check the config of the project in `root`, or else the one at `config_path`."""
    return load_project(root, config_path, source_types())


def read_inputs(
    project: Project, with_run: bool = True, for_site: bool = False, unread: Collection[str] = ()
) -> Inputs:
    """Read a project's data, records and docs, or raise every problem with them. `unread` sources count as absent."""
    problems = Problems()
    loader = Loader(project, unread)
    with problems.gathered():
        check_names(project)
    with problems.gathered():
        facts = loader.load(with_run)
    with problems.gathered():
        records = read_record_files(project.root)
    with problems.gathered():
        documents = read_documents(project, for_site)
    problems.raise_any()
    return Inputs(project, loader, facts, records, documents)


def committed_report(inputs: Inputs) -> Report:
    """Return what goes into git. It depends on data and config alone, so a check that passes today passes tomorrow."""
    return audit(Context(inputs.project, inputs.judged))


def current_report(inputs: Inputs, today: date) -> Report:
    """Return the full report, where nothing is compared or published."""
    _warn(inputs)
    _, judged = checked(inputs, today)
    return audit(Context(inputs.project, judged, today, inputs.documents, prints=inputs.prints))


def full_report(
    inputs: Inputs,
    today: date,
    previous: Published | None = None,
    run: PublishedRun | None = None,
    directory_urls: bool = True,
    is_stored: bool = True,
) -> FullReport:
    """Return the full report with its published form. With a `run`, that has the history up to this run.

    Only one that `is_stored` keeps results for later runs, which takes a hash of every file that they vouch for.
    """
    _warn(inputs)
    previous = inputs.as_named_now(previous)
    facts, judged = checked(inputs, today, previous)
    published = snapshot(inputs.project, judged, directory_urls)
    comparison = Comparison(previous, published) if previous else None
    if run:
        run = replace(_with_untracked(inputs, run) if is_stored else run, carried=_carried_commits(judged))
    history = _history(published, comparison, run)
    report = audit(Context(inputs.project, judged, today, inputs.documents, comparison, history, inputs.prints))
    findings = tuple(map(published_finding, report.findings))
    # A run that only repeats the last is not in the history, and its results keep the time of that one.
    now = history.runs[-1] if history else None
    kept = kept_of(facts, judged, inputs.prints, now, previous.kept if previous else None) if is_stored else None
    return FullReport(report, replace(published, findings=findings, history=history, kept=kept), comparison)


def report_alone(inputs: Inputs, today: date, previous: Published | None, run: PublishedRun) -> FullReport:
    """Return the full report as a release has it. It carries earlier results, and is compared with nothing."""
    previous = inputs.as_named_now(previous)
    facts, judged = checked(inputs, today, previous)
    report = audit(Context(inputs.project, judged, today, inputs.documents, prints=inputs.prints))
    published = snapshot(inputs.project, report)
    # It is kept for good under the commit's name, so it looks beyond the project's folder and its tracked files.
    git = Git(inputs.project.root)
    if run.commit and (has_changes(git) or any_untracked(git, inputs.committed_files())):
        run = replace(run, modified=True)
    history = begin_history(published, run)
    kept = kept_of(facts, judged, inputs.prints, history.runs[-1], previous.kept if previous else None)
    return FullReport(report, replace(published, history=history, kept=kept), None)


def checked(inputs: Inputs, today: date, previous: Published | None = None) -> tuple[Facts, Report]:
    """Return the facts with earlier results and with every lapse, and the report that they come to."""
    project, prints, facts = inputs.project, inputs.prints, inputs.facts
    if previous and previous.kept:
        facts = with_carried(facts, previous.kept, inputs.loader.hidden_source, prints, inputs.loader.unread)
    if previous:
        optional = [name for name, options in project.config.sources.items() if options.optional]
        facts = with_earlier_results(facts, previous, optional)
    sources = tuple(kind_named(source.kind).checked(source, project.root, today) for source in facts.sources)
    if any(new is not old for new, old in zip(sources, facts.sources, strict=True)):
        facts = replace(facts, sources=sources)
    facts = inputs.with_records(facts, prints)
    # Often nothing was added, and `check` has judged these facts already for the docs.
    judged = inputs.judged if facts is inputs.facts else judge(facts)
    # Which files a claim's tests are in is known only once its links are resolved.
    outdated = with_outdated_runs(facts, judged, ClaimIndex(project, facts), prints)
    return outdated, judged if outdated is facts else judge(outdated)


def _with_untracked(inputs: Inputs, run: PublishedRun) -> PublishedRun:
    """Return a run that says whether git could give it again. Only the late results of an optional source ask that."""
    if not run.commit or not inputs.project.has_optional_sources:
        return run
    files = inputs.committed_files() + [document.name for document in inputs.documents if document.page]
    return replace(run, read_untracked=any_untracked(Git(inputs.project.root), files))


def _carried_commits(report: Report) -> dict[str, str]:
    commits = {}
    for source in report.sources:
        if source.presence == "carried" and source.earlier_runs:
            newest = max(source.earlier_runs, key=lambda run: run.time.timestamp() if run.time else 0)
            commits[source.name] = newest.commit
    return commits


def _history(published: Published, comparison: Comparison | None, run: PublishedRun | None) -> History | None:
    if run is None:
        return None
    if comparison is None:
        return begin_history(published, run)
    return extend_history(comparison, run)


def _warn(inputs: Inputs) -> None:
    for problem in inputs.loader.warnings():
        log.warning("warning: %s", log_line(str(problem)))
