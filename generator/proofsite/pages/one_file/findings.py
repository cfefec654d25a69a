"""The findings by rule, and each waiver of the config with the findings that it covers."""

from datetime import date
from itertools import product
from typing import Literal, NamedTuple

from proofsite.config.schema import Config, Waiver
from proofsite.config.words import folded
from proofsite.model.findings import Finding
from proofsite.model.grouping import grouped
from proofsite.model.report import Report
from proofsite.rules.catalog import rules_of


class Numbered(NamedTuple):
    """A finding, with the number that the page knows it by."""

    number: int
    finding: Finding


class RuleFindings(NamedTuple):
    """What one rule found."""

    name: str
    summary: str
    findings: list[Numbered]


class WaiverRow(NamedTuple):
    """A waiver, and how it stands."""

    waiver: Waiver
    state: Literal["in use", "ended", "not in use"]
    findings: list[Numbered]


def numbered(report: Report) -> list[Numbered]:
    """Return the findings, each with its number."""
    return [Numbered(number, finding) for number, finding in enumerate(report.findings, 1)]


def by_rule(config: Config, findings: list[Numbered]) -> list[RuleFindings]:
    """Return the findings of each rule that has some."""
    summaries = {rule.name: rule.summary for rule in rules_of(config)}
    groups = grouped(findings, lambda each: each.finding.rule)
    return [RuleFindings(name, summaries[name], own) for name, own in groups.items()]


def rules_turned_off(config: Config) -> list[str]:
    """Return the rules that the config turns off. What they would have found is in no report."""
    return [rule.name for rule in rules_of(config) if config.rules.get(rule.name) == "off" and rule.default != "off"]


def waiver_rows(config: Config, findings: list[Numbered], today: date) -> list[WaiverRow]:
    """Return every waiver. One with findings has ended if those say so, since the rules may have had another day."""
    by_scope: dict[tuple[str, str, date, str, str, str], list[Numbered]] = {}
    for each in findings:
        finding = each.finding
        if waived := finding.waiver:
            # A waiver may leave out any of these.
            for scope in product({"", finding.source}, {"", folded(finding.group)}, {"", finding.id}):
                by_scope.setdefault((finding.rule, waived.reason, waived.until, *scope), []).append(each)
    rows = []
    for waiver in config.waivers:
        scope = waiver.source, folded(waiver.group), waiver.id
        covered = by_scope.get((waiver.rule, waiver.reason, waiver.until, *scope), [])
        if covered:
            rows.append(WaiverRow(waiver, "in use" if covered[0].finding.waived else "ended", covered))
        else:
            rows.append(WaiverRow(waiver, "ended" if today > waiver.until else "not in use", []))
    return rows
