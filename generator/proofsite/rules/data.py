"""Rules for every kind of source."""

from collections import defaultdict

from msgspec.structs import replace

from proofsite.config.words import folded
from proofsite.model.details import Scene
from proofsite.model.problems import Place, choose_from, quoted, refusal
from proofsite.model.report import Finding, Item, Repeat, Source
from proofsite.model.wording import listed, plural
from proofsite.rules.context import Context, Findings, about


def failed(context: Context) -> Findings:
    for item in context.report.items:
        if item.verdict == "failed":
            yield about(item, f"{item.reason} {item.next_step}")


def empty_source(context: Context) -> Findings:
    for source in context.sources:
        if not source.items:
            message = f"The source {source.name} has no items, so it proves nothing. Check the step that produces it."
            yield Finding(source=source.name, place=Place(source.files[0]), message=message)


def count_mismatch(context: Context) -> Findings:
    for source in context.sources:
        expect, place = context.config_of(source).expect, context.project.place("sources", source.name, "expect")
        for layer, expected in expect.items() if isinstance(expect, dict) else [("", expect)]:
            found = _results_in(source, layer, place) if layer else len(source.items)
            if expected is not None and found != expected:
                what = f"{plural(found, 'result')} for {quoted(layer)}" if layer else plural(found, "item")
                message = f"{source.name} has {what}, but {expected:,} are expected. Find out why, or update `expect`."
                excess = abs(found - expected)
                yield Finding(source=source.name, place=place, message=message, subject=layer, excess=excess)


def _results_in(source: Source, name: str, place: Place) -> int:
    if name not in source.layers:
        raise refusal(place, f"{source.name} has no layer {quoted(name)}", choose_from(name, source.layers))
    layers = (layer for item in source.items if isinstance(item.detail, Scene) for layer in item.detail.layers)
    return sum(layer.name == name and folded(layer.word) not in ("", "not-run") for layer in layers)


def duplicate_conflict(context: Context) -> Findings:
    for item in context.report.items:
        if item.repeats and (rows := _disagreeing(item)):
            words = listed(list(dict.fromkeys(f"{quoted(row.status)} ({row.verdict})" for row in rows)))
            message = f"Its rows disagree: {words}. The worst one counts. Remove the row that is wrong."
            yield replace(about(item, message), place=rows[-1].place)


def duplicate_row(context: Context) -> Findings:
    for item in context.report.items:
        if item.repeats and not _disagreeing(item):
            message = "It is listed more than once, with the same result, and counts once. Remove the repeat."
            yield replace(about(item, message), place=item.repeats[-1].place)


def _disagreeing(item: Item) -> list[Repeat]:
    results = defaultdict(set)
    for row in item.repeats:
        results[row.layer].add((folded(row.status), row.verdict))
    return [row for row in item.repeats if len(results[row.layer]) > 1]


def ragged_row(context: Context) -> Findings:
    message = (
        "A row has more cells than the header, so its columns may have shifted. Quote the cell with the delimiter."
    )
    for source in context.sources:
        owners = {(item.place.file, item.place.line): item for item in source.items} if source.ragged else {}
        for place in source.ragged:
            item = owners.get((place.file, place.line))
            yield about(item, message) if item else Finding(source=source.name, place=place, message=message)


def layer_order(context: Context) -> Findings:
    for item, scene in context.scenes:
        verdicts = [layer.verdict for layer in scene.layers]
        if "failed" in verdicts and "verified" in verdicts[(first := verdicts.index("failed")) :]:
            earlier, later = scene.layers[first], scene.layers[verdicts.index("verified", first)]
            order = f"{quoted(later.label)} passed although the earlier {quoted(earlier.label)} failed"
            yield about(item, f"{order}. Check that both results are from the same build.")
