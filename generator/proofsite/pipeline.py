"""The stages in order: config, formats, judge, rules. Pages and reporters take what comes out.

A project has two reports. The committed one depends on data and config alone. The full one also has this run's
results, the clock, git and whatever came before.
"""

import logging
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from pathlib import Path

from msgspec.structs import replace

from proofsite.config.project import Project, load_project
from proofsite.docs_sync.documents import read_documents
from proofsite.formats.catalog import source_types
from proofsite.formats.loader import Loader
from proofsite.history.comparison import Comparison
from proofsite.history.earlier_results import with_earlier_results
from proofsite.history.recording import begin_history, extend_history
from proofsite.history.snapshot import published_finding, snapshot
from proofsite.judge.judging import judge
from proofsite.model.documents import Document
from proofsite.model.facts import Facts
from proofsite.model.problems import Problems
from proofsite.model.published import History, Published, PublishedRun
from proofsite.model.report import Report
from proofsite.model.wording import log_line
from proofsite.rules.audit import audit, check_names
from proofsite.rules.context import Context

log = logging.getLogger("proofsite")


@dataclass(frozen=True)
class Inputs:
    """Everything that was read for a project."""

    project: Project
    loader: Loader
    facts: Facts
    documents: list[Document]

    @cached_property
    def judged(self) -> Report:
        """What the facts come to by themselves, with no earlier results and no findings."""
        return judge(self.facts)

    def with_run(self) -> "Inputs":
        """Return the inputs with their per-run sources too. The others are not read again."""
        facts = self.loader.load(with_run=True)
        # A project with no runs has nothing more, and need not be judged again.
        if facts == replace(self.facts, awaits_results=False):
            return self
        return Inputs(self.project, self.loader, facts, self.documents)


@dataclass(frozen=True)
class FullReport:
    """A report with every source and every rule, and how it compares with an earlier one."""

    report: Report
    published: Published
    comparison: Comparison | None


def open_project(root: Path, config_path: Path | None = None) -> Project:
    """Read and check the config of the project in `root`, or else the one at `config_path`."""
    return load_project(root, config_path, source_types())


def read_inputs(project: Project, with_run: bool = True, for_site: bool = False) -> Inputs:
    """Read a project's data and docs, or raise every problem with them."""
    problems = Problems()
    loader = Loader(project)
    with problems.gathered():
        check_names(project)
    with problems.gathered():
        facts = loader.load(with_run)
    with problems.gathered():
        documents = read_documents(project, for_site)
    problems.raise_any()
    return Inputs(project, loader, facts, documents)


def committed_report(inputs: Inputs) -> Report:
    """Return what goes into git. It depends on data and config alone, so a check that passes today passes tomorrow."""
    return audit(Context(inputs.project, inputs.judged))


def current_report(inputs: Inputs, today: date) -> Report:
    """Return the full report, where nothing is compared or published."""
    _warn(inputs)
    return audit(Context(inputs.project, inputs.judged, today, inputs.documents))


def full_report(
    inputs: Inputs,
    today: date,
    previous: Published | None = None,
    run: PublishedRun | None = None,
    directory_urls: bool = True,
) -> FullReport:
    """Return the full report with its published form. With a `run`, that has the history up to this run."""
    _warn(inputs)
    facts = with_earlier_results(inputs.facts, previous) if previous else inputs.facts
    # Most earlier reports add no result, and `check` has judged these facts already for the docs.
    judged = inputs.judged if facts is inputs.facts else judge(facts)
    published = snapshot(inputs.project, judged, directory_urls)
    comparison = Comparison(previous, published) if previous else None
    history = _history(published, comparison, run)
    report = audit(Context(inputs.project, judged, today, inputs.documents, comparison, history))
    findings = tuple(map(published_finding, report.findings))
    return FullReport(report, replace(published, findings=findings, history=history), comparison)


def _history(published: Published, comparison: Comparison | None, run: PublishedRun | None) -> History | None:
    if run is None:
        return None
    if comparison is None:
        return begin_history(published, run)
    return extend_history(comparison, run)


def _warn(inputs: Inputs) -> None:
    for problem in inputs.loader.warnings():
        log.warning("warning: %s", log_line(str(problem)))
