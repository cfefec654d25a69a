"""The limits that a team declares: budgets, and rules of its own."""

from collections.abc import Mapping, Sequence

from proofsite.config.schema import Requirement
from proofsite.config.words import matches
from proofsite.files.layout import name_key
from proofsite.kinds.queries import Query, checked
from proofsite.model.details import Fields
from proofsite.model.problems import quoted
from proofsite.model.report import Finding, Item
from proofsite.model.wording import plural
from proofsite.rules.context import Context, Findings, about

_ALIASES = {"domain": "group", "system": "group", "archetype": "group", "livelevel": "status"}


def budget(context: Context) -> Findings:
    for index, limit in enumerate(context.project.config.budgets):
        source, place = context.report.by_name.get(limit.source), context.project.place("budgets", index)
        if source is None:
            continue
        query = checked(Query(source, limit.group, limit.verdict, limit.status), place)
        used = sum(item.verdict != "excluded" for item in query.items)
        if used > limit.max:
            what = " and ".join(" or ".join(words) for words in (limit.status, limit.verdict) if words)
            scope = "/".join(filter(None, [source.name, limit.group]))
            message = f"{scope} has {plural(used, 'item')} at {what}, over its budget of {limit.max:,}."
            yield Finding(
                source=source.name,
                group=limit.group,
                place=place,
                message=f"{message} Prove {used - limit.max:,} more, or raise `max`.",
                subject=what,
                excess=used - limit.max,
            )


def required(index: int, requirement: Requirement, context: Context) -> Findings:
    source = context.report.by_name.get(requirement.source)
    if source is None or source.presence != "present":
        return
    config = context.config_of(source)
    mapped = {config.group: "group", config.status: "status", config.title: "title", "".join(config.id): "id"}
    aliases = _ALIASES | {name_key(name): role for name, role in mapped.items() if name}
    wants_excluded = any(name_key(name) == "verdict" for name in requirement.where)
    candidates = (
        (item, _values(item, aliases)) for item in source.items if wants_excluded or item.verdict != "excluded"
    )
    chosen = [(item, values) for item, values in candidates if not _mismatches(values, requirement.where)]
    if not chosen:
        message = "No item matches this rule's `where`, so the rule cannot fail. Correct it, or remove the rule."
        yield Finding(source=source.name, place=context.project.place("require", index, "where"), message=message)
    for item, values in chosen:
        faults = [
            f"Its field {quoted(name)} must match {' or '.join(map(quoted, requirement.fields[name]))}."
            for name in _mismatches(values, requirement.fields)
        ]
        if requirement.verdict and item.verdict not in requirement.verdict:
            faults.insert(0, f"It must be {' or '.join(requirement.verdict)}, but it is {item.verdict}.")
        if faults:
            remedy = requirement.remedy or f"Mend the item, or change the rule {quoted(requirement.name)}."
            yield about(item, " ".join([*faults, remedy]))


def _values(item: Item, aliases: Fields) -> Fields:
    own = {"id": item.id, "group": item.group, "status": item.status, "verdict": item.verdict}
    pairs = {name.removeprefix("notes."): value for name, value in item.fields.items() if name.startswith("notes.")}
    values = {name_key(name): value for name, value in (pairs | item.values | own).items()}
    return {alias: values.get(name, "") for alias, name in aliases.items()} | values


def _mismatches(values: Fields, wanted: Mapping[str, Sequence[str]]) -> list[str]:
    def fits(text: str, words: Sequence[str]) -> bool:
        # `*` asks for some value, so an empty field matches only an explicit "". A list matches by any entry.
        return any(matches(entry, words) for entry in (text, *text.split("\n"))) if text else "" in words

    return [name for name, words in wanted.items() if not fits(values.get(name_key(name), ""), words)]
