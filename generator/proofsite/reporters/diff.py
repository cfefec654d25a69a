"""What changed between two reports, worst news first."""

from collections.abc import Iterator
from typing import NamedTuple
from urllib.parse import quote

from proofsite.history.comparison import Change, Comparison
from proofsite.model.published import PublishedItem
from proofsite.model.verdicts import RANK
from proofsite.pages.widgets import SYMBOLS
from proofsite.reporters import comments
from proofsite.reporters.check_formats import json_text

SECTIONS = {
    "failed": "Newly failed",
    "weakened": "Weakened",
    "removed": "Removed",
    "over-claim": "New over-claims",
    "improved": "Improved",
    "added": "Added",
    "changed": "Other changes",
}


class _Entry(NamedTuple):
    section: str
    change: Change


def _entries(comparison: Comparison) -> list[_Entry]:
    findings = (each for each in comparison.new.findings if each.rule == "over-claim" and comparison.is_new(each))
    over_claims = {(each.source, each.group.casefold(), each.id) for each in findings}
    entries = [_Entry(_section(change, change.item.identity in over_claims), change) for change in comparison.changes]
    order = list(SECTIONS)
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
    return "improved" if "excluded" not in (old.verdict, new.verdict) and _height(new) > _height(old) else "changed"


def _height(item: PublishedItem) -> tuple[int, bool, int]:
    return RANK[item.verdict], item.rung in ("pipeline", "runtime"), sum(RANK[layer.verdict] for layer in item.layers)


def _link(site_url: str, change: Change) -> str | None:
    """The page as it is published now. A new id has none yet."""
    if not (change.old and site_url.startswith(("https://", "http://"))):
        return None
    return f"{quote(site_url.rstrip('/'), safe=':/%')}/{quote(change.old.url)}"


def as_markdown(comparison: Comparison, site_url: str) -> str:
    entries = _entries(comparison)
    head = ["## Verification changes", ""]
    if not entries:
        head += ["No verdict, status or layer changed.", ""]
    elif any(_link(site_url, change) for _, change in entries):
        head += ["Links show the published state, from before this change.", ""]
    head += ["| Source | Verified before | Verified now | Failed now |", "|---|--:|--:|--:|", *_source_rows(comparison)]
    sections = [
        (title, [_line(change, _link(site_url, change)) for section, change in entries if section == key])
        for key, title in SECTIONS.items()
    ]
    return comments.fitted(head, sections)


def _source_rows(comparison: Comparison) -> Iterator[str]:
    before, now = ({source.name: source for source in report.sources} for report in (comparison.old, comparison.new))
    for name in now | before:
        cells = [
            "–"
            if source is None
            else f"{source.verdicts.verified:,} of {source.verdicts.counted:,}"
            if source.present
            else "no results"
            for source in (before.get(name), now.get(name))
        ]
        failed = f"{now[name].verdicts.failed:,}" if name in now and now[name].present else "–"
        yield f"| {comments.code(name)} | {' | '.join(cells)} | {failed} |"


def _line(change: Change, link: str | None) -> str:
    old, new, item = change.old, change.new, change.item
    parts = [f"- {comments.code(item.id)} in {comments.code(f'{item.source}/{item.group}')}:"]
    parts.append(" → ".join(_standing(each) for each in (old, new) if each) + ("." if new else " → removed."))
    if old and new and old.identity != new.identity:
        parts.append(f"It was {comments.code(f'{old.group}/{old.id}')}.")
    if old and new and change.loss and not change.loss.startswith(("It went from", "It was")):
        parts.append(comments.text(change.loss))
    if new:
        parts.append(comments.text(new.reason))
    return " ".join([*parts, *[f"([published page]({link}))"] * bool(link)])


def _standing(item: PublishedItem) -> str:
    status = f" ({comments.text(item.status, 60)})" if item.status not in ("", item.verdict) else ""
    return f"{SYMBOLS[item.verdict]} {item.verdict}{status}"


def as_json(comparison: Comparison, site_url: str) -> str:
    def side(item: PublishedItem | None) -> dict[str, object] | None:
        keys = ("group", "id", "verdict", "status", "rung", "layers", "reason")
        return {key: getattr(item, key) for key in keys} if item else None

    changes = [
        {
            "change": section,
            "source": change.item.source,
            "group": change.item.group,
            "id": change.item.id,
            "before": side(change.old),
            "after": side(change.new),
            "loss": change.loss,
            "published_url": _link(site_url, change),
        }
        for section, change in _entries(comparison)
    ]
    return json_text({"format": 1, "changes": changes})
