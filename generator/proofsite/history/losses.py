"""Whether an item's proof got weaker between two reports."""

from typing import NamedTuple

from proofsite.history.records import added_records, lost_a_failure, shared_failure
from proofsite.kinds.catalog import layer_label, rung_change
from proofsite.model.digests import digest
from proofsite.model.problems import quoted
from proofsite.model.published import PublishedItem
from proofsite.model.verdicts import RANK, Layer
from proofsite.model.wording import listed

_PASSES = ("verified", "partial")


class Loss(NamedTuple):
    """What an item lost."""

    sentence: str
    # The two verdicts alone show it, so whatever shows those need not add the sentence.
    is_in_verdicts: bool = False


def loss(old: PublishedItem, new: PublishedItem | None) -> Loss | None:
    """Return what an item lost on the way from one report to the next, in which it may be gone."""
    if not has_lapsed(old, new) and (sentence := _lost_verdict(old, new)):
        return Loss(sentence, is_in_verdicts=True)
    if new is None or "excluded" in (old.verdict, new.verdict):
        return None
    for lost in (_lost_layer, _lost_environment, _vanished_failure, _lost_file, _lost_rung, _lost_record):
        if sentence := lost(old, new):
            return Loss(sentence)
    return None


def has_lapsed(old: PublishedItem, new: PublishedItem | None) -> bool:
    """Tell whether an item's proof applied, and no longer does. That is no loss: a rig may only run after a merge."""
    return new is not None and bool(new.lapse) and not old.lapse


def shortcut(old: PublishedItem, new: PublishedItem | None, is_merged: bool) -> str:
    """Return what was taken away from an item with no proof, where that makes the figures better."""
    if old.verdict in ("verified", "failed", "excluded") or old.stands_for:
        return ""
    if new is None or new.verdict == "excluded":
        return f"It was {old.verdict}, and has been {'excluded' if new else 'removed'}"
    if is_merged and old.identity != new.identity:
        return f"{quoted(old.id)} was {old.verdict}, and has been merged into this id"
    if RANK[new.verdict] > RANK[old.verdict] and (lack := _what_is_gone(old, new)):
        return f"It rose from {old.verdict} with {lack}"
    return ""


def _what_is_gone(old: PublishedItem, new: PublishedItem) -> str:
    if len(new.files) < len(old.files):
        return "results in fewer files than before"
    if {layer.name for layer in old.layers} - {layer.name for layer in new.layers}:
        return "a layer gone"
    # A child that has not failed is under `passed`, by its former ids too.
    if not set(new.passed).issuperset(map(digest, old.children)):
        return "a child gone"
    if old.environments.keys() - new.environments.keys() or _needed_environments(old) - _needed_environments(new):
        return "an environment gone"
    return ""


def _needed_environments(item: PublishedItem) -> set[str]:
    return set(item.fields.get("environments", "").splitlines()) if item.claim else set()


def _lost_verdict(old: PublishedItem, new: PublishedItem | None) -> str:
    if new is None or new.verdict == "excluded":
        if old.verdict not in ("failed", "verified"):
            return ""
        fate = "excluded" if new else "removed"
        return f"It was {old.verdict}, and has been {fate}."
    if old.verdict == "excluded":
        return "It was excluded, and is now failed." if new.verdict == "failed" else ""
    if RANK[new.verdict] < RANK[old.verdict]:
        return f"It went from {_standing(old)} to {_standing(new)}."
    return ""


def _standing(item: PublishedItem) -> str:
    if item.status:
        return f"{item.verdict} ({item.status})"
    return item.verdict


def _lost_layer(old: PublishedItem, new: PublishedItem) -> str:
    now = {layer.name: layer for layer in new.layers}
    for before in old.layers:
        after = now.get(before.name, Layer(before.name, "", "unverified"))
        words = f"from {before.word or 'no result'} to {after.word or 'no result'}"
        change = f"Its layer {quoted(layer_label(before.name))} went {words}"
        if before.verdict == "failed" and after.verdict not in ("failed", *_PASSES):
            return f"{change}: the failure vanished without a pass."
        if _has_dropped(before, after):
            return f"{change}."
    return ""


def _has_dropped(before: Layer, after: Layer) -> bool:
    if after.verdict == "excluded":
        return before.verdict == "verified"
    if before.verdict == "excluded":
        return after.verdict == "failed"
    return RANK[after.verdict] < RANK[before.verdict]


def _lost_environment(old: PublishedItem, new: PublishedItem) -> str:
    """Tell of a failure in one environment that no result there has answered. An environment may get another name."""
    now = new.environments
    failed = [name for name, verdict in old.environments.items() if verdict == "failed"]
    # A claim's own links and children tell whether a failure that is now a mere gap was fixed.
    gone = [name for name in failed if name not in now or (now[name] not in ("failed", *_PASSES) and not new.claim)]
    arrived = [name for name, verdict in now.items() if verdict == "failed" and name not in old.environments]
    if len(gone) <= len(arrived) or (new.verdict == "failed" and not now):
        return ""
    return f"Its failure on {listed(gone)} vanished without a pass there."


def _vanished_failure(old: PublishedItem, new: PublishedItem) -> str:
    if old.verdict != "failed" or new.verdict == "failed" or old.layers or _is_fixed(old, new):
        return ""
    return f"Its failure vanished without a pass: it is now {_standing(new)}."


def _is_fixed(old: PublishedItem, new: PublishedItem) -> bool:
    if old.broken:
        recorded = {record.check for record in added_records(old, new) if record.passed and not record.failed}
        # While the link is there, the claim whose record had the failure answers for it.
        return set(old.broken) <= {*new.passed, *recorded, *map(shared_failure, new.gate)}
    if any(record.failed or record.failed_to_run for record in old.records):
        return not lost_a_failure(old, new)
    # The same word with a better verdict was only given another meaning.
    return new.verdict in _PASSES and new.status.casefold() != old.status.casefold()


def _lost_file(old: PublishedItem, new: PublishedItem) -> str:
    """Tell of a failure in one of several files, if no result has taken its place. A test may move to another shard."""
    gone = [file for file in old.failed_in if file not in new.files]
    arrived = set(new.files) - set(old.files)
    was_replaced = len(arrived) >= len(gone) and len(new.files) >= len(old.files)
    if not gone or was_replaced or new.verdict == "failed" or not new.files:
        return ""
    return f"Its failure in {listed(gone)} vanished without a pass: only other files have a result for it now."


def _lost_rung(old: PublishedItem, new: PublishedItem) -> str:
    # With the same evidence and a passing gate, only a lapse of that evidence can have lowered it.
    has_only_lapsed = new.basis in ("run", "record") and old.fields.get("evidence") == new.fields.get("evidence")
    if rung_change(old.rung, new.rung) < 0 and not has_only_lapsed:
        return f"Its proof dropped from {quoted(old.rung)} to {quoted(new.rung)}."
    return ""


def _lost_record(old: PublishedItem, new: PublishedItem) -> str:
    if lost_a_failure(old, new):
        return "A failure has left its records, and no pass has taken its place."
    if old.records and not new.records and new.basis == "word":
        return "Its record is gone, and it is verified on its word alone."
    return ""
