"""Finding the claim that a record or an earlier report means, through moves and renames."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from msgspec.structs import replace

from proofsite.config.project import Project
from proofsite.kinds.catalog import kind_named
from proofsite.model.claims import Claim
from proofsite.model.facts import DEFAULT_GROUP, Facts, Item, Key

Stored = TypeVar("Stored")


class ClaimIndex:
    """The claims among some facts. A claim's identity has no group if its source's ids span groups."""

    def __init__(self, project: Project, facts: Facts) -> None:
        self._sources = {source.name: source for source in facts.sources if kind_named(source.kind).claim_of}
        self._renames = {(each.source, each.group.casefold(), each.old): each for each in project.config.renamed}
        self._identities: dict[tuple[str, str], dict[Key, None]] = {}
        for source in self._sources.values():
            for item in source.items:
                self._identities.setdefault((item.source, item.id), {})[self.identity(item)] = None

    def has_claims(self, source: str) -> bool:
        """Tell whether the items of a source are claims."""
        return source in self._sources

    def identity(self, item: Item) -> Key:
        """Return what a claim is known by."""
        if self._sources[item.source].ids_span_groups:
            return item.source, "", item.id
        return item.source, (item.group or DEFAULT_GROUP).casefold(), item.id

    def claim_of(self, item: Item) -> Claim:
        """Return what a proof of an item vouches for."""
        claim_of = kind_named(self._sources[item.source].kind).claim_of
        assert claim_of
        return claim_of(item)

    def sorted_out(self, stored: Iterable[Stored], key_of: Callable[[Stored], Key]) -> dict[Key | None, list[Stored]]:
        """Return things that were stored under a source, group and id, by the claim that each means now, or None."""
        found = [(each, *self._find(key_of(each))) for each in stored]
        in_place = {identity for _, identity, has_moved in found if not has_moved}
        by_claim: dict[Key | None, list[Stored]] = {}
        for each, identity, has_moved in found:
            # The id is gone from its group, and the namesake in another has things of its own.
            is_another = has_moved and identity in in_place
            by_claim.setdefault(None if is_another else identity, []).append(each)
        return by_claim

    def _find(self, key: Key) -> tuple[Key | None, bool]:
        """Return the claim that a key means, and whether that is only by its id, in another group."""
        source, group, name = key[0], key[1].casefold(), key[2]
        seen = set()
        while name not in seen:
            seen.add(name)
            identities = self._identities.get((source, name), {})
            for identity in ((source, group, name), (source, "", name)):
                if identity in identities:
                    return identity, False
            rename = self._rename_of(source, group, name)
            if rename is None:
                return (next(iter(identities)), True) if len(identities) == 1 else (None, False)
            group, name = rename
        return None, False

    def _rename_of(self, source: str, group: str, name: str) -> tuple[str, str] | None:
        """Return the group and id that `renamed` gives an id. With no group stored, an entry for any group fits."""
        for (own_source, own_group, old), rename in self._renames.items():
            if (own_source, old) == (source, name) and (not group or own_group in ("", group)):
                return rename.to_group.casefold() or group, rename.to
        return None


def with_claims(facts: Facts, revised: Callable[[Item], Item]) -> Facts:
    """Return the facts with each of their claims revised."""
    sources = []
    for source in facts.sources:
        if kind_named(source.kind).claim_of:
            source = replace(source, items=tuple(map(revised, source.items)))
        sources.append(source)
    return replace(facts, sources=tuple(sources))
