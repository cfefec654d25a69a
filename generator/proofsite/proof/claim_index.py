"""Finding the claim that a record or an earlier report means, through moves and renames."""

from collections.abc import Callable, Iterable
from functools import cached_property
from typing import NamedTuple, TypeVar

from msgspec.structs import replace

from proofsite.config.project import Project
from proofsite.kinds.catalog import kind_named
from proofsite.model.claims import Claim
from proofsite.model.facts import Facts, Item, Key, identity_in
from proofsite.model.grouping import grouped
from proofsite.model.moves import Moves

Stored = TypeVar("Stored")


class StoredAs(NamedTuple):
    """What a claim was known by, and what it said, when something was stored for it."""

    key: Key
    claim_hashes: set[str]


class ClaimIndex:
    """The claims among some facts. A claim's identity has no group if its source's ids span groups."""

    def __init__(self, project: Project, facts: Facts) -> None:
        self._sources = {source.name: source for source in facts.sources if kind_named(source.kind).claim_of}
        self._renames = grouped(project.config.renamed_ids.values(), lambda rename: (rename.source, rename.old))
        self._moves = Moves(facts.moves)

    @cached_property
    def _items(self) -> dict[tuple[str, str], dict[Key, Item]]:
        """The claims of each source and id, by their identity."""
        items: dict[tuple[str, str], dict[Key, Item]] = {}
        for source in self._sources.values():
            for item in source.items:
                items.setdefault((item.source, item.id), {})[self.identity(item)] = item
        return items

    def has_claims(self, source: str) -> bool:
        """Tell whether the items of a source are claims."""
        return source in self._sources

    def identity(self, item: Item) -> Key:
        """Return what a claim is known by."""
        return identity_in(item, self._sources[item.source].ids_span_groups)

    def claim_of(self, item: Item) -> Claim:
        """Return what a proof of an item vouches for."""
        claim_of = kind_named(self._sources[item.source].kind).claim_of
        assert claim_of
        return claim_of(item)

    def sorted_out(
        self, stored: Iterable[Stored], known_as: Callable[[Stored], StoredAs]
    ) -> dict[Key | None, list[Stored]]:
        """Return things that were stored for claims, by the claim that each means now. Under None, that is gone."""
        found = [(each, *self._find(known_as(each))) for each in stored]
        in_place = {identity for _, identities, has_moved in found if not has_moved for identity in identities}
        by_claim: dict[Key | None, list[Stored]] = {}
        for each, identities, has_moved in found:
            # The id is gone from its group, and there is no namesake in another, or that has things of its own.
            if has_moved and in_place.issuperset(identities):
                by_claim.setdefault(None, []).append(each)
                continue
            for identity in identities:
                by_claim.setdefault(identity, []).append(each)
        return by_claim

    def _find(self, stored: StoredAs) -> tuple[list[Key], bool]:
        """Return the claims that something may mean, and whether that is in another group or source.

        An id that was renamed may have been given to another claim. The hash tells which is meant, or else both are.
        """
        own_source = self._moves.source(stored.key[0])
        source, group, name = own_source, self._moves.group(own_source, stored.key[1]).casefold(), stored.key[2]
        # The only source of claims may have had another name, as it has before there is a config.
        if len(self._sources) == 1:
            (source,) = self._sources
        found: list[Key] = []
        seen = set()
        while name not in seen:
            seen.add(name)
            items = self._items.get((source, name), {})
            found += [
                identity for identity in dict.fromkeys([(source, group, name), (source, "", name)]) if identity in items
            ]
            group, name = self._rename_of(source, group, name) or (group, name)
        if not found:
            return list(items) if len(items) == 1 else [], True
        if len(found) > 1:
            found = [key for key in found if self._hash_of(key) in stored.claim_hashes] or found
        return found, source != own_source

    def _hash_of(self, identity: Key) -> str:
        source, _, name = identity
        return self.claim_of(self._items[source, name][identity]).hash

    def _rename_of(self, source: str, group: str, name: str) -> tuple[str, str] | None:
        """Return the group and id that `renamed` gives an id. With no group stored, an entry for any group fits."""
        for rename in self._renames.get((source, name), ()):
            if not group or rename.group.casefold() in ("", group):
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
