"""An earlier report under the names that its sources and groups have now. Its addresses stay the old ones."""

from collections.abc import Container, Iterable, Iterator, Mapping
from typing import TypeVar

from msgspec.structs import replace

from proofsite.config.project import Project
from proofsite.history.joining import joined, joined_late, with_former_pages
from proofsite.history.snapshot import settings_of
from proofsite.model import addresses
from proofsite.model.facts import Key
from proofsite.model.kept import KeptClaim, KeptItem, KeptSource
from proofsite.model.moves import Move, Moves
from proofsite.model.published import (
    Away,
    History,
    LostGroup,
    Published,
    PublishedFinding,
    PublishedItem,
    PublishedRename,
    PublishedRun,
    PublishedSource,
    Timeline,
)

Housed = TypeVar("Housed", PublishedItem, PublishedFinding, Timeline, KeptClaim)
Value = TypeVar("Value")


def moved(report: Published, entries: Iterable[Move]) -> Published:
    """Return a report in which every source and group has its new name."""
    moves = Moves(entries)
    if not moves:
        return report
    items = tuple(_item(item, moves) for item in report.items)
    sources = _by_new_name({source.name: source for source in report.sources}, moves)
    kept = report.kept
    if kept:
        stored = _by_new_name({source.name: source for source in kept.sources}, moves)
        outdated = tuple(_kept(source, moves) for source in kept.outdated)
        kept = replace(kept, sources=tuple(_kept(source, moves) for source in stored.values()), outdated=outdated)
    return replace(
        report,
        sources=tuple(_source(source, moves) for source in sources.values()),
        items=items,
        findings=tuple(_housed(finding, moves) for finding in report.findings),
        renamed=tuple(replace(rename, source=moves.source(rename.source)) for rename in report.renamed),
        history=_history(report, report.history, items, moves) if report.history else None,
        kept=kept,
    )


def undone(entries: Iterable[Move], names: Container[str]) -> list[Move]:
    """Return the moves that give sources their old names back, where some names have those and not the new ones."""
    of_sources = [move for move in entries if not move.group]
    return [
        Move(source=move.to, to=move.source) for move in of_sources if move.source in names and move.to not in names
    ]


def with_kept_ids(report: Published, renames: Iterable[PublishedRename]) -> Published:
    """Return a report whose kept results go by the ids that some entries give them, if it had not had those yet."""
    known = set(report.renamed)
    new = {(each.source, each.group.casefold(), each.old): each for each in renames if each not in known}
    if not new or report.kept is None:
        return report

    def renamed(source: str, item: KeptItem) -> KeptItem:
        rename = new.get((source, item.group.casefold(), item.id)) or new.get((source, "", item.id))
        return replace(item, id=rename.to, group=rename.to_group or item.group) if rename else item

    sources = [replace(own, items=tuple(renamed(own.name, item) for item in own.items)) for own in report.kept.sources]
    return replace(report, kept=replace(report.kept, sources=tuple(sources)))


def with_kept_sources(report: Published, project: Project) -> Published:
    """Return a report whose kept results follow each optional source that has only another name, and no entry yet.

    Its history can wait for the entry. Its results cannot: a failure would be gone with the next report.
    """
    if report.kept is None:
        return report
    options = project.config.sources
    former = {(source.kind, source.settings): source.name for source in report.sources if source.name not in options}
    kept = {source.name: source for source in report.kept.sources}
    taken = []
    for name, own in options.items():
        old_name = former.get((own.kind, settings_of(project, name)))
        if own.optional and name not in kept and old_name in kept:
            taken.append(replace(kept[old_name], name=name))
    if not taken:
        return report
    return replace(report, kept=replace(report.kept, sources=(*report.kept.sources, *taken)))


def _by_new_name(values: Mapping[str, Value], moves: Moves) -> dict[str, Value]:
    """Return what is kept for each source under its new name. One that had that name already keeps its own."""
    renamed = {moves.source(name): value for name, value in values.items()}
    return renamed | {name: value for name, value in values.items() if moves.source(name) == name}


def _housed(thing: Housed, moves: Moves) -> Housed:
    return replace(thing, source=moves.source(thing.source), group=moves.group(thing.source, thing.group))


def _item(item: PublishedItem, moves: Moves) -> PublishedItem:
    return replace(_housed(item, moves), rests_on=tuple(map(moves.source, item.rests_on)))


def _source(source: PublishedSource, moves: Moves) -> PublishedSource:
    groups = tuple(replace(group, name=moves.group(source.name, group.name)) for group in source.groups)
    return replace(source, name=moves.source(source.name), groups=groups)


def _kept(source: KeptSource, moves: Moves) -> KeptSource:
    items = tuple(replace(item, group=moves.group(source.name, item.group)) for item in source.items)
    claims = tuple(_housed(claim, moves) for claim in source.claims)
    return replace(source, name=moves.source(source.name), items=items, claims=claims)


def _history(report: Published, history: History, items: Iterable[PublishedItem], moves: Moves) -> History:
    runs = [_run(run, moves) for run in history.runs]
    lost = [
        replace(group, source=moves.source(group.source), name=moves.group(group.source, group.name))
        for group in (*history.lost_groups, *_left_behind(report, len(runs) - 1, moves))
    ]
    return replace(
        history,
        runs=tuple(runs),
        timelines=_timelines(history.timelines, {item.identity: item for item in items}, moves),
        lost_groups=tuple(lost),
        dormant_findings=tuple(_housed(finding, moves) for finding in history.dormant_findings),
    )


def _run(run: PublishedRun, moves: Moves) -> PublishedRun:
    counts, environments = _by_new_name(run.counts, moves), _by_new_name(run.environments, moves)
    run = replace(run, counts=counts, environments=environments, carried=_by_new_name(run.carried, moves))
    counts, environments = _by_new_name(run.late_counts, moves), _by_new_name(run.late_environments, moves)
    return replace(run, late_counts=counts, late_environments=environments)


def _left_behind(report: Published, run: int, moves: Moves) -> Iterator[LostGroup]:
    """Yield the old addresses of each renamed source and of its groups."""
    away = Away(run, removed=run)
    for source in report.sources:
        if moves.source(source.name) != source.name:
            yield LostGroup(source.name, "", addresses.source_page(source.name), source.verdicts, away)
            yield from (LostGroup(source.name, group.name, group.page, group.verdicts, away) for group in source.groups)


def _timelines(timelines: Iterable[Timeline], items: Mapping[Key, PublishedItem], moves: Moves) -> tuple[Timeline, ...]:
    """Return timelines under their new names. If the entry came late, an item has one under each name."""
    merged: dict[Key, Timeline] = {}
    for timeline in sorted(timelines, key=lambda timeline: (timeline.away is not None, _has_moved(timeline, moves))):
        own = replace(_housed(timeline, moves), last=timeline.last and _item(timeline.last, moves))
        item = items.get(own.identity)
        if own.last and (item or own.identity in merged):
            so_far = merged.get(own.identity, Timeline(own.source, own.group, own.id))
            so_far = joined_late(so_far, own, item) if item else joined(so_far, own)
            merged[own.identity] = with_former_pages(so_far, [addresses.item_page_of(own.last.url)])
        else:
            merged[own.identity] = joined(merged[own.identity], own) if own.identity in merged else own
    return tuple(merged.values())


def _has_moved(timeline: Timeline, moves: Moves) -> bool:
    return _housed(timeline, moves).identity != timeline.identity
