"""`check`: docs sync and rules, and which findings fail it. It writes nothing."""

from dataclasses import dataclass
from datetime import UTC, date, datetime
from functools import cached_property, partial

from proofsite.cli.console import say
from proofsite.config.project import Project
from proofsite.docs_sync.sync import find_edits
from proofsite.files.git import Git
from proofsite.history.comparison import Comparison
from proofsite.history.snapshot import published_finding
from proofsite.model.drift import Drift
from proofsite.model.findings import Finding
from proofsite.model.published import Published, PublishedRun
from proofsite.model.report import Report
from proofsite.pages.renderer import Renderer
from proofsite.pipeline import Inputs, committed_report, current_report, full_report, read_inputs
from proofsite.reporters.check_result import CheckResult
from proofsite.rules.catalog import built_in_rules


@dataclass(frozen=True)
class CheckOptions:
    """What a check is asked for."""

    today: date
    only: str | None = None
    strict: bool = False
    against: Published | None = None
    only_new: bool = False

    def fails(self, finding: Finding, comparison: Comparison | None) -> bool:
        """Tell whether a finding fails the check."""
        if finding.waived:
            return False
        if self.only_new and comparison:
            if not comparison.is_new(published_finding(finding)):
                return False
            if finding.rule not in self._rules_not_about_the_change:
                return True
        return finding.severity == "error" or self.strict

    @cached_property
    def _rules_not_about_the_change(self) -> set[str]:
        """The rules whose findings come from time and from other people's commits."""
        return {rule.name for rule in built_in_rules() if rule.needs in ("clock", "git")}


def run_check(project: Project, options: CheckOptions) -> CheckResult:
    """Check a project's docs, its rules, or both."""
    inputs = read_inputs(project, with_run=options.only == "rules")
    prefix = Git(project.root).prefix()
    drift = None
    if options.only != "rules":
        drift = _drift(inputs)
        if options.only == "sync":
            return CheckResult(inputs.judged, drift, None, partial(options.fails, comparison=None), prefix)
        inputs = inputs.with_run()
    report, comparison = _audited(inputs, options)
    fails = partial(options.fails, comparison=comparison)
    return CheckResult(report, drift, report.findings, fails, prefix, options.only_new)


def _drift(inputs: Inputs) -> list[Drift]:
    renderer = Renderer(inputs.project, committed_report(inputs))
    edits = find_edits(renderer, inputs.documents, with_pages=bool(inputs.project.config.commit_pages))
    for warning in edits.warnings:
        say(f"warning: {warning}")
    return edits.drift


def _audited(inputs: Inputs, options: CheckOptions) -> tuple[Report, Comparison | None]:
    if options.against is None:
        return current_report(inputs, options.today), None
    # `flaky` needs the history extended. This is no commit's run, so it is never taken for a repeat of the last.
    run = PublishedRun(datetime.now(UTC), commit="check")
    full = full_report(inputs, options.today, options.against, run, is_stored=False)
    return full.report, full.comparison
