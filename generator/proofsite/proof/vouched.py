"""What the passes of a carried source vouched for, held against the claims and files as they are now."""

from collections.abc import Iterator, Sequence
from functools import cache, cached_property

from msgspec.structs import replace

from proofsite.files.working_tree import GONE
from proofsite.model.claims import Claim
from proofsite.model.digests import digest
from proofsite.model.facts import Item
from proofsite.model.kept import KeptClaim, KeptSource
from proofsite.model.lapses import Change, Lapse
from proofsite.model.runs import Run
from proofsite.model.wording import visible
from proofsite.proof.claim_index import ClaimIndex, StoredAs
from proofsite.proof.fingerprints import Fingerprints, changed_parts, publishable


class Vouched:
    """The claims that one source's kept passes are for."""

    def __init__(self, runs: Sequence[Run], kept: KeptSource, index: ClaimIndex, prints: Fingerprints) -> None:
        """Take the runs that were restored from a kept source. Those of a repeated report only keep their lapses."""
        self._runs = {run.occasion: run for run in runs}.values()
        self._index = index
        self._prints = prints
        self._claims = index.sorted_out(kept.claims, stored_as)
        self._test_files = kept.test_files
        self._tests = cache(self._changes_to_tests)

    def with_lapses(self, item: Item) -> Item:
        """Return a claim with a lapse for each run of the source whose passes do not vouch for it as it is."""
        claim = self._index.claim_of(item)
        vouched = {own.environment: own for own in self._claims.get(self._index.identity(item), ())}
        lapses = []
        for run in self._runs:
            if changes := list(self._changes(claim, vouched.get(run.environment), run)):
                lapses.append(Lapse(run, publishable(changes, self._prints.project)))
        return replace(item, lapses=(*item.lapses, *lapses))

    def _changes(self, claim: Claim, vouched: KeptClaim | None, run: Run) -> Iterator[Change]:
        if vouched and vouched.outdated:
            yield from vouched.outdated
        elif vouched and run.is_earlier:
            yield from self._changes_to_claim(claim, vouched)
            for key in vouched.tests:
                yield from self._tests(key)
            if vouched.covers_hash != self._prints.covers_hash(claim):
                yield from self._prints.covered_since(run.commit, claim.covers) or [Change("covers")]
        elif run.is_earlier:
            yield Change("claim")

    def _changes_to_claim(self, claim: Claim, vouched: KeptClaim) -> list[Change]:
        if vouched.claim_hash == claim.hash:
            return []
        if not vouched.parts:
            return [Change("claim")]
        return changed_parts(claim, {name: frozenset([value]) for name, value in vouched.parts.items()})

    def _changes_to_tests(self, files_key: str) -> list[Change]:
        changes = []
        for key, then in self._test_files[files_key].items():
            path = self._paths.get(key, "")
            now = self._prints.tree.hash(path) if path else GONE
            if now != then:
                changes.append(Change("test", visible(path), "was deleted" if now == GONE else "changed"))
        return changes

    @cached_property
    def _paths(self) -> dict[str, str]:
        """Each file by the digest of its path. A report has no paths of tests, which may be hidden."""
        return {digest(visible(path)): path for path in self._prints.tree.paths}


def stored_as(claim: KeptClaim) -> StoredAs:
    """Return what a kept claim was known by."""
    return StoredAs((claim.source, claim.group, claim.id), {claim.claim_hash})
