"""Finding the parents of claims, in any source. This comes before records, which vouch for what the parents say."""

from collections.abc import Sequence

from msgspec.structs import replace

from proofsite.kinds.claims.wording import words_of
from proofsite.model.claims import HASH_LENGTH, as_read, hash_of_pairs
from proofsite.model.digests import digest
from proofsite.model.facts import UNSURE, Item, Key, Link, SourceFacts, Targets, identity_in
from proofsite.model.names import IdIndex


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
        """Return a source whose claims have the targets of their `parents`, and a hash of what those say."""
        if not any(item.links_of("refines") for item in source.items):
            return source
        return replace(source, items=tuple(map(self._with_parents, source.items)))

    def _with_parents(self, claim: Item) -> Item:
        links = tuple(map(self._resolved, claim.links))
        parents = {key for link in links if link.relation == "refines" for key in link.targets.items}
        if not parents:
            return claim
        # Their ids are left out, so that a parent can be renamed.
        words = " ".join(sorted(map(self._hash_of, parents)))
        return replace(claim, links=links, parents_hash=digest(words, HASH_LENGTH))

    def _resolved(self, link: Link) -> Link:
        if link.relation != "refines":
            return link
        meant = self._index.find(link.private_name)
        if meant.is_sure or not meant.keys:
            return replace(link, targets=Targets(items=tuple(meant.keys)))
        hint = " or ".join(map(self._index.name_of, meant.keys[:3]))
        return replace(link, targets=Targets(items=tuple(meant.keys), hint=hint), flags=link.flags | {UNSURE})

    def _hash_of(self, parent: Key) -> str:
        if parent not in self._hashes:
            hashes = set()
            for row in self._rows[parent]:
                words = words_of(row)
                hashes.add(hash_of_pairs({part: as_read(words[part]) for part in ("title", "text")}))
            self._hashes[parent] = " ".join(sorted(hashes))
        return self._hashes[parent]
