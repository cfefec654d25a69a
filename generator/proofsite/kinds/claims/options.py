"""The keys of any source of claims that are about typed evidence."""

from proofsite.config.sections import EvidenceKinds, Fault, Faults
from proofsite.config.sources import ClaimOptions
from proofsite.config.words import folded
from proofsite.kinds.claims.words import LEGEND
from proofsite.model.problems import quoted

_NEVER_PROOF = {"", *(word.word for word in LEGEND if word.verdict != "verified")}
_NEVER_A_NOTE = {"", *(word.word for word in LEGEND if word.verdict == "unverified")}


class EvidenceOptions(ClaimOptions, frozen=True, kw_only=True):
    """The keys of a kind whose claims may have typed evidence."""

    evidence_kinds: EvidenceKinds = EvidenceKinds()

    def faults(self) -> Faults:
        """Yield what is wrong with these keys."""
        yield from super().faults()
        yield from self.evidence_faults(self.evidence_kinds)

    @classmethod
    def evidence_faults(cls, evidence_kinds: EvidenceKinds) -> Faults:
        """Yield a fault for each built-in kind of evidence that a team gives more weight than it has."""
        remedy = "list only your team's own words"
        for word in evidence_kinds.proof:
            if folded(word) in _NEVER_PROOF:
                yield Fault("evidence_kinds", f"{quoted(word)} cannot count as proof", remedy)
        for word in evidence_kinds.note:
            if folded(word) in _NEVER_A_NOTE:
                yield Fault("evidence_kinds", f"{quoted(word)} cannot count as a note", remedy)
