"""`check` for a person at a terminal."""

import difflib
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate, islice

from proofsite.model.drift import Drift
from proofsite.model.findings import Finding
from proofsite.model.grouping import grouped
from proofsite.model.problems import shortened
from proofsite.model.wording import log_line, plural
from proofsite.reporters.check_result import FIX, CheckResult, described

_MOST_FAILING = 20
_MOST_PASSING = 3
_MOST_PAGES = 20
_MOST_DIFFS = 3
_MOST_DIFF_LINES = 8
# difflib goes over all the lines again for each change.
_MOST_COMPARED_WHOLE = 1000


def as_text(result: CheckResult, everything: bool = False) -> str:
    """Return the drift, the findings by rule, and then the totals. Long lists are cut, unless `everything` is set."""
    return "".join(f"{log_line(line)}\n" for line in _lines(result, everything))


def conclusion(result: CheckResult) -> str:
    """Return the one line that says whether the check passed, with its counts."""
    parts = []
    if result.drift:
        parts.append(f"{plural(len(result.drift), 'place')} out of sync")
    elif result.drift is not None:
        parts.append("docs in sync")
    if result.findings is not None:
        open_findings = Counter(finding.severity for finding in result.findings if not finding.waived)
        parts += [plural(open_findings["error"], "error"), plural(open_findings["warning"], "warning")]
        if waived := len(result.findings) - open_findings.total():
            parts.append(f"{waived:,} waived")
        if len(result.failing) != open_findings["error"]:
            parts.append(f"{len(result.failing):,} failing the check")
    outcome = "passed" if result.passed else "FAILED"
    return f"check {outcome}: {', '.join(parts)}"


def _lines(result: CheckResult, everything: bool) -> Iterator[str]:
    if result.drift:
        yield from _drift_lines(result.drift, everything)
    for rule, findings in grouped(result.findings or (), lambda finding: finding.rule).items():
        yield f"{rule}: {_counts(result, findings)}"
        yield from _finding_lines(result, findings, everything)
        yield ""
    yield conclusion(result)
    for source in result.report.sources:
        if source.presence == "unread":
            yield f"{source.name}: not read by the sync check"
        else:
            yield f"{source.name}: {result.summary_of(source)}"


def _drift_lines(drifts: Sequence[Drift], everything: bool) -> Iterator[str]:
    by_state = grouped(drifts, lambda drift: drift.state)
    counts = [plural(len(alike), _noun_for(state)) for state, alike in by_state.items()]
    yield f"out of sync: {', '.join(counts)}"
    for state, alike in by_state.items():
        shown = alike if everything or state == "stale region" else alike[:_MOST_PAGES]
        for position, drift in enumerate(shown):
            yield f"  {drift.place}: {state}"
            if position < _MOST_DIFFS and state.startswith("stale"):
                yield from (f"    | {line}" for line in _short_diff(drift))
        yield from _rest(len(alike) - len(shown))
    yield f"  {FIX}"
    yield ""


def _noun_for(state: str) -> str:
    if state == "stale region":
        return state
    return f"{state} page"


def _short_diff(drift: Drift) -> Iterator[str]:
    old, new = drift.old.strip().splitlines(), drift.new.strip().splitlines()
    if len(old) > _MOST_COMPARED_WHOLE:
        old, new = _up_to_first_changes(old, new)
    lines = difflib.unified_diff(old, new, n=0, lineterm="")
    after_file_names = islice(lines, 2, None)
    changed = (line for line in after_file_names if not line.startswith("@@"))
    for position, line in enumerate(changed):
        if position == _MOST_DIFF_LINES:
            yield "…"
            return
        yield shortened(line, 160)


def _up_to_first_changes(old: list[str], new: list[str]) -> tuple[list[str], list[str]]:
    """Cut two texts at a line that each has once, as soon as more lines differ above it than are shown."""
    old_counts, new_counts = Counter(old), Counter(new)
    positions = {line: position for position, line in enumerate(new)}
    added_above = list(accumulate(line not in old_counts for line in new))
    removed = 0
    for position, line in enumerate(old):
        if line not in new_counts:
            removed += 1
        elif old_counts[line] == new_counts[line] == 1 and removed + added_above[positions[line]] > _MOST_DIFF_LINES:
            return old[:position], new[: positions[line]]
    return old, new


def _counts(result: CheckResult, findings: list[Finding]) -> str:
    waived = sum(finding.waived for finding in findings)
    counts = []
    if waived < len(findings):
        counts.append(plural(len(findings) - waived, findings[0].severity))
    if waived:
        counts.append(f"{waived:,} waived")
    if result.only_new:
        counts.append(f"{sum(map(result.fails, findings)):,} new")
    return ", ".join(counts)


def _finding_lines(result: CheckResult, findings: list[Finding], everything: bool) -> Iterator[str]:
    failing = [finding for finding in findings if result.fails(finding)]
    passing = [finding for finding in findings if not result.fails(finding)]
    shown = failing[:_MOST_FAILING] or passing[:_MOST_PASSING]
    if everything:
        shown = failing + passing
    for finding in shown:
        if result.only_new and result.fails(finding):
            yield f"  {finding.place}: NEW {described(finding)}"
        else:
            yield f"  {finding.place}: {described(finding)}"
    yield from _rest(len(findings) - len(shown))


def _rest(count: int) -> Iterator[str]:
    if count:
        yield f"  … and {count:,} more; --all lists them"
