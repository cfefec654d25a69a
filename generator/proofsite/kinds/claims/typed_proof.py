"""What the evidence that is typed into a claim comes to."""

from datetime import date

from proofsite.kinds.claims.evidence import cited_file, date_of
from proofsite.kinds.kind import Memory
from proofsite.model.facts import Item, Result


def evidence_of(claim: Item) -> list[Result]:
    """Return the evidence that is typed into a claim."""
    return claim.results_of("evidence")


def proofs_of(claim: Item) -> list[Result]:
    """Return the evidence that counts as proof."""
    return [entry for entry in evidence_of(claim) if entry.outcome == "verified"]


def current_proofs(claim: Item) -> list[Result]:
    """Return the typed proofs that have not lapsed."""
    return [proof for proof in proofs_of(claim) if not proof.lapse]


def lapsed_proofs(claim: Item) -> list[Result]:
    """Return the typed proofs that have lapsed, and whose place no later one has taken."""
    current = current_proofs(claim)
    lapsed = [proof for proof in proofs_of(claim) if proof.lapse]
    return [old for old in lapsed if not any(_renews(proof, old) for proof in current)]


def typed_failures(claim: Item) -> list[Result]:
    """Return the evidence of failures, without those whose place a later proof has taken."""
    failures = [entry for entry in evidence_of(claim) if entry.outcome == "failed"]
    return [old for old in failures if not any(_mends(proof, old) for proof in proofs_of(claim))]


def remember(claim: Item) -> Memory:
    """Return whether a claim's typed failures stand or are mended, so that they cannot vanish unseen."""
    if not any(entry.outcome == "failed" for entry in evidence_of(claim)):
        return Memory()
    if typed_failures(claim):
        return Memory(broken=("evidence",))
    return Memory(passed=("evidence",))


def _renews(proof: Result, old: Result) -> bool:
    """Tell whether a proof is later than an old one, and cites the same file or, if that is gone, any other."""
    is_gone = old.lapse is not None and old.lapse.changes[0].how == "was deleted"
    is_of_that_file = cited_file(proof) == cited_file(old) or (is_gone and bool(cited_file(proof)))
    return is_of_that_file and (date_of(proof) or date.min) > (date_of(old) or date.min)


def _mends(proof: Result, failure: Result) -> bool:
    """Tell whether a proof is of the kind that failed, is dated later, and is not about another file."""
    day, failed_on = date_of(proof), date_of(failure)
    files = {cited_file(proof), cited_file(failure)} - {""}
    return proof.word == failure.word and len(files) < 2 and bool(day and failed_on and day > failed_on)
