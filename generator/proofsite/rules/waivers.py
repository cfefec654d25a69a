"""Waivers let findings through until a date. They never change a verdict."""

from msgspec.structs import replace

from proofsite.config.schema import Waiver
from proofsite.config.words import folded
from proofsite.model.findings import Finding, Findings, Waived
from proofsite.model.problems import Place, Problems, quoted, refusal
from proofsite.rules.context import Context

# With no earlier report these rules find little or nothing, though their waivers may well be needed with one.
_NEED_AN_EARLIER_REPORT = ("weakened", "unproven-removed", "flaky")


def apply_waivers(context: Context, findings: list[Finding]) -> list[Finding]:
    """Return the findings with their waivers, and then the findings about the waivers themselves."""
    if not context.project.config.waivers:
        return findings
    findings = list(findings)
    positions = _positions_by_rule_and_id(findings)
    about_waivers: list[Finding] = []
    problems = Problems()
    for index, waiver in enumerate(context.project.config.waivers):
        place = context.project.place("waivers", index)
        candidates = positions.get((waiver.rule, waiver.id), [])
        covered = [position for position in candidates if _covers(waiver, findings[position])]
        covered_findings = [findings[position] for position in covered]
        with problems.gathered():
            _refuse_ambiguous(context, waiver, place, covered_findings)
        waived = Waived(waiver.reason, waiver.until, expired=_has_ended(context, waiver))
        for position in covered:
            if not findings[position].waived:
                findings[position] = replace(findings[position], waiver=waived)
        about_waivers += _about_waiver(context, waiver, place, covered_findings)
    problems.raise_any()
    return findings + about_waivers


def _positions_by_rule_and_id(findings: list[Finding]) -> dict[tuple[str, str], list[int]]:
    """Return where each rule's findings are: under their id, and under no id for a waiver that names none."""
    positions: dict[tuple[str, str], list[int]] = {}
    for position, finding in enumerate(findings):
        for name in {"", finding.id}:
            positions.setdefault((finding.rule, name), []).append(position)
    return positions


def _covers(waiver: Waiver, finding: Finding) -> bool:
    return waiver.source in ("", finding.source) and folded(waiver.group) in ("", folded(finding.group))


def _has_ended(context: Context, waiver: Waiver) -> bool:
    return context.today is not None and context.today > waiver.until


def _refuse_ambiguous(context: Context, waiver: Waiver, place: Place, covered: list[Finding]) -> None:
    if not waiver.id:
        return
    # A removed item is in no report, only in its finding.
    homes = {(finding.source, folded(finding.group)) for finding in covered if finding.group}
    if item := context.report.find(place, waiver.id, waiver.source, waiver.group):
        homes.add((item.source, folded(item.group)))
    if len(homes) > 1:
        raise refusal(place, f"the id {quoted(waiver.id)} is ambiguous", "name its source and group too")


def _about_waiver(context: Context, waiver: Waiver, place: Place, covered: list[Finding]) -> Findings:
    """Yield a finding if a waiver has ended with its findings still there, or if it covers nothing."""
    if context.today is None:
        return
    has_ended = _has_ended(context, waiver)
    finding = Finding(
        rule="waiver-unused",
        source=waiver.source,
        group=waiver.group,
        id=waiver.id,
        place=place,
        message=f"The waiver of {waiver.rule} matches no finding. Remove it.",
        subject=f"{waiver.rule} {waiver.until}",
    )
    if not covered and (has_ended or _could_have_matched(context, waiver)):
        yield finding
    if covered and has_ended:
        message = f"The waiver of {waiver.rule} ended on {waiver.until}. Fix the finding, or renew the waiver."
        group = covered[0].group if waiver.id else waiver.group
        yield replace(finding, rule="waiver-expired", group=group, message=message)


def _could_have_matched(context: Context, waiver: Waiver) -> bool:
    if waiver.rule in _NEED_AN_EARLIER_REPORT and context.comparison is None:
        return False
    source = context.report.by_name.get(waiver.source)
    return source is None or source.presence == "present"
