"""The results that an earlier report kept, as facts for the sources that have none in this run."""

from collections.abc import Callable, Collection, Iterator
from functools import cache, cached_property

from msgspec.structs import replace

from proofsite.files.working_tree import GONE
from proofsite.model.claims import Claim
from proofsite.model.digests import digest
from proofsite.model.facts import Facts, Item, Key, Result, SourceFacts
from proofsite.model.kept import KeptClaim, KeptItem, KeptResult, KeptSource
from proofsite.model.lapses import Change, Lapse
from proofsite.model.problems import Place
from proofsite.model.published import Published
from proofsite.model.runs import Run
from proofsite.model.wording import visible
from proofsite.proof.claim_index import ClaimIndex, with_claims
from proofsite.proof.fingerprints import Fingerprints, changed_parts, publishable

# Takes the fields that are hidden today out of a source.
Hide = Callable[[SourceFacts], SourceFacts]


def with_carried(facts: Facts, previous: Published, hide: Hide, prints: Fingerprints, again: Collection[str]) -> Facts:
    """Return the facts with the last results of each optional source that is absent, or that reports nothing.

    The sources in `again` were left unread, since this report repeats the earlier one. Their results are this run's.
    """
    if previous.kept is None:
        return facts
    kept = {(source.name, source.kind): source for source in previous.kept.sources}
    options = prints.project.config.sources
    present = {source.name for source in previous.sources if source.present}
    sources, carried = [], []
    for source in facts.sources:
        own = kept.get((source.name, source.kind))
        if own and source.name in again and source.name in present:
            source = hide(_restored(own, source, is_earlier=False))
        elif own and own.items and not source.items and source.name in options and options[source.name].optional:
            source = hide(_restored(own, source, is_earlier=True))
            carried.append((source, own))
        sources.append(source)
    if not carried and not again:
        return facts
    facts = replace(facts, sources=tuple(sources), breaks=previous.kept.breaks if again else facts.breaks)
    index = ClaimIndex(prints.project, facts)
    for source, own in carried:
        facts = with_claims(facts, _Vouched(source, own, index, prints).with_lapses)
    return facts


def _restored(kept: KeptSource, source: SourceFacts, is_earlier: bool) -> SourceFacts:
    runs = [
        Run(kept.name, run.files, is_earlier, run.commit, run.time, None, run.environment, run.ci_url, run.breaks)
        for run in kept.runs
    ]
    runs = [replace(run, is_left_over=own.is_left_over) for run, own in zip(runs, kept.runs, strict=True)]
    return replace(
        source,
        presence="carried" if is_earlier else "present",
        files=source.files or tuple(dict.fromkeys(file for run in runs for file in run.files)),
        runs=(*runs, *source.runs),
        items=tuple(_item(item, kept.name, runs) for item in kept.items),
        vocabulary=kept.vocabulary,
        fields=kept.fields,
        ids_span_groups=kept.ids_span_groups,
    )


def _item(item: KeptItem, source: str, runs: list[Run]) -> Item:
    return Item(
        source=source,
        group=item.group,
        id=item.id,
        status=item.status,
        place=Place(*item.place),
        results=tuple(_result(result, runs[result.run]) for result in item.results),
        known=item.known,
        fields=item.fields,
        flags=_shared(item.flags),
        outline=item.outline,
        other_files=item.other_files,
        kept_verdict=item.verdict,
        link_keys=item.link_keys,
    )


def _result(result: KeptResult, run: Run) -> Result:
    return Result(
        check=result.check,
        word=result.word,
        outcome=result.outcome,
        run=run,
        place=Place(*result.place),
        seconds=result.seconds,
        own_day=result.day,
        under=result.under,
        known=result.known,
        fields=result.fields,
        flags=_shared(result.flags),
    )


@cache  # A set is larger than the result that has it.
def _shared(flags: tuple[str, ...]) -> frozenset[str]:
    return frozenset(flags)


class _Vouched:
    """What the passes of one carried source vouched for, held against the claims and files as they are now."""

    def __init__(self, source: SourceFacts, kept: KeptSource, index: ClaimIndex, prints: Fingerprints) -> None:
        self._runs = [run for run in source.runs if run.is_earlier]
        self._index = index
        self._prints = prints
        self._claims = index.sorted_out(kept.claims, _key_of)
        self._covered = cache(self._covered_changes)

    def with_lapses(self, item: Item) -> Item:
        """Return a claim with a lapse for each run of the source whose passes do not vouch for it as it is."""
        if not item.links_of("verified-by"):
            return item
        claim = self._index.claim_of(item)
        vouched = {own.environment: own for own in self._claims.get(self._index.identity(item), ())}
        lapses = []
        for run in self._runs:
            if changes := list(self._changes(claim, vouched.get(run.environment), run.commit)):
                lapses.append(Lapse(run, publishable(changes, self._prints.project)))
        return replace(item, lapses=(*item.lapses, *lapses))

    def _changes(self, claim: Claim, vouched: KeptClaim | None, commit: str) -> Iterator[Change]:
        if vouched is None:
            yield Change("claim")
            return
        if vouched.claim_hash != claim.hash:
            parts = {name: frozenset([value]) for name, value in vouched.parts.items()}
            yield from changed_parts(claim, parts) if parts else [Change("claim")]
        for key, then in vouched.tests.items():
            path = self._paths.get(key, "")
            now = self._prints.tree.hash(path) if path else GONE
            if now != then:
                yield Change("test", visible(path), "was deleted" if now == GONE else "changed")
        if vouched.covers_hash != self._prints.covers_hash(claim):
            yield from self._covered(claim.covers, commit)

    def _covered_changes(self, globs: tuple[str, ...], commit: str) -> list[Change]:
        changes = self._prints.tree.differences_from(commit) or {}
        return self._prints.covered_among(globs, changes) or [Change("covers")]

    @cached_property
    def _paths(self) -> dict[str, str]:
        """Each file by the digest of its path. A report has no paths of tests, which may be hidden."""
        return {digest(visible(path)): path for path in self._prints.tree.paths}


def _key_of(claim: KeptClaim) -> Key:
    return claim.source, claim.group, claim.id
