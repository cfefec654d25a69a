"""Which of the results that an earlier report kept still count in this run."""

from collections.abc import Callable, Collection, Sequence

from msgspec.structs import replace

from proofsite.kinds.catalog import kind_named
from proofsite.model.facts import Facts, Item, Result, SourceFacts
from proofsite.model.grouping import grouped
from proofsite.model.kept import Kept
from proofsite.model.verdicts import RANK
from proofsite.proof.claim_index import ClaimIndex, with_claims
from proofsite.proof.fingerprints import Fingerprints
from proofsite.proof.replacement import Replacement
from proofsite.proof.restoring import restored
from proofsite.proof.vouched import Vouched

# Takes the fields that are hidden today out of a source.
Hide = Callable[[SourceFacts], SourceFacts]


def with_carried(facts: Facts, kept: Kept, hide: Hide, prints: Fingerprints, again: Collection[str]) -> Facts:
    """Return the facts with those earlier results of each optional source that this run has not replaced.

    The sources in `again` were left unread, since this report repeats the earlier one. They get all that they had.
    """
    project = prints.project
    stored = {(source.name, source.kind): source for source in kept.sources}
    # A command that left no file may have been an absent suite's. A receipt of its name would tell how it went since.
    unsettled = [sign for sign in kept.breaks if not (project.root / sign.place.file).exists()]
    sources, pairs = [], []
    for source in facts.sources:
        own, options, joined = stored.get((source.name, source.kind)), project.config.sources.get(source.name), source
        if own and source.name in again:
            joined = hide(restored(own, source, is_repeat=True))
        elif own and own.items and options and options.optional:
            earlier = hide(restored(own, source, breaks=unsettled))
            joined = _beside(source, earlier, Replacement(source, earlier, facts.project_files.precedes, prints))
        if own and joined is not source:
            joined = replace(joined, items=_with_rows_joined(joined))
            pairs.append(([run for run in joined.runs if run.is_earlier or source.name in again], own))
        sources.append(joined)
    if not pairs:
        return facts
    facts = replace(facts, sources=tuple(sources), breaks=kept.breaks if again else facts.breaks)
    index = ClaimIndex(project, facts)
    for runs, own in pairs:
        facts = with_claims(facts, Vouched(runs, own, index, prints).with_lapses)
    return facts


def _beside(source: SourceFacts, earlier: SourceFacts, replacement: Replacement) -> SourceFacts:
    """Return a source with the earlier results that its own leave standing, or the very same source if none does."""
    if not source.items or set(source.files) <= set(source.empty_files):
        return replace(earlier, files=source.files or earlier.files, runs=(*earlier.runs, *source.runs))
    is_judged_by_row = kind_named(source.kind).joined is None
    items = []
    for item in earlier.items:
        results = [result for result in item.results if not replacement.replaces(item, result)]
        # A row that has failed keeps its other results, so that its page tells all that was found then.
        if is_judged_by_row and any(result.outcome == "failed" for result in results):
            items.append(item)
        elif results:
            items.append(_with_only(item, results))
    if not items:
        return source
    runs = {id(result.run): result.run for item in items for result in item.results}
    return replace(source, runs=(*source.runs, *runs.values()), items=(*source.items, *items))


def _with_only(item: Item, results: Sequence[Result]) -> Item:
    """Return an item with some of its results. A status that was the word of one of the others follows them."""
    if len(results) == len(item.results):
        return item
    worst = min(results, key=lambda result: RANK[result.outcome])
    is_of_a_result = any(result.word == item.status for result in item.results)
    verdict = "failed" if item.kept_verdict and worst.outcome == "failed" else None
    return replace(
        item, results=tuple(results), status=worst.word if is_of_a_result else item.status, kept_verdict=verdict
    )


def _with_rows_joined(source: SourceFacts) -> tuple[Item, ...]:
    join = kind_named(source.kind).joined
    if join is None:
        return source.items
    rows = grouped(source.items, lambda item: (item.group.casefold(), item.id)).values()
    return tuple(own[0] if len(own) == 1 else join(own) for own in rows)
