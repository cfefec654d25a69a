"""A team's own rules, under `require`. They see hidden fields, and their messages quote none."""

from msgspec.structs import replace

from proofsite.config.schema import OwnRule
from proofsite.files.tree import name_key
from proofsite.model.findings import Finding, Findings, about
from proofsite.model.problems import quoted
from proofsite.model.report import JudgedItem
from proofsite.model.wording import joined
from proofsite.rules.context import Context
from proofsite.rules.item_index import Condition, ItemIndex
from proofsite.rules.queries import Query


def unmet(index: int, rule: OwnRule, context: Context) -> Findings:
    """Find the items that match a rule's `where` and lack what it asks for. `index` is its place under `require`."""
    source = context.report.by_name.get(rule.source)
    if source is None or not context.can_ask(source, [*rule.where, *rule.fields]):
        return
    items = context.indexes[source.name]
    wants_excluded = "verdict" in map(name_key, rule.where)
    chosen = Query(items, fields=tuple(rule.where.items()), skips_excluded=not wants_excluded).items()
    # The items that it is for may be newer than carried results.
    if not chosen and source.presence == "present":
        message = "No item matches this rule's `where`, so the rule cannot fail. Correct it, or remove the rule."
        yield Finding(source=source.name, place=context.project.place("require", index, "where"), message=message)
    remedy = rule.remedy or f"Mend the item, or change the rule {quoted(rule.name)}."
    if source.provisional:  # This run's results decide the basis, and the report lacks them.
        rule = replace(rule, basis=())
    for item in chosen:
        if faults := _faults(item, items, rule):
            yield about(item, joined(" ", *faults, _why(item, rule), remedy))


def _why(item: JudgedItem, rule: OwnRule) -> str:
    """Return the reason for a verdict that falls short, so that a log needs no second look."""
    return item.reason if (rule.verdict or rule.basis) and item.verdict not in ("verified", *rule.verdict) else ""


def _faults(item: JudgedItem, items: ItemIndex, rule: OwnRule) -> list[str]:
    faults = []
    if rule.verdict and item.verdict not in rule.verdict:
        faults.append(f"It must be {' or '.join(rule.verdict)}, but it is {item.verdict}.")
    if rule.basis and item.ruling.basis not in rule.basis:
        found = f"its basis is {item.ruling.basis}" if item.ruling.basis else f"it is {item.verdict}"
        if item.ruling.lapses:
            found = "its proof has lapsed"
        faults.append(f"It must be verified with the basis {' or '.join(rule.basis)}, but {found}.")
    for name, words in rule.fields.items():
        if not items.meets(item, Condition("field", words, name_key(name))):
            faults.append(f"Its field {quoted(name)} must match {' or '.join(map(quoted, words))}.")
    return faults
