"""What each entry of typed evidence comes to for its claim. Only one that verifies the claim reads as proof."""

from proofsite.kinds.claims.typed_proof import typed_failures
from proofsite.model.facts import Result
from proofsite.model.report import JudgedItem
from proofsite.model.verdicts import Verdict

_FACE_VALUES: dict[Verdict, str] = {"verified": "offered as proof", "partial": "a note", "failed": "a failure"}
# By the verdict of the claim: what proof comes to that does not verify it.
_UNUSED_PROOF: dict[Verdict, str] = {
    "verified": "not needed",
    "failed": "outweighed by the failure",
    "excluded": "not counted",
}


def face_value(entry: Result) -> str:
    """Return what an entry is by itself, for a page that states no verdict to weigh it against."""
    if entry.lapse:
        return "lapsed"
    return _FACE_VALUES.get(entry.outcome, "no weight")


def weight_of(claim: JudgedItem, entry: Result) -> str:
    """Return what an entry comes to beside its claim's verdict."""
    if entry.outcome == "failed" and is_mended(claim, entry):
        return "a mended failure"
    if entry.lapse or entry.outcome != "verified":
        return face_value(entry)
    if claim.ruling.basis == "word" and entry in claim.ruling.results:
        return "proof"
    return _UNUSED_PROOF.get(claim.verdict, "not enough")


def is_mended(claim: JudgedItem, failure: Result) -> bool:
    """Tell whether later proof has taken the place of a typed failure."""
    return failure not in typed_failures(claim)
