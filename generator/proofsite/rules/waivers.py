"""Waivers let findings through until a date. They never change a verdict."""

from collections import defaultdict
from collections.abc import Collection

from msgspec.structs import replace

from proofsite.config.schema import Waiver
from proofsite.config.words import folded
from proofsite.model.problems import Problems, quoted, refusal
from proofsite.model.report import Finding, Waived
from proofsite.rules.context import Context


def apply_waivers(context: Context, findings: list[Finding], undecided: Collection[str]) -> list[Finding]:
    """The findings with their waivers, and then the findings about the waivers themselves.

    `undecided` names the rules that could not be run this time, whose waivers may well be needed in another.
    """
    if not context.project.config.waivers:
        return findings
    findings, problems, own = list(findings), Problems(), []
    positions: defaultdict[tuple[str, str], list[int]] = defaultdict(list)
    for position, finding in enumerate(findings):
        for name in {"", finding.id}:
            positions[finding.rule, name].append(position)
    for index, waiver in enumerate(context.project.config.waivers):
        covered = [position for position in positions[waiver.rule, waiver.id] if _covers(waiver, findings[position])]
        with problems.gathered():
            _refuse_ambiguous(context, index, waiver, [findings[position] for position in covered])
        waived = Waived(waiver.reason, waiver.until, expired=bool(context.today and context.today > waiver.until))
        for position in covered:
            if not findings[position].waived:
                findings[position] = replace(findings[position], waiver=waived)
        source = context.report.by_name.get(waiver.source)
        could_match = waiver.rule not in undecided and (source is None or source.presence == "present")
        if context.today and (waived.expired if covered else could_match or waived.expired):
            own.append(_about_waiver(context, index, waiver, findings[covered[0]] if covered else None))
    problems.raise_any()
    return findings + own


def _covers(waiver: Waiver, finding: Finding) -> bool:
    return waiver.source in ("", finding.source) and folded(waiver.group) in ("", folded(finding.group))


def _refuse_ambiguous(context: Context, index: int, waiver: Waiver, covered: list[Finding]) -> None:
    if waiver.id:
        place = context.project.place("waivers", index)
        item = context.report.find(place, waiver.id, waiver.source, waiver.group)
        # A removed item is in no report, only in its finding.
        homes = {(each.source, folded(each.group)) for each in covered if each.group}
        if len(homes | ({(item.source, folded(item.group))} if item else set())) > 1:
            raise refusal(place, f"the id {quoted(waiver.id)} is ambiguous", "name its source and group too")


def _about_waiver(context: Context, index: int, waiver: Waiver, covered: Finding | None) -> Finding:
    if covered:
        rule, message = "waiver-expired", f"ended on {waiver.until}. Fix the finding, or renew the waiver."
    else:
        rule, message = "waiver-unused", "matches no finding. Remove it."
    return Finding(
        rule=rule,
        source=waiver.source,
        group=covered.group if covered and waiver.id else waiver.group,
        id=waiver.id,
        place=context.project.place("waivers", index),
        message=f"The waiver of {waiver.rule} {message}",
        subject=f"{waiver.rule} {waiver.until}",
    )
