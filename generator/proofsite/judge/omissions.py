"""Tests that a run left out. That counts as a skip, unless another run has a result, as when jobs split a suite."""

from collections.abc import Sequence

from msgspec.structs import replace

from proofsite.model.claims import name_of_test
from proofsite.model.facts import LEFT_OUT, Item, SourceFacts


def without_answered_omissions(sources: Sequence[SourceFacts]) -> Sequence[SourceFacts]:
    """Return the sources without each omission that some real result of that test answers."""
    omitted = {name_of_test(item.group, item.id) for source in sources for item in source.items if _has_omission(item)}
    if not omitted:
        return sources
    answered = set()
    for source in sources:
        for item in source.items:
            name = name_of_test(item.group, item.id)
            if name in omitted and any(
                result.check == "test" and not result.flags & {LEFT_OUT} for result in item.results
            ):
                answered.add(name)
    return [replace(source, items=_without_omissions(source.items, answered)) for source in sources]


def _has_omission(item: Item) -> bool:
    return any(LEFT_OUT in result.flags for result in item.results)


def _without_omissions(items: Sequence[Item], answered: set[str]) -> tuple[Item, ...]:
    kept = []
    for item in items:
        if _has_omission(item):
            results = tuple(result for result in item.results if LEFT_OUT not in result.flags)
            if name_of_test(item.group, item.id) not in answered:
                # Each shard notes the same test, and one note for each environment says it all.
                results = tuple({result.run.environment: result for result in item.results}.values())
            if not results:
                continue
            item = replace(item, results=results, other_files=tuple(result.place.file for result in results))
            if all(result.place != item.place for result in results):
                item = replace(item, place=results[0].place)
        kept.append(item)
    return tuple(kept)
