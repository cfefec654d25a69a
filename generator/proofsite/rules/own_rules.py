"""A team's own rules, under `require`. They see hidden fields, and their messages quote only the config."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from proofsite.config.schema import OwnRule
from proofsite.config.words import matches
from proofsite.files.tree import name_key
from proofsite.kinds.catalog import KINDS, kind_named
from proofsite.kinds.kind import Kind
from proofsite.model.facts import Fields
from proofsite.model.findings import Finding, Findings, about
from proofsite.model.problems import quoted
from proofsite.model.report import JudgedItem, Source
from proofsite.rules.context import Context


def unmet(index: int, rule: OwnRule, context: Context) -> Findings:
    """Find the items that match a rule's `where` and lack what it asks for. `index` is its place under `require`."""
    source = context.report.by_name.get(rule.source)
    if source is None or source.presence != "present":
        return
    chosen = _chosen(source, rule)
    if not chosen:
        message = "No item matches this rule's `where`, so the rule cannot fail. Correct it, or remove the rule."
        yield Finding(source=source.name, place=context.project.place("require", index, "where"), message=message)
    remedy = rule.remedy or f"Mend the item, or change the rule {quoted(rule.name)}."
    if source.provisional:  # This run's results decide the basis, and the report lacks them.
        rule = replace(rule, basis=())
    for item, values in chosen:
        if faults := _faults(item, values, rule):
            yield about(item, " ".join([*faults, remedy]))


def _chosen(source: Source, rule: OwnRule) -> list[tuple[JudgedItem, Fields]]:
    """Return the items that a rule is about, each with its values."""
    kind, aliases = kind_named(source.kind), _aliases(source)
    wants_excluded = "verdict" in map(name_key, rule.where)
    chosen = []
    for item in source.items:
        if item.verdict == "excluded" and not wants_excluded:
            continue
        values = _values(item, kind, aliases)
        if not _mismatches(values, rule.where):
            chosen.append((item, values))
    return chosen


def _faults(item: JudgedItem, values: Fields, rule: OwnRule) -> list[str]:
    faults = []
    if rule.verdict and item.verdict not in rule.verdict:
        faults.append(f"It must be {' or '.join(rule.verdict)}, but it is {item.verdict}.")
    if rule.basis and item.ruling.basis not in rule.basis:
        found = f"its basis is {item.ruling.basis}" if item.ruling.basis else f"it is {item.verdict}"
        if item.ruling.lapses:
            found = "its proof has lapsed"
        faults.append(f"It must be verified with the basis {' or '.join(rule.basis)}, but {found}.")
    for name in _mismatches(values, rule.fields):
        faults.append(f"Its field {quoted(name)} must match {' or '.join(map(quoted, rule.fields[name]))}.")
    return faults


def _aliases(source: Source) -> Fields:
    """Return the other names for an item's id, group, status and title: the built-in ones, and a mapping's columns."""
    aliases: dict[str, str] = {}
    for kind in KINDS:
        aliases |= kind.aliases
    if source.mapped:
        for role, columns in source.vocabulary.columns.items():
            aliases["".join(columns)] = role
    return {name_key(name): role for name, role in aliases.items() if name}


def _values(item: JudgedItem, kind: Kind, aliases: Fields) -> Fields:
    """Return an item's fields by their `name_key`. A real field wins over a pair in the notes, and over an alias."""
    whole = item.unhidden()
    named = {name.removeprefix("notes."): value for name, value in whole.fields.items() if name.startswith("notes.")}
    named |= kind.values_of(whole, item.layers)
    named |= {"id": item.id, "group": item.group, "status": item.status, "verdict": item.verdict}
    if item.ruling.basis:
        named["basis"] = item.ruling.basis
    values = {name_key(name): value for name, value in named.items()}
    by_alias = {alias: values.get(role, "") for alias, role in aliases.items()}
    return by_alias | values


def _mismatches(values: Fields, wanted: Mapping[str, Sequence[str]]) -> list[str]:
    return [name for name, words in wanted.items() if not _fits(values.get(name_key(name), ""), words)]


def _fits(text: str, words: Sequence[str]) -> bool:
    # `*` asks for some value, so an empty field matches only an explicit "".
    if not text:
        return "" in words
    # A list has one entry on each line, and matches by any of them.
    return matches(text, words) or any(matches(entry, words) for entry in text.split("\n"))
