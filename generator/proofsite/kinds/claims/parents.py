"""Finding the parents of claims, in any source. This comes before records, which vouch for what the parents say."""

from collections.abc import Sequence
from functools import cached_property

from msgspec.structs import replace

from proofsite.kinds.claims.wording import own_covers, words_of
from proofsite.model.claims import HASH_LENGTH, as_read, hash_of_pairs
from proofsite.model.digests import digest
from proofsite.model.facts import UNSURE, Item, Key, Link, SourceFacts, Targets, identity_in
from proofsite.model.names import IdIndex
from proofsite.model.wording import first_choices

# Shared, since even an empty set is large.
_NO_GLOBS: frozenset[str] = frozenset()


class Parents:
    """The claims of some sources, as parents of one another."""

    def __init__(self, sources: Sequence[SourceFacts]) -> None:
        self._rows: dict[Key, list[Item]] = {}
        for source in sources:
            for item in source.items:
                self._rows.setdefault(identity_in(item, source.ids_span_groups), []).append(item)
        self._index = IdIndex(self._rows)
        self._hashes: dict[Key, str] = {}

    def found_for(self, source: SourceFacts) -> SourceFacts:
        """Return a source whose claims have the targets of their `parents`, and what those say and cover."""
        if not any(item.links_of("refines") or item.links_of("may-refine") for item in source.items):
            return source
        claims = [self._with_parents(item, identity_in(item, source.ids_span_groups)) for item in source.items]
        return replace(source, items=tuple(claims))

    def _with_parents(self, claim: Item, identity: Key) -> Item:
        links = tuple(map(self._resolved, claim.links))
        parents = {key for link in links if link.relation == "refines" for key in link.targets.items}
        if not parents:
            return replace(claim, links=links)
        # Their ids are left out, so that a parent can be renamed.
        words = " ".join(sorted(map(self._hash_of, parents)))
        covers = frozenset(self._covers.get(identity) or _NO_GLOBS)
        return replace(claim, links=links, parents_hash=digest(words, HASH_LENGTH), covers_above=covers)

    @cached_property
    def _covers(self) -> dict[Key, set[str]]:
        """The globs of each claim and of all above it. Each goes down each link once."""
        covers = {key: {glob for row in rows for glob in own_covers(row)} for key, rows in self._rows.items()}
        waiting = [(key, set(globs)) for key, globs in covers.items() if globs]
        if not waiting:
            return {}
        children = self._children()
        while waiting:
            parent, globs = waiting.pop()
            for child in children.get(parent, ()):
                if new := globs - covers[child]:
                    covers[child] |= new
                    waiting.append((child, new))
        return covers

    def _children(self) -> dict[Key, list[Key]]:
        children: dict[Key, list[Key]] = {}
        for child, rows in self._rows.items():
            for name in {link.private_name for row in rows for link in row.links_of("refines")}:
                for parent in self._index.find(name).keys:
                    children.setdefault(parent, []).append(child)
        return children

    def _resolved(self, link: Link) -> Link:
        if link.relation not in ("refines", "may-refine"):
            return link
        meant = self._index.find(link.private_name)
        if meant.is_sure or not meant.keys:
            return replace(link, targets=Targets(items=tuple(meant.keys)))
        hint = " or ".join(first_choices([self._index.name_of(key) for key in meant.keys], 3))
        return replace(link, targets=Targets(items=tuple(meant.keys), hint=hint), flags=link.flags | {UNSURE})

    def _hash_of(self, parent: Key) -> str:
        if parent not in self._hashes:
            hashes = set()
            for row in self._rows[parent]:
                words = words_of(row)
                hashes.add(hash_of_pairs({part: as_read(words[part]) for part in ("title", "text")}))
            self._hashes[parent] = " ".join(sorted(hashes))
        return self._hashes[parent]
