"""`check` for a person at a terminal."""

from collections import Counter
from collections.abc import Iterator, Sequence

from proofsite.model.drift import Drift
from proofsite.model.report import Finding
from proofsite.model.wording import log_line, plural
from proofsite.pages.figures import summary_line
from proofsite.pages.renderer import grouped
from proofsite.reporters.check_result import FIX, CheckResult, described, short_diff

_MOST_FAILING, _MOST_PASSING, _MOST_PAGES, _MOST_DIFFS = 20, 3, 20, 3


def as_text(result: CheckResult, everything: bool = False) -> str:
    return "".join(f"{log_line(line)}\n" for line in _lines(result, everything))


def _lines(result: CheckResult, everything: bool) -> Iterator[str]:
    if result.drift:
        yield from _drift_lines(result.drift, everything)
    for rule, findings in grouped((finding.rule, finding) for finding in result.findings or ()).items():
        yield from _rule_lines(result, rule, findings, everything)
    yield conclusion(result)
    for source in result.report.sources:
        yield f"{source.name}: {'not read by the sync check' if source.presence == 'unread' else summary_line(source)}"


def _drift_lines(drifts: Sequence[Drift], everything: bool) -> Iterator[str]:
    counts = Counter(drift.state for drift in drifts)
    yield "out of sync: " + ", ".join(
        plural(count, state if state == "stale region" else f"{state} page") for state, count in counts.items()
    )
    for state, alike in grouped((drift.state, drift) for drift in drifts).items():
        shown = alike if everything or state == "stale region" else alike[:_MOST_PAGES]
        for index, drift in enumerate(shown):
            yield f"  {drift.place}: {state}"
            if index < _MOST_DIFFS:
                yield from (f"    | {line}" for line in short_diff(drift))
        yield from _rest(len(alike) - len(shown))
    yield from (f"  {FIX}", "")


def _rule_lines(result: CheckResult, rule: str, findings: list[Finding], everything: bool) -> Iterator[str]:
    failing = [finding for finding in findings if result.fails(finding)]
    passing = [finding for finding in findings if not result.fails(finding)]
    waived = sum(finding.waived for finding in findings)
    counts = [plural(len(findings) - waived, findings[0].severity)] * (waived < len(findings))
    counts += [f"{waived:,} waived"] * bool(waived)
    if result.only_new:
        counts.append(f"{len(failing):,} new")
    yield f"{rule}: {', '.join(counts)}"
    shown = failing + passing if everything else failing[:_MOST_FAILING] or passing[:_MOST_PASSING]
    yield from (
        f"  {finding.place}: {'NEW ' * (result.only_new and result.fails(finding))}{described(finding)}"
        for finding in shown
    )
    yield from (*_rest(len(findings) - len(shown)), "")


def _rest(count: int) -> list[str]:
    return [f"  … and {count:,} more; --all lists them"] if count else []


def conclusion(result: CheckResult) -> str:
    parts = []
    if result.drift is not None:
        parts.append(f"{plural(len(result.drift), 'place')} out of sync" if result.drift else "docs in sync")
    if result.findings is not None:
        open_findings = Counter(finding.severity for finding in result.findings if not finding.waived)
        parts += [plural(open_findings["error"], "error"), plural(open_findings["warning"], "warning")]
        if waived := len(result.findings) - open_findings.total():
            parts.append(f"{waived:,} waived")
        if len(result.failing) != open_findings["error"]:
            parts.append(f"{len(result.failing):,} failing the check")
    return f"check {'passed' if result.passed else 'FAILED'}: {', '.join(parts)}"
