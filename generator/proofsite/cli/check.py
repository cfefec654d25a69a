"""`check`: docs sync and rules, and which findings fail it. It writes nothing."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, date, datetime
from functools import partial

from proofsite.config.project import Project
from proofsite.docs_sync.sync import plan_sync
from proofsite.files.git import Git
from proofsite.history.comparison import Comparison
from proofsite.history.snapshot import published_finding
from proofsite.model.published import Published, Run
from proofsite.model.report import Finding
from proofsite.pipeline import current_report, full_report, read_inputs, with_run
from proofsite.reporters.check_result import CheckResult
from proofsite.rules.catalog import RULES

# Time and other people's commits bring these about, so they are not the fault of the change that is checked.
_NOT_FROM_THE_CHANGE = {rule.name for rule in RULES if rule.needs in ("clock", "git")}


@dataclass(frozen=True)
class Gate:
    today: date
    only: str | None = None
    strict: bool = False
    against: Published | None = None
    only_new: bool = False

    def fails(self, finding: Finding, comparison: Comparison | None) -> bool:
        if finding.waived:
            return False
        if self.only_new and comparison:
            if not comparison.is_new(published_finding(finding)):
                return False
            if finding.rule not in _NOT_FROM_THE_CHANGE:
                return True
        return finding.severity == "error" or self.strict


def run_check(project: Project, gate: Gate, say: Callable[[str], None]) -> CheckResult:
    inputs, drift = read_inputs(project, with_run=gate.only == "rules"), None
    prefix = Git(project.root).ask("rev-parse", "--show-prefix") or ""
    if gate.only != "rules":
        plan = plan_sync(inputs, with_pages=project.config.commit_pages)
        drift = plan.drift
        for warning in plan.warnings:
            say(f"warning: {warning}")
    if gate.only == "sync":
        return CheckResult(inputs.report, drift, None, lambda _: False, prefix)
    if gate.against is None:
        report = current_report(with_run(inputs), gate.today)
        return CheckResult(report, drift, report.findings, partial(gate.fails, comparison=None), prefix)
    # `flaky` needs the history carried on. This is no commit's run, so it is never taken for a repeat of the last.
    run = Run(datetime.now(UTC), commit="check")
    outcome = full_report(with_run(inputs), gate.today, gate.against, run)
    fails = partial(gate.fails, comparison=outcome.comparison)
    return CheckResult(outcome.report, drift, outcome.report.findings, fails, prefix, gate.only_new)
