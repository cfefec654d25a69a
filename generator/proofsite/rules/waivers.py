"""Waivers let findings through until a date. They never change a verdict."""

from itertools import product

from msgspec.structs import replace

from proofsite.config.schema import Waiver
from proofsite.config.words import folded
from proofsite.model.findings import Finding, Findings, Waived
from proofsite.model.problems import Place, Problems, quoted, refusal
from proofsite.rules.context import Context

# With no earlier report these rules find little or nothing, though their waivers may well be needed with one.
_NEED_AN_EARLIER_REPORT = ("weakened", "unproven-removed", "flaky")

# The rule, source, group and id that a waiver names. An empty one stands for any.
_Reach = tuple[str, ...]


def apply_waivers(context: Context, findings: list[Finding]) -> list[Finding]:
    """Return the findings with their waivers, and then the findings about the waivers themselves."""
    waivers = context.project.config.waivers
    if not waivers:
        return findings
    positions = _positions_within({_reach_of(waiver) for waiver in waivers}, findings)
    covered = {reach: [findings[position] for position in own] for reach, own in positions.items()}
    about_waivers: list[Finding] = []
    problems = Problems()
    for index, waiver in enumerate(waivers):
        place = context.project.place("waivers", index)
        with problems.gathered():
            _refuse_ambiguous(context, waiver, place, covered[_reach_of(waiver)])
        about_waivers += _about_waiver(context, waiver, place, covered[_reach_of(waiver)])
    problems.raise_any()
    return _with_waivers(context, findings, positions) + about_waivers


def _reach_of(waiver: Waiver) -> _Reach:
    return waiver.rule, waiver.source, folded(waiver.group), waiver.id


def _positions_within(reaches: set[_Reach], findings: list[Finding]) -> dict[_Reach, list[int]]:
    """Return where the findings are that each of some reaches covers."""
    positions: dict[_Reach, list[int]] = {reach: [] for reach in reaches}
    for position, finding in enumerate(findings):
        for reach in product([finding.rule], {"", finding.source}, {"", folded(finding.group)}, {"", finding.id}):
            if reach in positions:
                positions[reach].append(position)
    return positions


def _with_waivers(context: Context, findings: list[Finding], positions: dict[_Reach, list[int]]) -> list[Finding]:
    """Give each finding the first of its waivers that is in force, or else the last that has ended."""
    waivers = context.project.config.waivers
    in_force = [waiver for waiver in waivers if not _has_ended(context, waiver)]
    ended = [waiver for waiver in reversed(waivers) if _has_ended(context, waiver)]
    findings, waiting = list(findings), dict(positions)
    for waiver in in_force + ended:
        waived = Waived(waiver.reason, waiver.until, expired=_has_ended(context, waiver))
        for position in waiting.pop(_reach_of(waiver), ()):
            if findings[position].waiver is None:
                findings[position] = replace(findings[position], waiver=waived)
    return findings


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
