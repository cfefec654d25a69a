"""Carrying the history of an earlier report on to a new one. Only changes are stored."""

import os
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path

from msgspec.structs import replace

from proofsite.files.git import Git
from proofsite.history.comparison import Comparison
from proofsite.history.matching import Renames
from proofsite.model import addresses
from proofsite.model.details import Key
from proofsite.model.problems import refusal
from proofsite.model.published import Away, History, LostGroup, Mark, Published, PublishedItem, Run, Step, Trail
from proofsite.model.verdicts import Tally


def this_run(root: Path) -> Run:
    git, epoch = Git(root), os.environ.get("SOURCE_DATE_EPOCH")
    try:
        time = datetime.fromtimestamp(int(epoch), UTC) if epoch else datetime.now(UTC).replace(microsecond=0)
    except (ValueError, OverflowError, OSError) as error:
        raise refusal("SOURCE_DATE_EPOCH", "it is not a time", "set it to seconds since 1970, or unset it") from error
    commit = git.ask("rev-parse", "--verify", "--quiet", "HEAD") or ""
    return Run(time, commit, modified=bool(commit and git.ask("status", "--porcelain", "--untracked-files=no", ".")))


def begin_history(report: Published, run: Run) -> History:
    """With no earlier report, `renamed:` alone says which addresses may be out there."""
    trails: dict[Key, Trail] = {}
    renames = Renames(report) if report.renamed else None
    for rename in report.renamed:
        if renames and (item := renames.target(rename.source, rename.group, rename.old)):
            folder = addresses.folder_of(addresses.group_page(item.source, rename.group or item.group))
            trail = trails.get(item.identity, _blank_trail(item))
            trails[item.identity] = _with_former(trail, f"{folder}/{addresses.slug(rename.old)}.md")
    return History((replace(run, counts=_counts(report)),), tuple(trails.values()))


def carry_history(comparison: Comparison, run: Run) -> History:
    old, new = comparison.old, comparison.new
    # A report from `export` has no history of its own: it becomes the first run.
    earlier = old.history or History((Run(run.time, counts=_counts(old)),))
    last, run = earlier.runs[-1], replace(run, counts=_counts(new))
    is_repeat = not comparison.changes and replace(run, time=last.time) == last
    runs = earlier.runs if is_repeat else (*earlier.runs, run)
    seen = max((index for index, each in enumerate(earlier.runs) if not each.unreported), default=0)
    carrier = _Carrier(comparison, earlier, seen, len(runs) - 1)
    dormant = (*earlier.dormant_findings, *old.findings)
    return History(
        runs,
        carrier.trails(),
        tuple(carrier.lost_groups()),
        tuple(replace(each, message="") for each in dormant if each.source in comparison.absent_sources),
        earlier.pages,
        earlier.late_runs,
        earlier.both_url_styles or len({item.url.endswith("/") for item in (*old.items[:1], *new.items[:1])}) > 1,
    )


def with_unreported(history: History, run: Run) -> History:
    last = history.runs[-1]
    if last.unreported and last.commit == run.commit:
        return history
    return replace(history, runs=(*history.runs, replace(run, unreported=True)))


def with_late(history: History, run: Run) -> History:
    is_known = any(each.commit == run.commit for each in (*history.runs, *history.late_runs))
    return history if is_known else replace(history, late_runs=(*history.late_runs, run))


def last_reported(history: History) -> Run:
    return next((run for run in reversed(history.runs) if not run.unreported), history.runs[-1])


def _counts(report: Published) -> dict[str, Tally]:
    return {source.name: source.verdicts for source in report.sources if source.present}


def _blank_trail(item: PublishedItem) -> Trail:
    return Trail(item.source, item.group, item.id)


def _with_former(trail: Trail, *pages: str) -> Trail:
    return replace(trail, former_pages=tuple(dict.fromkeys((*trail.former_pages, *pages))))


class _Carrier:
    def __init__(self, comparison: Comparison, earlier: History, seen: int, now: int) -> None:
        self.comparison, self.earlier, self.seen, self.now = comparison, earlier, seen, now

    def trails(self) -> tuple[Trail, ...]:
        before = {trail.identity: trail for trail in self.earlier.trails}
        trails: dict[Key, Trail] = {}
        for old, new, _ in self.comparison.pairs:
            past = before.get(old.identity)
            if new is None:
                past = past or _blank_trail(old)
                away, bare = self._away(old.source, past.away), replace(old, title="", reason="", fields={})
                trails[old.identity] = replace(past, away=away, last=bare)
            elif past or old.url != new.url:
                trails[new.identity] = _joined(trails.get(new.identity, _blank_trail(new)), past, old, new)
        for change in self.comparison.changes:
            trail = trails.get(change.item.identity, _blank_trail(change.item))
            trails[trail.identity] = replace(trail, steps=(*trail.steps, _step(self.now, change.old, change.new)))
        return tuple(trail for _, trail in sorted(trails.items()) if trail.steps or trail.former_pages or trail.away)

    def lost_groups(self) -> Iterator[LostGroup]:
        lost = {group.page: group for group in self.earlier.lost_groups}
        lost |= {group.page: group for group in _groups(self.comparison.old, Away(self.seen))}
        current = {group.page for group in _groups(self.comparison.new, Away(self.now))}
        for page in sorted(lost.keys() - current):
            yield replace(lost[page], away=self._away(lost[page].source, lost[page].away))

    def _away(self, source: str, already: Away | None) -> Away:
        away = already or Away(self.seen)
        if away.removed is not None or source in self.comparison.absent_sources:
            return away
        return Away(away.seen, removed=self.now)


def _groups(report: Published, away: Away) -> Iterator[LostGroup]:
    for source in report.sources:
        if source.present:
            yield LostGroup(source.name, "", addresses.source_page(source.name), source.verdicts, away)
            yield from (LostGroup(source.name, each.name, each.page, each.verdicts, away) for each in source.groups)


def _joined(trail: Trail, past: Trail | None, old: PublishedItem, new: PublishedItem) -> Trail:
    """The trail of `new`, with that of `old` taken in. Several ids may be renamed to one."""
    page = addresses.item_page_of(old.url)
    former = [*(past.former_pages if past else ()), *[page] * (page != addresses.item_page_of(new.url))]
    steps = sorted((*trail.steps, *(past.steps if past else ())), key=lambda step: step.run)
    return _with_former(replace(trail, steps=tuple(steps)), *former)


def _step(run: int, old: PublishedItem | None, new: PublishedItem | None) -> Step:
    if old is None or new is None:
        return Step(run, _mark(old, old) if old else None, _mark(new, new) if new else None)
    return Step(
        run,
        _mark(old, new),
        _mark(new, old),
        former_group=old.group if old.group.casefold() != new.group.casefold() else "",
        former_id=old.id if old.id != new.id else "",
    )


def _mark(item: PublishedItem, other: PublishedItem) -> Mark:
    changed = {layer.name: layer.word for layer in item.layers if layer not in other.layers}
    return Mark(item.verdict, item.status, item.rung, changed)
