"""Rules about the data of every kind of source."""

from msgspec.structs import replace

from proofsite.config.words import folded
from proofsite.model.facts import TWO_MEANINGS, Result
from proofsite.model.findings import Finding, Findings, about
from proofsite.model.grouping import grouped
from proofsite.model.problems import Place, choose_from, quoted, refusal
from proofsite.model.report import JudgedItem, Source
from proofsite.model.verdicts import NOT_RUN
from proofsite.model.wording import joined, listed, plural
from proofsite.rules.context import Context

_RAGGED = "A row has more cells than the header, so its columns may have shifted. Quote the cell with the delimiter."


def failed(context: Context) -> Findings:
    """Find the failed items."""
    for item in context.report.items:
        if item.verdict == "failed":
            yield about(item, joined(" ", item.reason, item.ruling.next_step))


def empty_source(context: Context) -> Findings:
    """Find the sources that have files and no items of their own."""
    for source in context.report.sources:
        has_only_earlier_items = source.presence == "carried" and not all(run.is_earlier for run in source.runs)
        if has_only_earlier_items or (source.presence == "present" and not source.items):
            place = Place(source.files[0]) if source.files else context.project.place("sources", source.name)
            message = f"The source {source.name} has no items, so it proves nothing. Check the step that produces it."
            yield Finding(source=source.name, place=place, message=message)


def count_mismatch(context: Context) -> Findings:
    """Find the sources and layers whose count is not the one under `expect`."""
    for source in context.sources:
        expect = context.options_of(source).expect
        place = context.project.place("sources", source.name, "expect")
        if isinstance(expect, int):
            yield from _mismatch(source, place, "", len(source.items), expect)
        elif expect:
            for layer, expected in expect.items():
                yield from _mismatch(source, place, layer, _results_in(source, layer, place), expected)


def duplicate_conflict(context: Context) -> Findings:
    """Find the items whose repeated rows disagree."""
    for item in _repeated_in_this_run(context):
        if TWO_MEANINGS in item.flags:
            first, *_, last = item.ruling.repeats
            message = f"This row and the one at {first.place} differ in their title or text. Give each its own id."
            yield replace(about(item, message), place=last.place)
        elif rows := _disagreeing(item):
            words = dict.fromkeys(f"{quoted(row.word)} ({row.outcome})" for row in rows)
            message = f"Its rows disagree: {listed(list(words))}. The worst one counts. Remove the row that is wrong."
            yield replace(about(item, message), place=rows[-1].place)


def duplicate_row(context: Context) -> Findings:
    """Find the items that are repeated with the same result."""
    for item in _repeated_in_this_run(context):
        if not _disagreeing(item) and TWO_MEANINGS not in item.flags:
            message = "It is listed more than once, with the same result, and counts once. Make one row of them."
            yield replace(about(item, message), place=item.ruling.repeats[-1].place)


def ragged_row(context: Context) -> Findings:
    """Find the rows that have more cells than their header."""
    for source in context.sources:
        if not source.ragged:
            continue
        items = {(item.place.file, item.place.line): item for item in source.items}
        for place in source.ragged:
            if item := items.get((place.file, place.line)):
                yield about(item, _RAGGED)
            else:
                yield Finding(source=source.name, place=place, message=_RAGGED)


def passed_over(context: Context) -> Findings:
    """Find what looks like an item in a Markdown file, and is not counted."""
    for source in context.sources:
        for each in source.passed_over:
            yield Finding(source=source.name, place=each.place, message=each.sentence, subject=each.place.file)


def unknown_rename(context: Context) -> Findings:
    """Find the entries under `renamed` that lead to no id or group, even through later entries."""
    yield from _renames_to_no_group(context)
    renames = context.project.config.renamed_ids
    present = {source.name for source in context.sources}
    dead_ends = {(rename.source, rename.to) for rename in renames.values()} - _leading_to_an_id(context)
    for index, rename in renames.items():
        if rename.source in present and (rename.source, rename.to) in dead_ends:
            problem = f"{quoted(rename.old)} is renamed to {quoted(rename.to)}, which is no id of {rename.source}."
            message = f"{problem} Correct the entry, or remove it."
            place = context.project.place("renamed", index)
            yield Finding(source=rename.source, id=rename.old, place=place, message=message)


def _renames_to_no_group(context: Context) -> Findings:
    present = {source.name for source in context.sources}
    for move in context.report.moves:
        if move.group and move.source in present and context.report.group(move.source, move.to) is None:
            problem = f"The group {quoted(move.group)} is renamed to {quoted(move.to)}, which {move.source} lacks."
            message = f"{problem} Correct the entry, or remove it."
            yield Finding(source=move.source, id=move.group, place=context.project.place("renamed"), message=message)


def _repeated_in_this_run(context: Context) -> list[JudgedItem]:
    repeated = [item for item in context.report.items if item.ruling.repeats]
    return [item for item in repeated if not any(row.run.is_earlier for row in item.ruling.repeats)]


def _leading_to_an_id(context: Context) -> set[tuple[str, str]]:
    """Return each source and name that is the id of a renamed item, or was renamed to one in any number of steps."""
    by_target = grouped(context.project.config.renamed_ids.values(), lambda rename: (rename.source, rename.to))
    waiting = [
        (source, name)
        for source, name in by_target
        if any(item.source == source for item in context.report.by_id.get(name, ()))
    ]
    reached = set()
    while waiting:
        name = waiting.pop()
        if name not in reached:
            reached.add(name)
            waiting += [(rename.source, rename.old) for rename in by_target.get(name, ())]
    return reached


def _mismatch(source: Source, place: Place, layer: str, found: int, expected: int) -> Findings:
    if found == expected:
        return
    what = f"{plural(found, 'result')} for {quoted(layer)}" if layer else plural(found, "item")
    message = f"{source.name} has {what}, but {expected:,} are expected. Find out why, or update `expect`."
    yield Finding(source=source.name, place=place, message=message, subject=layer, excess=abs(found - expected))


def _results_in(source: Source, layer: str, place: Place) -> int:
    if layer not in source.layers:
        raise refusal(place, f"{source.name} has no layer {quoted(layer)}", choose_from(layer, source.layers))
    position = list(source.layers).index(layer)
    return sum(folded(item.layers[position].word) not in ("", NOT_RUN) for item in source.items)


def _disagreeing(item: JudgedItem) -> list[Result]:
    """Return the repeats whose check has more than one result in one environment."""
    outcomes: dict[tuple[str, str], set[tuple[str, str]]] = {}
    for row in item.ruling.repeats:
        outcomes.setdefault((row.check, row.run.environment), set()).add((folded(row.word), row.outcome))
    return [row for row in item.ruling.repeats if len(outcomes[row.check, row.run.environment]) > 1]
