"""Judged rows to groups, in which each item has its address."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import asdict, replace

from proofsite.judge.links import Dependencies
from proofsite.judge.repeats import Row
from proofsite.kinds.kind import Kind
from proofsite.model import addresses
from proofsite.model.facts import GroupFacts, SourceFacts
from proofsite.model.problems import quoted, refusal
from proofsite.model.report import Group, JudgedItem
from proofsite.model.verdicts import Tally


def form_groups(source: SourceFacts, rows: Sequence[Row], kind: Kind) -> list[Group]:
    """Return the groups of a source. Their names compare in any letter case."""
    described = {facts.name.casefold(): facts for facts in source.groups}
    members: dict[str, list[Row]] = {key: [] for key in described}
    for row in rows:
        members.setdefault(row.group.casefold(), []).append(row)
    keys = list(members) if kind.keeps_order else sorted(members, key=addresses.natural_order)
    names = {key: _name_of(members[key], described.get(key)) for key in keys}
    dependencies = Dependencies(source.name, {names[key]: members[key] for key in keys})
    groups = {key: _group(source.name, names[key], members[key], described.get(key), dependencies) for key in keys}
    positions = {key: position for position, key in enumerate(members)}
    return [replace(group, position=positions[key]) for key, group in groups.items()]


def _name_of(rows: list[Row], facts: GroupFacts | None) -> str:
    """Return a group's commonest spelling, so that one new row in another letter case does not rename it."""
    if facts:
        return facts.name
    counts = Counter(row.group for row in rows)
    return min(counts, key=lambda spelling: (-counts[spelling], spelling))


def _group(source: str, name: str, rows: list[Row], facts: GroupFacts | None, dependencies: Dependencies) -> Group:
    page = addresses.group_page(source, name)
    folder = addresses.folder_of(page)
    slugs, clashes = addresses.id_slugs(row.item.id for row in rows)
    if len(set(slugs.values())) < len(slugs):
        raise refusal(rows[0].item.place, f"two ids in {quoted(name)} have the same hash", "rename one of them")
    items = []
    for item, ruling in rows:
        placed = replace(item, group=name, links=dependencies.of_item(item, name))
        items.append(JudgedItem(**asdict(placed), page=f"{folder}/{slugs[item.id]}.md", ruling=ruling))
    return Group(
        source=source,
        name=name,
        page=page,
        items=tuple(items),
        tally=Tally.of(item.verdict for item in items),
        facts=dependencies.of_group(facts) if facts else None,
        clashes={f"{folder}/{slug}.md": ids for slug, ids in clashes.items()},
    )
