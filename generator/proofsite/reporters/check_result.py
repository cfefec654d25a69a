"""What `check` found, before it is worded for anyone."""

import difflib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import islice

from proofsite.model.drift import Drift
from proofsite.model.problems import shortened
from proofsite.model.report import Finding, Report

FIX = "Run `proofsite generate` and commit the result."

_DRIFT_MESSAGES = {
    "stale region": "This live region is stale.",
    "stale": "This generated page is stale.",
    "missing": "This generated page is missing.",
    "left over": "This generated page is left over.",
}


@dataclass(frozen=True)
class CheckResult:
    report: Report
    # None for the part that was not checked.
    drift: Sequence[Drift] | None
    findings: Sequence[Finding] | None
    fails: Callable[[Finding], bool]
    # Where the project lies in its repository, since annotations need paths from the repository's root.
    prefix: str = ""
    only_new: bool = False

    @property
    def failing(self) -> list[Finding]:
        return list(filter(self.fails, self.findings or ()))

    @property
    def passed(self) -> bool:
        return not self.drift and not self.failing


def drift_message(drift: Drift) -> str:
    return f"{_DRIFT_MESSAGES[drift.state]} {FIX}"


def short_diff(drift: Drift, most: int = 8) -> list[str]:
    if not drift.state.startswith("stale"):
        return []
    lines = difflib.unified_diff(drift.old.strip().splitlines(), drift.new.strip().splitlines(), n=0, lineterm="")
    changed = list(islice((line for line in islice(lines, 2, None) if not line.startswith("@@")), most + 1))
    return [shortened(line, 160) for line in changed[:most]] + ["…"] * (len(changed) > most)


def subject_of(finding: Finding) -> str:
    group = finding.group if finding.group != finding.id else ""
    return "/".join(filter(None, [finding.source, group, finding.id]))


def described(finding: Finding) -> str:
    text = f"{subject_of(finding)}: {finding.message}" if finding.id else finding.message
    if finding.waiver and finding.waived:
        return f"{text} Waived until {finding.waiver.until}: {finding.waiver.reason}"
    return text
