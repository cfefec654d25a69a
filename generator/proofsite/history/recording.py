"""Adding a run to the history of an earlier report. Only changes are stored."""

import os
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from functools import cached_property
from pathlib import Path

from msgspec.structs import replace

from proofsite.files.git import Git
from proofsite.history.comparison import Change, Comparison, changed_environments
from proofsite.history.former_addresses import groups_before_moves, pages_before_moves, pages_before_renames
from proofsite.history.joining import joined, joined_late, of_another_id, with_former_pages
from proofsite.model import addresses
from proofsite.model.facts import Key
from proofsite.model.problems import refusal
from proofsite.model.published import (
    Away,
    History,
    LostGroup,
    Mark,
    Published,
    PublishedItem,
    PublishedRun,
    Step,
    Timeline,
)


def this_run(root: Path) -> PublishedRun:
    """Return the time and commit of a build that starts now."""
    time = _now()
    git = Git(root)
    commit = git.head()
    if not commit:
        return PublishedRun(time)
    modified = bool(git.ask("status", "--porcelain", "--untracked-files=no", "."))
    return PublishedRun(time, commit, modified, parent=git.first_parent(commit))


def begin_history(report: Published, run: PublishedRun) -> History:
    """Return the history of a first run. Only `renamed:` can then say which old addresses are out there."""
    timelines: dict[Key, Timeline] = {}
    groups = tuple(groups_before_moves(report, _groups_by_page(report, Away(0, removed=0)).values()))
    for item, page in (*pages_before_renames(report), *pages_before_moves(report, groups)):
        timelines[item.identity] = with_former_pages(timelines.get(item.identity, _blank_timeline(item)), [page])
    return History((_with_counts(run, report),), tuple(timelines.values()), groups)


def extend_history(comparison: Comparison, run: PublishedRun) -> History:
    """Return the old report's history with one more run, unless that only repeats the last."""
    old, new = comparison.old, comparison.new
    # A report from `export` has no history of its own: it becomes the first run.
    earlier = old.history or History((_with_counts(PublishedRun(run.time), old),))
    runs = earlier.runs
    run = _with_late_counts(_with_counts(run, new), old, new)
    if comparison.changes or not _repeats(run, runs[-1]):
        runs = (*runs, run)
    recorder = _Recorder(comparison, earlier, now=len(runs) - 1)
    dormant = []
    for finding in (*earlier.dormant_findings, *old.findings):
        if finding.source in comparison.idle_sources:
            dormant.append(replace(finding, message=""))
    return replace(
        earlier,
        runs=runs,
        timelines=recorder.timelines(),
        lost_groups=tuple(recorder.lost_groups()),
        dormant_findings=tuple(dict.fromkeys(dormant)),
        both_url_styles=earlier.both_url_styles or _changes_url_style(old, new),
    )


def with_unreported(history: History, run: PublishedRun) -> History:
    """Return a history that ends with a run whose data could not be read."""
    last = history.runs[-1]
    if last.unreported and last.commit == run.commit:
        return history
    return replace(history, runs=(*history.runs, replace(run, unreported=True)))


def with_late(history: History, run: PublishedRun) -> History:
    """Return a history that notes a run which came after that of a later commit."""
    if any(known.commit == run.commit for known in (*history.runs, *history.late_runs)):
        return history
    return replace(history, late_runs=(*history.late_runs, run))


class _Recorder:
    """Records what one comparison shows, at the run with the number `now`."""

    def __init__(self, comparison: Comparison, earlier: History, now: int) -> None:
        self._comparison = comparison
        self._earlier = earlier
        self._now = now
        reported = [number for number, run in enumerate(earlier.runs) if not run.unreported]
        self._last_seen = max(reported, default=0)

    def timelines(self) -> tuple[Timeline, ...]:
        """Return the timeline of every item that has changed, moved or gone, now or earlier."""
        timelines = self._earlier_timelines()
        for change in self._comparison.changes:
            timeline = timelines.get(change.item.identity, _blank_timeline(change.item))
            step = _step(self._now, change)
            if change.old and change.old.identity in self._absorbed:
                step = replace(step, is_of_another_id=True)
            timelines[timeline.identity] = replace(timeline, steps=(*timeline.steps, step))
        in_order = [timelines[identity] for identity in sorted(timelines)]
        return tuple(timeline for timeline in in_order if timeline.steps or timeline.former_pages or timeline.away)

    def lost_groups(self) -> Iterator[LostGroup]:
        """Yield every group and source that was published once, and that the new report lacks."""
        known = {group.page: group for group in self._earlier.lost_groups}
        known |= _groups_by_page(self._comparison.old, Away(self._last_seen))
        current = _groups_by_page(self._comparison.new, Away(self._now))
        for page in sorted(known.keys() - current.keys()):
            group = known[page]
            yield replace(group, away=self._away(group.source, group.away))

    def _earlier_timelines(self) -> dict[Key, Timeline]:
        """Return the timelines so far, each under the identity that its item has now."""
        before = {timeline.identity: timeline for timeline in self._earlier.timelines}
        timelines: dict[Key, Timeline] = {}
        # Those that were removed come last, and so are joined to all that their new names have been through.
        for pair in sorted(self._comparison.pairs, key=lambda pair: pair.was_removed):
            old, new = pair.old, pair.new
            if new and old.url == new.url and old.identity not in before:
                continue
            timeline = before.get(old.identity, _blank_timeline(old))
            if new is None:
                last = replace(old, title="", reason="", fields={})
                timelines[old.identity] = replace(timeline, away=self._away(old.source, timeline.away), last=last)
            else:
                # Several ids may be renamed to one.
                if old.identity in self._absorbed:
                    timeline = of_another_id(timeline)
                so_far = timelines.get(new.identity, _blank_timeline(new))
                is_late = pair.was_removed and new.identity in self._known_before
                whole = joined_late(so_far, timeline, new) if is_late else joined(so_far, timeline)
                timelines[new.identity] = with_former_pages(whole, _pages_left(old, new))
        return timelines

    @cached_property
    def _absorbed(self) -> set[Key]:
        """The earlier items that are merged with another whose failure goes on, and is older than any of their own."""
        origins: dict[Key, list[PublishedItem]] = {}
        for old, new, was_removed in self._comparison.pairs:
            if new and new.verdict == "failed" and not was_removed:
                origins.setdefault(new.identity, []).append(old)
        last_changes = {timeline.identity: _last_change_of_verdict(timeline) for timeline in self._earlier.timelines}
        absorbed: set[Key] = set()
        for merged in origins.values():
            if failed := [old.identity for old in merged if old.verdict == "failed"]:
                oldest = min(failed, key=lambda identity: last_changes.get(identity, 0))
                absorbed.update(old.identity for old in merged if old.identity != oldest)
        return absorbed

    @cached_property
    def _known_before(self) -> set[Key]:
        """The items that the earlier report had too, under any name."""
        return {pair.new.identity for pair in self._comparison.pairs if pair.new and not pair.was_removed}

    def _away(self, source: str, already: Away | None) -> Away:
        away = already or Away(self._last_seen)
        if away.removed is not None or source in self._comparison.absent_sources:
            return away
        return Away(away.seen, removed=self._now)


def _last_change_of_verdict(timeline: Timeline) -> int:
    for step in reversed(timeline.own_steps):
        if not (step.before and step.after) or step.before.verdict != step.after.verdict:
            return step.run
    return 0


def _repeats(run: PublishedRun, last: PublishedRun) -> bool:
    """Tell whether a run has the same commit and counts as another, however each came about."""
    same = replace(run, time=last.time, late_commit=last.late_commit, parent=last.parent, is_rollback=last.is_rollback)
    if not run.late_counts:
        same = replace(same, late_counts=last.late_counts, late_environments=last.late_environments)
    return same == last


def _now() -> datetime:
    epoch = os.environ.get("SOURCE_DATE_EPOCH")
    if not epoch:
        return datetime.now(UTC).replace(microsecond=0)
    try:
        return datetime.fromtimestamp(int(epoch), UTC)
    except (ValueError, OverflowError, OSError) as error:
        raise refusal("SOURCE_DATE_EPOCH", "it is not a time", "set it to seconds since 1970, or unset it") from error


def _with_counts(run: PublishedRun, report: Published) -> PublishedRun:
    present = [source for source in report.sources if source.present]
    environments = {source.name: source.environments for source in present if source.environments}
    return replace(run, counts={source.name: source.verdicts for source in present}, environments=environments)


def _with_late_counts(run: PublishedRun, old: Published, new: Published) -> PublishedRun:
    before = {source.name: (source.verdicts, source.environments) for source in old.sources}
    carried = [source for source in new.sources if source.carried]
    late = [source for source in carried if before.get(source.name) != (source.verdicts, source.environments)]
    environments = {source.name: source.environments for source in late if source.environments}
    return replace(run, late_counts={source.name: source.verdicts for source in late}, late_environments=environments)


def _changes_url_style(old: Published, new: Published) -> bool:
    if not old.items or not new.items:
        return False
    return old.items[0].url.endswith("/") != new.items[0].url.endswith("/")


def _groups_by_page(report: Published, away: Away) -> dict[str, LostGroup]:
    """Return the record that each group and source of a report would leave if it went."""
    groups = []
    for source in report.sources:
        if source.has_results:
            groups.append(LostGroup(source.name, "", addresses.source_page(source.name), source.verdicts, away))
            groups += [LostGroup(source.name, group.name, group.page, group.verdicts, away) for group in source.groups]
    return {group.page: group for group in groups}


def _blank_timeline(item: PublishedItem) -> Timeline:
    return Timeline(item.source, item.group, item.id)


def _pages_left(old: PublishedItem, new: PublishedItem) -> list[str]:
    page = addresses.item_page_of(old.url)
    return [] if page == addresses.item_page_of(new.url) else [page]


def _step(run: int, change: Change) -> Step:
    old, new, item = change.old, change.new, change.item
    if old is None:
        return Step(run, after=_mark(item, item))
    if new is None:
        return Step(run, before=_mark(item, item))
    environments = changed_environments(old, new)
    step = Step(run, before=_mark(old, new, environments), after=_mark(new, old, environments))
    if old.group.casefold() != new.group.casefold():
        step = replace(step, former_group=old.group)
    if old.id != new.id:
        step = replace(step, former_id=old.id)
    return step


def _mark(item: PublishedItem, other: PublishedItem, environments: Sequence[str] = ()) -> Mark:
    """Return how an item stood, with only those layers in which it differs from the other, and some environments."""
    changed = {layer.name: layer.word for layer in item.layers if layer not in other.layers}
    standings = {name: item.environments[name] for name in environments if name in item.environments}
    return Mark(item.verdict, item.status, item.rung, changed, standings)
