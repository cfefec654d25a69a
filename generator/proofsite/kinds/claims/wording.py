"""What a claim says: for the hashes that its proof vouches for, and as text."""

from proofsite.files.tree import name_key
from proofsite.kinds.claims.gates import gate_label, named_gates
from proofsite.kinds.claims.typed_proof import evidence_of
from proofsite.kinds.claims.words import MORE_WORDS, WORDS_OF_A_CLAIM
from proofsite.model.claims import OF_PARENTS, Claim, as_read
from proofsite.model.facts import Fields, Item
from proofsite.model.wording import joined


def claim_of(item: Item, is_started: bool, is_due: bool) -> Claim:
    """Return what a proof of an item vouches for."""
    parts = words_of(item)
    globs = tuple(sorted(item.covers_above.union(own_covers(item))))
    parts["covers"] = "\n".join(own_covers(item))
    parts["test_names"] = "\n".join(sorted(gate.private_name for gate in named_gates(item)))
    parts[OF_PARENTS] = joined("\n", item.parents_hash, *sorted(item.covers_above))
    return Claim({name: as_read(text) for name, text in parts.items() if text}, globs, is_started, is_due)


def own_covers(claim: Item) -> list[str]:
    """Return the globs under a claim's `covers`, even if they are hidden."""
    return sorted(filter(None, claim.private("covers").split("\n")))


def words_of(claim: Item) -> dict[str, str]:
    """Return the title, text and other words of a claim, even if they are hidden."""
    parts = {name: claim.private(name) for name in WORDS_OF_A_CLAIM}
    parts["text"] = joined("\n", parts["text"], claim.private(MORE_WORDS))
    fields = claim.originals.fields if claim.originals else claim.fields
    # A part that the kind does not read is a field like any other, and one that is nested has become several.
    for name, value in sorted(fields.items()):
        part = name_key(name.partition(".")[0])
        if part in parts:
            parts[part] = joined("\n", parts[part], value)
    return parts


def required_environments(claim: Item) -> list[str]:
    """Return the environments in which a claim needs a pass."""
    return claim.private("environments").splitlines()


def own_values(claim: Item) -> Fields:
    """Return the fields that every kind of claim has, as text."""
    evidence = [joined(" ", entry.word, entry.shown("source")) for entry in evidence_of(claim)]
    return {
        "verification": claim.shown("verification"),
        "test_names": "\n".join(map(gate_label, named_gates(claim))),
        "covers": claim.shown("covers"),
        "evidence": "\n".join(evidence),
        "parents": joined("\n", *[link.name for link in claim.links_of("refines")]),
        "environments": claim.shown("environments"),
    }
