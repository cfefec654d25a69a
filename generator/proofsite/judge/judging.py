"""The judge: it resolves links, applies each kind's table of verdicts, merges repeats and forms groups."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from proofsite.judge.cycles import group_cycles, item_cycles
from proofsite.judge.doubts import held_back
from proofsite.judge.groups import form_groups
from proofsite.judge.links import ProofLinks
from proofsite.judge.repeats import Row, merge_repeats
from proofsite.kinds.catalog import kind_named
from proofsite.kinds.kind import Kind
from proofsite.model import addresses
from proofsite.model.facts import Facts, Item, SourceFacts
from proofsite.model.problems import Place
from proofsite.model.report import Group, JudgedItem, Report, Ruling, Source
from proofsite.model.runs import all_breaks
from proofsite.model.verdicts import Tally


class UnprovenError(Exception):
    """A kind called an item verified and named no passing result. That is a fault in the kind, not in the data."""


def judge(facts: Facts) -> Report:
    """Return the report that some facts come to. It has no findings yet."""
    judged: dict[str, Source] = {}
    # Sources that links can name come first, since the others rest on their verdicts.
    named_by_links = [source for source in facts.sources if kind_named(source.kind).can_verify_others]
    for source in named_by_links:
        judged[source.name] = _judge_source(source, ProofLinks((), facts), facts)
    links = ProofLinks(list(judged.values()), facts)
    for source in facts.sources:
        if source.name not in judged:
            judged[source.name] = _judge_source(source, links, facts)
    sources = tuple(judged[source.name] for source in facts.sources)
    breaks = all_breaks([facts.breaks, *[source.breaks for source in sources]])
    return Report(facts.title, sources, (), breaks, facts.unread_files, facts.orphan_records)


def _judge_source(source: SourceFacts, links: ProofLinks, facts: Facts) -> Source:
    kind = kind_named(source.kind)
    rows = [_judge_row(links.resolved(item), source, kind) for item in source.items]
    groups = form_groups(source, merge_repeats(rows, source, kind), kind)
    items = _items_in(groups)
    if kind.keeps_order:
        items = _in_file_order(items, rows)
    has_links = any(item.links_of("verified-by") for item in items)
    breaks = all_breaks(run.breaks for run in source.runs)
    return Source(
        name=source.name,
        kind=source.kind,
        page=addresses.source_page(source.name),
        presence=source.presence,
        per_run=source.per_run,
        mapped=source.mapped,
        verifies_others=kind.can_verify_others,
        provisional=facts.awaits_results and has_links,
        files=source.files,
        runs=source.runs,
        breaks=breaks,
        is_shaken=bool(breaks or (source.per_run and facts.breaks) or (has_links and links.has_broken_run)),
        groups=tuple(groups),
        items=tuple(items),
        tally=Tally.of(item.verdict for item in items),
        statuses=_count_statuses(rows, source, kind),
        layers=_count_layer_words(source),
        vocabulary=source.vocabulary,
        fields=source.fields,
        ragged=source.ragged,
        empty_files=source.empty_files,
        filtered_files=source.filtered_files,
        item_cycles=item_cycles(items),
        group_cycles=group_cycles(groups),
    )


def _judge_row(item: Item, source: SourceFacts, kind: Kind) -> Row:
    """Apply a kind's table to one row. No table can give a green that names no proof, or that rests on a broken run."""
    ruling = kind.ruling_for(item, source)
    if item.kept_verdict not in (None, ruling.verdict):
        ruling = _as_kept(item, ruling)
    if ruling.verdict == "verified" and not any(result.outcome == "verified" for result in ruling.rests_on()):
        raise UnprovenError(f"the kind {kind.name} verified {item.id} with no passing result")
    return Row.of(item, held_back(item, ruling))


def _as_kept(item: Item, ruling: Ruling) -> Ruling:
    """Return the ruling of a carried item whose verdict was decided by a field that is hidden, and so is not kept."""
    assert item.kept_verdict
    reason = f"It was {item.kept_verdict} when it last ran."
    return replace(ruling, verdict=item.kept_verdict, reason=reason, next_step="", rung="", results=item.results)


def _items_in(groups: Sequence[Group]) -> list[JudgedItem]:
    items: list[JudgedItem] = []
    for group in groups:
        items += group.items
    return items


def _in_file_order(items: list[JudgedItem], rows: Sequence[Row]) -> list[JudgedItem]:
    """Return the items as the files have them, also where their groups take turns."""
    positions: dict[Place, int] = {}
    for position, row in enumerate(rows):
        positions.setdefault(row.item.place, position)
    return sorted(items, key=lambda item: positions[item.place])


def _count_statuses(rows: Sequence[Row], source: SourceFacts, kind: Kind) -> dict[str, int]:
    counts: Counter[str] = Counter()
    if kind.counts_results:
        for row in rows:
            counts.update(result.word for result in row.item.results)
    else:
        counts.update(row.item.status for row in rows)
    if source.vocabulary.levels:
        return {level: counts[level] for level in source.vocabulary.levels}
    return _joined_spellings(counts)


def _count_layer_words(source: SourceFacts) -> dict[str, dict[str, int]]:
    counts: dict[str, Counter[str]] = {layer.name: Counter() for layer in source.vocabulary.layers}
    if not counts:
        return {}
    for item in source.items:
        for result in item.results:
            if result.check in counts:
                counts[result.check][result.word] += 1
    return {name: _joined_spellings(words) for name, words in counts.items()}


def _joined_spellings(counts: Counter[str]) -> dict[str, int]:
    """Return counts with the letter cases of each word joined under its commonest spelling, commonest first."""
    spellings: dict[str, str] = {}
    joined: Counter[str] = Counter()
    for word in sorted(counts, key=lambda word: (-counts[word], word)):
        spelling = spellings.setdefault(word.casefold(), word)
        joined[spelling] += counts[word]
    return dict(joined)
