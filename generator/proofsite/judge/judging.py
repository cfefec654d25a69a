"""The judge: it resolves links, applies each kind's table of verdicts, rolls up, merges repeats and forms groups."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from proofsite.judge.claims import with_parts
from proofsite.judge.cycles import group_cycles, item_cycles
from proofsite.judge.doubts import Doubt, held_back
from proofsite.judge.environments import with_required_environments, with_standings
from proofsite.judge.groups import form_groups
from proofsite.judge.links import ProofLinks
from proofsite.judge.omissions import without_answered_omissions
from proofsite.judge.repeats import Row, merge_repeats
from proofsite.judge.roll_up import RollUp
from proofsite.judge.tagged import Tagged
from proofsite.kinds.catalog import kind_named
from proofsite.kinds.kind import Kind
from proofsite.model import addresses
from proofsite.model.environments import lacking
from proofsite.model.facts import MAY_LACK_TESTS, Facts, Item, SourceFacts, identity_in
from proofsite.model.names import IdIndex
from proofsite.model.problems import Place
from proofsite.model.report import Group, JudgedItem, Report, Ruling, Source
from proofsite.model.runs import all_breaks
from proofsite.model.verdicts import Tally


class UnprovenError(Exception):
    """A kind called an item verified and named no passing result. That is a fault in the kind, not in the data."""


def judge(facts: Facts) -> Report:
    """Return the report that some facts come to. It has no findings yet."""
    of_claims = [source for source in facts.sources if kind_named(source.kind).has_claims]
    of_results = [with_required_environments(each) for each in facts.sources if not kind_named(each.kind).has_claims]
    claims = [identity_in(item, source.ids_span_groups) for source in of_claims for item in source.items]
    tagged = Tagged(IdIndex(claims, facts.renames))
    judged: dict[str, Source] = {}
    # Results come first, since claims rest on their verdicts.
    for source, answered in zip(of_results, without_answered_omissions(of_results), strict=True):
        judged[source.name] = _source_of_results(answered, facts)
        tagged.take_in(source, judged[source.name])
    links = ProofLinks(list(judged.values()), tagged, facts)
    roll_up = RollUp(of_claims, partial(_judge_claim, links))
    rows = roll_up.rows()
    for source in of_claims:
        judged[source.name] = _source_of_claims(source, rows[source.name], links, facts)
    sources = tuple(judged[source.name] for source in facts.sources)
    return Report(
        facts.title,
        sources,
        breaks=all_breaks([facts.breaks, *[source.breaks for source in sources]]),
        unread_files=facts.unread_files,
        orphan_records=facts.orphan_records,
        circles=roll_up.circles,
        unknown_tags=tuple(tagged.unknown),
        moves=facts.moves,
    )


def _source_of_results(source: SourceFacts, facts: Facts) -> Source:
    kind = kind_named(source.kind)
    rows = [Row.of(item, held_back(item, _ruling(item, source, kind))) for item in source.items]
    items = merge_repeats(rows, source, kind)
    if any(run.environment for run in source.runs):
        items = [with_standings(row, source.environments) for row in items]
    return _source(source, rows, items, facts)


def _judge_claim(links: ProofLinks, claim: Item, source: SourceFacts, doubt: Doubt | None) -> Row:
    claim = links.resolved(claim, identity_in(claim, source.ids_span_groups))
    if about_tags := links.doubt_about(claim):
        claim = replace(claim, flags=claim.flags | {MAY_LACK_TESTS})
    ruling = held_back(claim, _ruling(claim, source, kind_named(source.kind)), doubt or about_tags)
    return Row.of(claim, with_parts(claim, ruling, links.environments))


def _source_of_claims(source: SourceFacts, rows: list[Row], links: ProofLinks, facts: Facts) -> Source:
    judged = _source(source, rows, merge_repeats(rows, source, kind_named(source.kind)), facts)
    has_parts = any(item.children or item.links_of("verified-by") for item in judged.items)
    is_shaken = judged.is_shaken or (has_parts and links.has_broken_run)
    # A test of this run may be tagged with any claim.
    return replace(judged, provisional=facts.awaits_results, is_shaken=is_shaken)


def _source(source: SourceFacts, rows: list[Row], merged_rows: list[Row], facts: Facts) -> Source:
    kind = kind_named(source.kind)
    groups = form_groups(source, merged_rows, kind)
    items = _items_in(groups)
    if kind.keeps_order:
        items = _in_file_order(items, source.items)
    breaks = all_breaks(run.breaks for run in source.runs)
    environments = {each.environment for item in items for each in item.standings}
    return Source(
        name=source.name,
        label=facts.labels.get(source.name, source.name),
        kind=source.kind,
        page=addresses.source_page(source.name),
        presence=source.presence,
        per_run=source.per_run,
        mapped=source.mapped,
        ids_span_groups=source.ids_span_groups,
        has_claims=kind.has_claims,
        has_tests=kind.index is not None,
        keeps_order=kind.keeps_order,
        files=source.files,
        runs=source.runs,
        breaks=breaks,
        is_shaken=bool(breaks or (source.per_run and facts.breaks)),
        groups=tuple(groups),
        items=tuple(items),
        tally=Tally.of(item.verdict for item in items),
        statuses=_count_statuses(rows, source, kind),
        layers=_count_layer_words(source),
        environments=tuple(
            sorted([*environments, *lacking(source.environments, environments)], key=addresses.natural_order)
        ),
        vocabulary=source.vocabulary,
        fields=source.fields,
        ragged=source.ragged,
        passed_over=source.passed_over,
        empty_files=source.empty_files,
        filtered_files=source.filtered_files,
        item_cycles=item_cycles(items),
        group_cycles=group_cycles(groups),
    )


def _ruling(item: Item, source: SourceFacts, kind: Kind) -> Ruling:
    """Apply a kind's table to one row. No table can give a green that names no proof."""
    ruling = kind.ruling_for(item, source)
    if item.kept_verdict not in (None, ruling.verdict):
        ruling = _as_kept(item, ruling)
    if ruling.verdict == "verified" and not any(result.outcome == "verified" for result in ruling.rests_on()):
        is_rolled_up = {child.verdict for child in item.children} == {"verified"}
        if not is_rolled_up:
            raise UnprovenError(f"the kind {kind.name} verified {item.id} with no passing result")
    return ruling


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


def _in_file_order(items: list[JudgedItem], rows: Sequence[Item]) -> list[JudgedItem]:
    """Return the items as the files have them, also where their groups take turns."""
    positions: dict[Place, int] = {}
    for position, row in enumerate(rows):
        positions.setdefault(row.place, position)
    return sorted(items, key=lambda item: positions[item.place])


def _count_statuses(rows: Sequence[Row], source: SourceFacts, kind: Kind) -> dict[str, int]:
    counts: Counter[str] = Counter()
    if kind.counts_results:
        counts.update([result.word for row in rows for result in row.item.results])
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
