"""What changed between two reports, worst news first."""

from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple
from urllib.parse import quote

from proofsite.history.claims import HIDDEN_PART, value_of
from proofsite.history.comparison import Change, Comparison, changed_environments
from proofsite.history.losses import has_lapsed
from proofsite.history.records import added_records
from proofsite.kinds.catalog import rung_change
from proofsite.model.claims import BASES
from proofsite.model.environments import outcome_word
from proofsite.model.published import PublishedItem, PublishedRecord, PublishedSource
from proofsite.model.verdicts import RANK
from proofsite.model.web_addresses import has_web_scheme
from proofsite.model.wording import listed
from proofsite.pages.widgets import SYMBOLS
from proofsite.reporters import comments
from proofsite.reporters.json_output import json_text

_SECTIONS = {
    "failed": "Newly failed",
    "weakened": "Weakened",
    "removed": "Removed",
    "lapsed": "Proof that lapses",
    "edited": "Reworded or rewired",
    "over-claim": "New over-claims",
    "improved": "Improved",
    "added": "Added",
    "changed": "Other changes",
}
_JSON_KEYS = ("group", "id", "verdict", "status", "rung", "basis", "lapse", "layers", "environments", "reason")
_LONGEST_PART = 200


class _Entry(NamedTuple):
    section: str
    change: Change
    # The item's page as it is published now. A new id has none yet.
    url: str | None
    # The parts of its claim that changed.
    edits: list[str]


def as_markdown(comparison: Comparison, site_url: str) -> str:
    """Return the changes as a comment for a pull request."""
    entries = _entries(comparison, site_url)
    head = ["## Verification changes", ""]
    if not entries:
        head += ["No verdict, status, layer or claim changed.", ""]
    elif any(entry.url for entry in entries):
        head += ["Links show the published state, from before this change.", ""]
    known_moves = set(comparison.old.moves)
    if moves := [move for move in comparison.new.moves if move not in known_moves]:
        renames = [f"{comments.code(move.group or move.source)} is now {comments.code(move.to)}" for move in moves]
        head += [f"Renamed, with redirects: {listed(renames)}.", ""]
    head += ["| Source | Verified before | Verified now | Failed now |", "|---|--:|--:|--:|", *_source_rows(comparison)]
    sections = []
    for key, title in _SECTIONS.items():
        sections.append(comments.Section(title, [_line(entry) for entry in entries if entry.section == key]))
    return comments.fitted(head, sections)


def as_json(comparison: Comparison, site_url: str) -> str:
    """Return the changes as JSON."""
    changes = []
    for section, change, url, edits in _entries(comparison, site_url):
        changes.append(
            {
                "change": section,
                "source": change.item.source,
                "group": change.item.group,
                "id": change.item.id,
                "before": _as_object(change.old),
                "after": _as_object(change.new),
                "loss": change.loss.sentence if change.loss else "",
                "edited": edits,
                "published_url": url,
            }
        )
    return json_text({"format": 1, "changes": changes})


def _entries(comparison: Comparison, site_url: str) -> list[_Entry]:
    over_claims = set()
    for finding in comparison.new.findings:
        if finding.rule == "over-claim" and comparison.is_new(finding):
            over_claims.add(finding.identity)
    entries = []
    for change in (*comparison.changes, *comparison.changed_claims):
        edits = comparison.edits(change)
        section = _bad_news(change) or _section(change, bool(edits), change.item.identity in over_claims)
        entries.append(_Entry(section, change, _published_url(site_url, change), edits))
    order = list(_SECTIONS)
    return sorted(entries, key=lambda entry: (order.index(entry.section), not entry.change.loss))


def _bad_news(change: Change) -> str:
    old, new = change.old, change.new
    if new is None:
        return "removed"
    if new.verdict == "failed" and (old is None or old.verdict != "failed"):
        return "failed"
    if change.loss:
        return "weakened"
    if old and has_lapsed(old, new):
        return "lapsed"
    return ""


def _section(change: Change, is_edited: bool, is_new_over_claim: bool) -> str:
    old, new = change.old, change.item
    if is_edited:
        return "edited"
    if is_new_over_claim:
        return "over-claim"
    if old is None:
        return "added"
    if _is_better(old, new):
        return "improved"
    return "changed"


def _is_better(old: PublishedItem, new: PublishedItem) -> bool:
    """Compare the verdicts, or where those are the same the rungs, or else the layers or the basis."""
    if "excluded" in (old.verdict, new.verdict):
        return False
    verdict_change = RANK[new.verdict] - RANK[old.verdict]
    layer_change = _layer_ranks(new) - _layer_ranks(old)
    basis_change = BASES.index(old.basis) - BASES.index(new.basis) if old.basis and new.basis else 0
    first_change = verdict_change or rung_change(old.rung, new.rung) or layer_change or basis_change
    return first_change > 0


def _layer_ranks(item: PublishedItem) -> int:
    return sum(RANK[layer.verdict] for layer in item.layers)


def _published_url(site_url: str, change: Change) -> str | None:
    if change.old is None or not has_web_scheme(site_url):
        return None
    return f"{quote(site_url.rstrip('/'), safe=':/%')}/{quote(change.old.url)}"


def _source_rows(comparison: Comparison) -> Iterator[str]:
    before = {source.name: source for source in comparison.old.sources}
    now = {source.name: source for source in comparison.new.sources}
    for name in now | before:
        cells = [comments.code(name), _verified(before.get(name)), _verified(now.get(name)), _failed(now.get(name))]
        yield f"| {' | '.join(cells)} |"


def _verified(source: PublishedSource | None) -> str:
    if source is None:
        return "–"
    if not source.has_results:
        return "no results"
    figures = f"{source.verdicts.verified:,} of {source.verdicts.counted:,}"
    return f"{figures}, carried" if source.carried else figures


def _failed(source: PublishedSource | None) -> str:
    if source is None or not source.has_results:
        return "–"
    return f"{source.verdicts.failed:,}"


def _line(entry: _Entry) -> str:
    old, new, loss = entry.change
    item = entry.change.item
    standings = [_standing(side) for side in (old, new) if side]
    if len(standings) == 2 and len(set(standings)) == 1 and item.claim:
        standings = [f"still {standings[0]}"]
    if new is None:
        standings.append("removed")
    parts = [f"- {comments.code(item.id)} in {comments.code(f'{item.source}/{item.group}')}:"]
    parts.append(f"{' → '.join(standings)}.")
    if old and new and old.identity != new.identity:
        parts.append(f"It was {comments.code(f'{old.group}/{old.id}')}.")
    if old and new:
        parts += [_edit(old, new, name) for name in entry.edits]
        parts += [_in_environment(old, new, name) for name in changed_environments(old, new)]
        parts += dict.fromkeys(map(_recorded, added_records(old, new)))
    if loss and not loss.is_in_verdicts:
        parts.append(comments.text(loss.sentence))
    if new:
        parts.append(comments.text(new.reason))
    if entry.url:
        parts.append(f"([published page]({entry.url}))")
    return " ".join(parts)


def _edit(old: PublishedItem, new: PublishedItem, part: str) -> str:
    """Return how a part of a claim reads now, beside how it did."""
    if part == HIDDEN_PART:
        return "A hidden field of its claim changed."
    separator = " " if part in ("title", "text", "gate") else ", "
    before, after = (value_of(side, part).replace("\n", separator) for side in (old, new))
    # A long text is cut at its end, so it starts shortly before the first difference.
    alike = takewhile(lambda pair: pair[0] == pair[1], zip(before, after, strict=False))
    start = max(len(list(alike)) - _LONGEST_PART // 4, 0)
    if max(len(before), len(after)) > _LONGEST_PART and start:
        before, after = f"…{before[start:]}", f"…{after[start:]}"
    sides = [comments.code(text) if text else "nothing" for text in (before, after)]
    return f"Its {comments.text(part)}: {' → '.join(sides)}."


def _in_environment(old: PublishedItem, new: PublishedItem, name: str) -> str:
    before, after = outcome_word(old.environments.get(name)), outcome_word(new.environments.get(name))
    return f"On {comments.code(name)}: {before} → {after}."


def _recorded(record: PublishedRecord) -> str:
    if not record.check:
        return f"It has a new sign-off by {comments.code(record.by)}." if record.by else "It has a new sign-off."
    return (
        f"It has a new record from {comments.code(record.environment)}."
        if record.environment
        else "It has a new record."
    )


def _standing(item: PublishedItem) -> str:
    mark = f"{SYMBOLS[item.verdict]} {item.verdict}"
    if item.status in ("", item.verdict):
        return mark
    return f"{mark} ({comments.text(item.status, 60)})"


def _as_object(item: PublishedItem | None) -> dict[str, object] | None:
    if item is None:
        return None
    return {key: getattr(item, key) for key in _JSON_KEYS}
