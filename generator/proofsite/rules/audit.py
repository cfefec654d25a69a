"""Running the rules."""

from collections.abc import Iterator

from msgspec.structs import replace

from proofsite.config.project import Project
from proofsite.model.problems import Place, Problems, choose_from, quoted
from proofsite.model.report import Finding, Report
from proofsite.rules.catalog import RULES, rules_of
from proofsite.rules.context import Context
from proofsite.rules.waivers import apply_waivers

_KINDS = ("ledger", "plan", "validation", "tests")


def check_names(project: Project) -> None:
    """Refuse a rule or source that the config names and that does not exist."""
    config, problems = project.config, Problems()
    names = [rule.name for rule in rules_of(config)]
    for index, requirement in enumerate(config.require):
        if names.index(requirement.name) != len(RULES) + index:
            problem = f"the rule name {quoted(requirement.name)} is taken"
            problems.add(project.place("require", index, "name"), problem, "choose another")
    used = [(name, project.place("rules", name)) for name in config.rules]
    used += [(waiver.rule, project.place("waivers", index, "rule")) for index, waiver in enumerate(config.waivers)]
    for name, place in used:
        if name not in names:
            problems.add(place, f"unknown rule {quoted(name)}", choose_from(name, names))
    for name, place in _sources_named(project):
        if name not in (sources := config.sources or _KINDS):
            problems.add(place, f"there is no source {quoted(name)}", choose_from(name, sources))
    problems.raise_any()


def _sources_named(project: Project) -> Iterator[tuple[str, Place]]:
    for key in ("budgets", "require", "renamed", "waivers"):
        for index, entry in enumerate(getattr(project.config, key)):
            # Dropping a whole source is a weakening that a waiver must be able to name.
            if entry.source and not (key == "waivers" and entry.rule == "weakened"):
                yield entry.source, project.place(key, index, "source")


def audit(context: Context) -> Report:
    """The report with its findings, errors first."""
    rules, problems, findings = rules_of(context.project.config), Problems(), []
    levels = {rule.name: context.project.config.rules.get(rule.name, rule.default) for rule in rules}
    for rule in rules:
        if rule.check and levels[rule.name] != "off" and (context.today or rule.needs == "data"):
            with problems.gathered():
                findings += [replace(finding, rule=rule.name) for finding in rule.check(context)]
    if context.today:
        _refuse_limits_on_nothing(context, problems)
    with problems.gathered():
        findings = apply_waivers(context, findings, undecided=() if context.comparison else ("weakened", "flaky"))
    problems.raise_any()
    order = {rule.name: (levels[rule.name] != "error", index) for index, rule in enumerate(rules)}
    graded: list[Finding] = [
        replace(finding, severity=level) for finding in findings if (level := levels[finding.rule]) != "off"
    ]
    return replace(context.report, findings=tuple(sorted(graded, key=lambda finding: order[finding.rule])))


def _refuse_limits_on_nothing(context: Context, problems: Problems) -> None:
    """Without `sources:`, a kind's source exists only if its files do."""
    for key in ("budgets", "require"):
        for index, entry in enumerate(getattr(context.project.config, key)):
            if entry.source not in context.report.by_name:
                place = context.project.place(key, index, "source")
                problems.add(place, f"no data for {quoted(entry.source)} was found", "add it, or remove this entry")
