"""What `check` found, before it is worded for anyone."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from proofsite.kinds.catalog import kind_named
from proofsite.model.drift import Drift
from proofsite.model.findings import Finding
from proofsite.model.report import Report, Source
from proofsite.model.wording import joined

FIX = "Run `proofsite generate` and commit the result."

_DRIFT_MESSAGES = {
    "stale region": "This live region is stale.",
    "stale": "This generated page is stale.",
    "missing": "This generated page is missing.",
    "left over": "This generated page is left over.",
}


@dataclass(frozen=True)
class CheckResult:
    """The drift and the findings of one check."""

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
        """The findings that fail the check."""
        return list(filter(self.fails, self.findings or ()))

    @property
    def passed(self) -> bool:
        """Whether the docs are in sync and no finding fails the check."""
        return not self.drift and not self.failing

    def summary_of(self, source: Source) -> str:
        """Return one line of plain text for a source."""
        line = kind_named(source.kind).view(self.report, source).summary_line()
        return f"{line} (before this run's results)" if source.provisional else line


def drift_message(drift: Drift) -> str:
    """Return what is out of sync, and how to mend it."""
    return f"{_DRIFT_MESSAGES[drift.state]} {FIX}"


def subject_of(finding: Finding) -> str:
    """Return what a finding is about, as `source/group/id`."""
    if finding.group == finding.id:
        return joined("/", finding.source, finding.id)
    return joined("/", finding.source, finding.group, finding.id)


def described(finding: Finding) -> str:
    """Return a finding's message, with its item and its waiver."""
    text = finding.message
    if finding.id:
        text = f"{subject_of(finding)}: {text}"
    if finding.waiver and finding.waived:
        text += f" Waived until {finding.waiver.until}: {finding.waiver.reason}"
    return text
