"""Judged rows to a Source: repeats merge, groups form, and each gets its address."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from msgspec.structs import replace

from proofsite.kinds.reading import Judged, Reading
from proofsite.model import addresses
from proofsite.model.details import LEDGER_LADDER, LEVELS, PLAN_LADDER, Task
from proofsite.model.problems import quoted
from proofsite.model.report import DEFAULT_GROUP, Group, Item, Repeat, Source, System
from proofsite.model.verdicts import RANK, Tally

_RUNGS = {rung: height for ladder in (LEDGER_LADDER, PLAN_LADDER) for height, rung in enumerate(ladder)}


def assemble(reading: Reading, judged: Judged, provisional: bool) -> Source:
    kind, native = reading.config.kind, not reading.config.mapped
    rows: defaultdict[tuple[str, str], list[Item]] = defaultdict(list)
    for item in judged.items:
        rows["" if native and kind == "plan" else _group_key(item), item.id].append(item)
    members: dict[str, list[Item]] = {key: [] for key in judged.systems}
    for repeats in rows.values():
        item = _merged(repeats)
        members.setdefault(_group_key(item), []).append(item)
    order = list(members) if kind == "plan" else sorted(members, key=addresses.natural_order)
    groups = tuple(_group(reading, members[key], judged.systems.get(key)) for key in order)
    items = tuple(item for group in groups for item in group.items)
    statuses = _by_word(judged.statuses or Counter(item.status for item in judged.items))
    if native and kind == "ledger":
        statuses = {level: statuses.get(level, 0) for level in LEVELS}
    if kind == "plan":
        # "Next" follows the file, also where a mapped plan's groups take turns in it.
        position = {item.place: index for index, item in reversed(list(enumerate(judged.items)))}
        items = tuple(sorted(items, key=lambda item: position[item.place]))
    return Source(
        name=reading.name,
        kind=kind,
        page=addresses.source_page(reading.name),
        native=native,
        provisional=provisional and any(isinstance(item.detail, Task) and item.detail.gates for item in items),
        files=tuple(file.name for file in reading.files),
        groups=groups,
        items=items,
        tally=Tally.of(item.verdict for item in items),
        statuses=statuses,
        layers={name: _by_word(words) for name, words in judged.layers.items()},
        decisive=judged.decisive,
        legend=judged.legend,
        fields=judged.fields,
        ragged=tuple(reading.ragged),
    )


def _group_key(item: Item) -> str:
    return (item.group or DEFAULT_GROUP).casefold()


def _merged(repeats: list[Item]) -> Item:
    if len(repeats) == 1:
        return repeats[0]
    worst = min(repeats, key=lambda item: (RANK[item.verdict], _RUNGS.get(item.rung, 0)))
    return replace(
        worst,
        reason=f"{worst.reason} It has {len(repeats)} rows, and the worst one counts.",
        repeats=tuple(Repeat(item.place, item.status, item.verdict, item.values) for item in repeats),
        other_files=tuple(file for item in repeats for file in (item.place.file, *item.other_files)),
    )


def _group(reading: Reading, items: list[Item], system: System | None) -> Group:
    name = system.name if system else _usual_spelling(item.group or DEFAULT_GROUP for item in items)
    page = addresses.group_page(reading.name, name)
    slugs, clashes = addresses.id_slugs(item.id for item in items)
    if len(set(slugs.values())) < len(slugs):
        reading.problems.add(items[0].place, f"two ids in {quoted(name)} have the same hash", "rename one of them")
    folder = addresses.folder_of(page)
    return Group(
        source=reading.name,
        name=name,
        page=page,
        items=tuple(replace(item, group=name, page=f"{folder}/{slugs[item.id]}.md") for item in items),
        tally=Tally.of(item.verdict for item in items),
        system=system,
        clashes={f"{folder}/{slug}.md": ids for slug, ids in clashes.items()},
    )


def _usual_spelling(spellings: Iterable[str]) -> str:
    """The commonest, so that one new row in another letter case does not rename its whole group."""
    counts = Counter(spellings)
    return min(counts, key=lambda spelling: (-counts[spelling], spelling))


def _by_word(counts: Counter[str]) -> dict[str, int]:
    """Counts with the letter cases of each word joined, commonest first."""
    spellings: dict[str, str] = {}
    joined: Counter[str] = Counter()
    for word, count in sorted(counts.items(), key=lambda pair: (-pair[1], pair[0])):
        joined[spellings.setdefault(word.casefold(), word)] += count
    return dict(joined)
