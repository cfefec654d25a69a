"""The stages in order, for the two reports that a project has."""

import logging
from dataclasses import dataclass
from datetime import date

from msgspec.structs import replace

from proofsite.config.project import Project
from proofsite.docs_sync.documents import read_documents
from proofsite.history.comparison import Comparison
from proofsite.history.holding import hold_failures
from proofsite.history.recording import begin_history, carry_history
from proofsite.history.snapshot import published_finding, snapshot
from proofsite.kinds.sources import read_report
from proofsite.model.documents import Document
from proofsite.model.problems import Problems
from proofsite.model.published import Published, Run
from proofsite.model.report import Report
from proofsite.model.wording import log_line
from proofsite.pages.hiding import Hiding
from proofsite.rules.audit import audit, check_names
from proofsite.rules.context import Context

log = logging.getLogger("proofsite")


@dataclass(frozen=True)
class Inputs:
    project: Project
    report: Report
    documents: list[Document]


@dataclass(frozen=True)
class Outcome:
    """The full report: every source, every rule, and whatever came before."""

    report: Report
    published: Published
    comparison: Comparison | None


def read_inputs(project: Project, with_run: bool = True, for_site: bool = False) -> Inputs:
    problems, report, documents = Problems(), Report(project.title, ()), []
    with problems.gathered():
        check_names(project)
    with problems.gathered():
        report = read_report(project, with_run)
    with problems.gathered():
        documents = read_documents(project, for_site)
    problems.raise_any()
    return Inputs(project, report, documents)


def with_run(inputs: Inputs) -> Inputs:
    if not inputs.report.lacks_run:
        return inputs
    return Inputs(inputs.project, read_report(inputs.project), inputs.documents)


def committed_report(inputs: Inputs) -> Report:
    """What goes into git. It depends on data and config alone, so a check that passes today passes tomorrow."""
    hiding = Hiding(inputs.project, inputs.report)
    return hiding.with_findings(audit(Context(inputs.project, inputs.report)).findings)


def current_report(inputs: Inputs, today: date) -> Report:
    """The full report, where nothing is compared or published."""
    findings = audit(Context(inputs.project, inputs.report, today, inputs.documents)).findings
    return _hiding(inputs.project, inputs.report).with_findings(findings)


def full_report(
    inputs: Inputs, today: date, previous: Published | None = None, run: Run | None = None, directory_urls: bool = True
) -> Outcome:
    """With a `run`, the history is carried on to it."""
    project, judged = inputs.project, hold_failures(inputs.report, previous) if previous else inputs.report
    hiding = _hiding(project, judged)
    published = snapshot(project, hiding.report, directory_urls)
    comparison = Comparison(previous, published) if previous else None
    history = None
    if run:
        history = carry_history(comparison, run) if comparison else begin_history(published, run)
    findings = audit(Context(project, judged, today, inputs.documents, comparison, history)).findings
    report = hiding.with_findings(findings)
    published = replace(published, findings=tuple(map(published_finding, report.findings)), history=history)
    return Outcome(report, published, comparison)


def _hiding(project: Project, report: Report) -> Hiding:
    hiding = Hiding(project, report)
    for problem in hiding.idle_names:
        log.warning("warning: %s", log_line(str(problem)))
    return hiding
