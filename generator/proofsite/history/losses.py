"""Whether an item's proof got weaker between two reports."""

from proofsite.model.details import LEDGER_LADDER, PLAN_LADDER, Layer
from proofsite.model.problems import quoted
from proofsite.model.published import PublishedItem
from proofsite.model.verdicts import RANK, Verdict


def loss(old: PublishedItem, new: PublishedItem | None) -> str:
    """What was lost, in a sentence, or nothing."""
    if new is None or new.verdict == "excluded":
        how = "removed" if new is None else "excluded"
        return f"It was {old.verdict}, and has been {how}." if old.verdict in ("failed", "verified") else ""
    if old.verdict == "excluded":
        return "It was excluded, and is now failed." if new.verdict == "failed" else ""
    if RANK[new.verdict] < RANK[old.verdict]:
        return f"It went from {_standing(old)} to {_standing(new)}."
    return _lost_layer(old, new) or _vanished_failure(old, new) or _lost_rung(old, new)


def _standing(item: PublishedItem) -> str:
    return f"{item.verdict} ({item.status})" if item.status else item.verdict


def _lost_layer(old: PublishedItem, new: PublishedItem) -> str:
    now = {layer.name: layer for layer in new.layers}
    for before in old.layers:
        after = now.get(before.name, Layer(before.name, "", "unverified"))
        change = (
            f"Its layer {quoted(before.label)} went from {before.word or 'no result'} to {after.word or 'no result'}"
        )
        if before.verdict == "failed" and after.verdict != "failed" and not _is_pass(after.verdict):
            return f"{change}: the failure vanished without a pass."
        if after.verdict == "excluded":
            dropped = before.verdict == "verified"
        else:
            dropped = RANK[after.verdict] < RANK["unverified" if before.verdict == "excluded" else before.verdict]
        if dropped:
            return f"{change}."
    return ""


def _vanished_failure(old: PublishedItem, new: PublishedItem) -> str:
    if old.verdict != "failed" or new.verdict == "failed" or old.layers:
        return ""
    fixed = set(old.broken) <= set(new.passed) if old.broken else _is_pass(new.verdict)
    return "" if fixed else f"Its failure vanished without a pass: it is now {_standing(new)}."


def _lost_rung(old: PublishedItem, new: PublishedItem) -> str:
    for ladder in (LEDGER_LADDER, PLAN_LADDER):
        rungs = list(ladder)
        if old.rung in rungs and new.rung in rungs and rungs.index(new.rung) < rungs.index(old.rung):
            return f"Its proof dropped from {quoted(old.rung)} to {quoted(new.rung)}."
    return ""


def _is_pass(verdict: Verdict) -> bool:
    return verdict in ("verified", "partial")
