"""What is broken, in the order in which a lead wants to hear of it."""

from collections.abc import Sequence
from typing import NamedTuple

from proofsite.kinds.view import View
from proofsite.model.facts import Key
from proofsite.model.findings import Finding, Waived
from proofsite.model.problems import shortened
from proofsite.model.report import JudgedItem
from proofsite.pages.renderer import Renderer

_LONGEST_MESSAGE = 300


class Failure(NamedTuple):
    """A failed item."""

    item: JudgedItem
    # What its data says went wrong, if anything.
    message: str
    # The latest run is the first in which it failed, since it last passed.
    is_new: bool
    waiver: Waived | None


def failures_of(renderer: Renderer) -> list[Failure]:
    """Return the failed items: causes before the claims that they fail, new ones first, and waived ones last."""
    failures = []
    for view in renderer.views.values():
        if not renderer.has_totals(view.source) or not view.source.tally.failed:
            continue
        for item in view.order.all_items:
            if item.verdict == "failed":
                is_new = _failed_in_latest_run(renderer, item)
                failures.append(Failure(item, message_of(view, item), is_new, _waiver_of(renderer, item.key)))
    failures.sort(key=lambda each: (each.waiver is not None, distance_from_cause(each.item), not each.is_new))
    return failures


def message_of(view: View, item: JudgedItem) -> str:
    """Return the start of what a failed item's data says went wrong."""
    return shortened(view.failure_message(item).strip(), _LONGEST_MESSAGE)


def most_telling(failures: Sequence[Failure], most: int) -> list[Failure]:
    """Return the first few failures. One that repeats an earlier one's message yields its place to any other."""
    seen: set[str] = set()
    distinct: list[Failure] = []
    repeats: list[Failure] = []
    for failure in failures:
        if failure.message in seen:
            repeats.append(failure)
        else:
            distinct.append(failure)
        if failure.message:
            seen.add(failure.message)
    return [*distinct, *repeats][:most]


def other_errors(renderer: Renderer) -> list[Finding]:
    """Return the findings that fail `check`, apart from those about broken runs and failures that fail it too."""
    errors = []
    for finding in renderer.stated_findings:
        if finding.severity == "error" and not finding.waived and not _is_told(renderer, finding):
            errors.append(finding)
    return errors


def distance_from_cause(item: JudgedItem) -> int:
    """Return 2 for an item that has children, 1 for one that has checks with pages of their own, and else 0."""
    if item.children:
        return 2
    return int(any(link.targets.items for link in item.ruling.links))


def _is_told(renderer: Renderer, finding: Finding) -> bool:
    """Tell whether a break or a failure stands for a finding. One that is called waived stands for no error."""
    if finding.rule == "broken-run":
        return True
    item = renderer.report.by_key.get(finding.key)
    return item is not None and item.verdict == "failed" and _waiver_of(renderer, item.key) is None


def _waiver_of(renderer: Renderer, key: Key) -> Waived | None:
    for finding in renderer.findings.get(key, ()):
        if finding.rule == "failed" and finding.waived:
            return finding.waiver
    return None


def _failed_in_latest_run(renderer: Renderer, item: JudgedItem) -> bool:
    return item.key in renderer.timelines and 0 < renderer.onsets.of_failure(item) == len(renderer.history.runs) - 1
