"""What a reader must know before any figure: what failed, what broke, and which results are missing or old."""

from typing import NamedTuple

from proofsite.model.published import PublishedRun
from proofsite.model.report import JudgedItem, Report, Source
from proofsite.model.runs import Break, all_breaks
from proofsite.model.verdicts import Tally
from proofsite.pages.one_file.origins import Origin


class Summary(NamedTuple):
    """The news of a report."""

    tally: Tally
    failed: list[JudgedItem]
    breaks: tuple[Break, ...]
    absent: list[Source]
    carried: list[Source]
    # They have results of this run, and earlier ones for what did not run.
    partly_carried: list[Source]
    lapsed: list[JudgedItem]
    # The verified claims that rest on typed evidence.
    on_their_word: list[JudgedItem]
    is_modified: bool
    # Of this run's results: those that were made at another commit, on local changes, or by an older run.
    of_other_commits: list[Origin]
    with_local_changes: list[Origin]
    left_over: list[Origin]
    # The sources that exist only after a run, and have results that no receipt ties to a commit.
    of_unknown_commit: list[str]
    # Findings that no waiver lets through, and those that one does.
    errors: int
    warnings: int
    waived: int

    @property
    def has_reservations(self) -> bool:
        """Whether something speaks against a green headline, even if every item is verified."""
        is_incomplete = self.breaks or self.absent or self.carried or self.partly_carried
        is_of_other_code = self.is_modified or self.of_other_commits or self.with_local_changes
        return bool(is_incomplete or is_of_other_code or self.on_their_word or self.errors)

    def messages_of(self, item: JudgedItem) -> list[str]:
        """Return what an item's own failures say, each once."""
        messages = [result.shown("message") for result in item.results if result.outcome == "failed"]
        return list(dict.fromkeys(filter(None, messages)))


def summary_of(report: Report, origins: list[Origin], run: PublishedRun) -> Summary:
    """Return the news of a report."""
    current = [origin for origin in origins if not origin.run.is_earlier]
    untied = {origin.run.source for origin in current if not origin.run.commit}
    standing = [finding.severity for finding in report.findings if not finding.waived]
    return Summary(
        tally=Tally.of(item.verdict for item in report.items),
        failed=[item for item in report.items if item.verdict == "failed"],
        breaks=all_breaks([report.breaks, *[source.breaks for source in report.sources]]),
        absent=[source for source in report.sources if not source.has_results],
        carried=[source for source in report.sources if source.presence == "carried"],
        partly_carried=[source for source in report.sources if source.presence == "present" and source.earlier_runs],
        lapsed=[claim for claim in report.claims.values() if claim.ruling.lapses],
        on_their_word=[claim for claim in report.claims.values() if claim.ruling.basis == "word"],
        is_modified=run.modified,
        of_other_commits=[origin for origin in current if origin.run.commit not in ("", run.commit)],
        with_local_changes=[origin for origin in current if origin.had_local_changes],
        left_over=[origin for origin in current if origin.run.is_left_over],
        of_unknown_commit=[source.name for source in report.sources if source.per_run and source.name in untied],
        errors=standing.count("error"),
        warnings=standing.count("warning"),
        waived=len(report.findings) - len(standing),
    )
