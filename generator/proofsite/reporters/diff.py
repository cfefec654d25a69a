"""What changed between two reports, worst news first."""

from collections.abc import Iterator
from typing import NamedTuple
from urllib.parse import quote

from proofsite.history.comparison import Change, Comparison
from proofsite.kinds.catalog import rung_change
from proofsite.model.published import PublishedItem, PublishedSource
from proofsite.model.verdicts import RANK
from proofsite.model.web_addresses import has_web_scheme
from proofsite.pages.widgets import SYMBOLS
from proofsite.reporters import comments
from proofsite.reporters.json_output import json_text

_SECTIONS = {
    "failed": "Newly failed",
    "weakened": "Weakened",
    "removed": "Removed",
    "over-claim": "New over-claims",
    "improved": "Improved",
    "added": "Added",
    "changed": "Other changes",
}
_JSON_KEYS = ("group", "id", "verdict", "status", "rung", "layers", "reason")


class _Entry(NamedTuple):
    section: str
    change: Change
    # The item's page as it is published now. A new id has none yet.
    url: str | None


def as_markdown(comparison: Comparison, site_url: str) -> str:
    """Return the changes as a comment for a pull request."""
    entries = _entries(comparison, site_url)
    head = ["## Verification changes", ""]
    if not entries:
        head += ["No verdict, status or layer changed.", ""]
    elif any(entry.url for entry in entries):
        head += ["Links show the published state, from before this change.", ""]
    head += ["| Source | Verified before | Verified now | Failed now |", "|---|--:|--:|--:|", *_source_rows(comparison)]
    sections = []
    for key, title in _SECTIONS.items():
        sections.append(comments.Section(title, [_line(entry) for entry in entries if entry.section == key]))
    return comments.fitted(head, sections)


def as_json(comparison: Comparison, site_url: str) -> str:
    """Return the changes as JSON."""
    changes = []
    for section, change, url in _entries(comparison, site_url):
        changes.append(
            {
                "change": section,
                "source": change.item.source,
                "group": change.item.group,
                "id": change.item.id,
                "before": _as_object(change.old),
                "after": _as_object(change.new),
                "loss": change.loss.sentence if change.loss else "",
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
    for change in comparison.changes:
        section = _section(change, change.item.identity in over_claims)
        entries.append(_Entry(section, change, _published_url(site_url, change)))
    order = list(_SECTIONS)
    return sorted(entries, key=lambda entry: (order.index(entry.section), not entry.change.loss))


def _section(change: Change, is_new_over_claim: bool) -> str:
    old, new = change.old, change.new
    if new is None:
        return "removed"
    if new.verdict == "failed" and (old is None or old.verdict != "failed"):
        return "failed"
    if change.loss:
        return "weakened"
    if is_new_over_claim:
        return "over-claim"
    if old is None:
        return "added"
    if _is_better(old, new):
        return "improved"
    return "changed"


def _is_better(old: PublishedItem, new: PublishedItem) -> bool:
    """Compare the verdicts, or where those are the same the rungs, or else the layers."""
    if "excluded" in (old.verdict, new.verdict):
        return False
    verdict_change = RANK[new.verdict] - RANK[old.verdict]
    layer_change = _layer_ranks(new) - _layer_ranks(old)
    first_change = verdict_change or rung_change(old.rung, new.rung) or layer_change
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
    if not source.present:
        return "no results"
    return f"{source.verdicts.verified:,} of {source.verdicts.counted:,}"


def _failed(source: PublishedSource | None) -> str:
    if source is None or not source.present:
        return "–"
    return f"{source.verdicts.failed:,}"


def _line(entry: _Entry) -> str:
    old, new, loss = entry.change
    item = entry.change.item
    standings = [_standing(side) for side in (old, new) if side]
    if new is None:
        standings.append("removed")
    parts = [f"- {comments.code(item.id)} in {comments.code(f'{item.source}/{item.group}')}:"]
    parts.append(f"{' → '.join(standings)}.")
    if old and new and old.identity != new.identity:
        parts.append(f"It was {comments.code(f'{old.group}/{old.id}')}.")
    if loss and not loss.is_in_verdicts:
        parts.append(comments.text(loss.sentence))
    if new:
        parts.append(comments.text(new.reason))
    if entry.url:
        parts.append(f"([published page]({entry.url}))")
    return " ".join(parts)


def _standing(item: PublishedItem) -> str:
    mark = f"{SYMBOLS[item.verdict]} {item.verdict}"
    if item.status in ("", item.verdict):
        return mark
    return f"{mark} ({comments.text(item.status, 60)})"


def _as_object(item: PublishedItem | None) -> dict[str, object] | None:
    if item is None:
        return None
    return {key: getattr(item, key) for key in _JSON_KEYS}
