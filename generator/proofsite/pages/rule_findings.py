"""The findings that pages show, rule by rule."""

from heapq import nsmallest
from typing import NamedTuple

from proofsite.model.addresses import natural_order
from proofsite.model.findings import Finding
from proofsite.model.grouping import grouped
from proofsite.pages.renderer import Renderer
from proofsite.rules.catalog import rules_of


class RuleFindings(NamedTuple):
    """What one rule found."""

    name: str
    severity: str
    summary: str
    findings: list[Finding]
    waived: int
    # Whether the explorer can list them: it knows items only.
    about_items: bool

    def first(self, most: int) -> list[Finding]:
        """Return the first of its findings, by source, group and id."""
        sources = {name: number for number, name in enumerate(dict.fromkeys(each.source for each in self.findings))}
        return nsmallest(
            most, self.findings, lambda each: (sources[each.source], natural_order(each.group), natural_order(each.id))
        )


def findings_by_rule(renderer: Renderer) -> list[RuleFindings]:
    """Return what each rule found, for those that found something."""
    report = renderer.report
    summaries = {rule.name: rule.summary for rule in rules_of(renderer.project.config)}
    rules = []
    for name, findings in grouped(renderer.stated_findings, lambda finding: finding.rule).items():
        waived = sum(finding.waived for finding in findings)
        about_items = all(finding.key in report.by_key for finding in findings)
        rules.append(RuleFindings(name, findings[0].severity, summaries[name], findings, waived, about_items))
    return rules
