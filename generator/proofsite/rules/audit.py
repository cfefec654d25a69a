"""Running the rules."""

from collections.abc import Iterator

from msgspec.structs import replace

from proofsite.config.project import Project
from proofsite.config.renames import sources_now
from proofsite.kinds.catalog import kinds_by_name
from proofsite.model.findings import Finding, Rule, RuleSetting
from proofsite.model.problems import Place, Problems, choose_from, quoted
from proofsite.model.report import Report
from proofsite.rules.catalog import built_in_rules, rules_of
from proofsite.rules.context import Context
from proofsite.rules.waivers import apply_waivers


def check_names(project: Project) -> None:
    """Refuse a rule or source that the config names and that does not exist, and a rule's name that is taken."""
    problems = Problems()
    rules = dict.fromkeys(rule.name for rule in built_in_rules())
    for index, own in enumerate(project.config.require):
        if own.name in rules:
            problem = f"the rule name {quoted(own.name)} is taken"
            problems.add(project.place("require", index, "name"), problem, "choose another")
        rules[own.name] = None
    for name, place in _rules_named(project):
        if name not in rules:
            problems.add(place, f"unknown rule {quoted(name)}", choose_from(name, rules))
    sources = list(project.config.sources or kinds_by_name())
    for name, place in _sources_named(project):
        if name not in sources:
            problems.add(place, f"there is no source {quoted(name)}", choose_from(name, sources))
    problems.raise_any()


def audit(context: Context) -> Report:
    """Return the report with its findings, errors first."""
    config = context.project.config
    rules = rules_of(config)
    settings = {rule.name: config.rules.get(rule.name, rule.default) for rule in rules}
    problems = Problems()
    findings: list[Finding] = []
    for rule in rules:
        if settings[rule.name] != "off":
            with problems.gathered():
                findings += _run(rule, context)
    if context.today:
        _refuse_limits_on_nothing(context, problems)
    with problems.gathered():
        findings = apply_waivers(context, findings)
    problems.raise_any()
    return replace(context.report, findings=_graded(findings, settings))


def _run(rule: Rule[Context], context: Context) -> list[Finding]:
    is_for_generated_pages = context.today is None
    if rule.check is None or (is_for_generated_pages and rule.needs != "data"):
        return []
    return [replace(finding, rule=rule.name) for finding in rule.check(context)]


def _graded(findings: list[Finding], settings: dict[str, RuleSetting]) -> tuple[Finding, ...]:
    """Give each finding its rule's severity. Errors come first, and otherwise the order is that of `settings`."""
    graded = []
    for finding in findings:
        setting = settings[finding.rule]
        if setting != "off":
            graded.append(replace(finding, severity=setting))
    positions = {rule: position for position, rule in enumerate(settings)}
    return tuple(sorted(graded, key=lambda finding: (finding.severity != "error", positions[finding.rule])))


def _rules_named(project: Project) -> Iterator[tuple[str, Place]]:
    for name in project.config.rules:
        yield name, project.place("rules", name)
    for index, waiver in enumerate(project.config.waivers):
        yield waiver.rule, project.place("waivers", index, "rule")


def _sources_named(project: Project) -> Iterator[tuple[str, Place]]:
    yield from _sources_with_limits(project)
    config = project.config
    source_now = sources_now(config.renamed, config.sources)
    for index, rename in enumerate(config.renamed):
        key = "to_source" if rename.to_source else "source"
        name = source_now(rename.to_source or rename.source)
        yield name, project.place("renamed", index, key)
    for index, waiver in enumerate(project.config.waivers):
        # Dropping a whole source is a weakening that a waiver must be able to name.
        if waiver.source and waiver.rule not in ("weakened", "unproven-removed"):
            yield waiver.source, project.place("waivers", index, "source")


def _sources_with_limits(project: Project) -> Iterator[tuple[str, Place]]:
    for index, budget in enumerate(project.config.budgets):
        yield budget.source, project.place("budgets", index, "source")
    for index, own in enumerate(project.config.require):
        yield own.source, project.place("require", index, "source")


def _refuse_limits_on_nothing(context: Context, problems: Problems) -> None:
    """Note each limit whose source is missing. Without `sources:`, a kind's source exists only if its files do."""
    for name, place in _sources_with_limits(context.project):
        if name not in context.report.by_name:
            problems.add(place, f"no data for {quoted(name)} was found", "add it, or remove this entry")
