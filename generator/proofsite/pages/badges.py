"""SVG badges, and the stamp that says which run the site is from."""

import html
from collections.abc import Iterator
from unicodedata import east_asian_width

from proofsite.history.recording import last_reported
from proofsite.model import addresses
from proofsite.model.problems import shortened
from proofsite.model.published import History, Published
from proofsite.model.verdicts import Tally
from proofsite.model.wording import visible
from proofsite.pages.repository import Repository
from proofsite.pages.search_index import script

STAMP_SCRIPT = f"{addresses.OWN}/stamp.js"
STAMP_IMAGE = f"{addresses.OWN}/stamp.svg"

_GREEN, _AMBER, _RED, _GREY = "#1a7f37", "#946200", "#c62828", "#5f6b76"


def status_files(published: Published, history: History, repository: Repository | None) -> Iterator[tuple[str, bytes]]:
    """Every file that must change when a run could not be reported, so that none goes on looking green."""
    latest = history.runs[-1]
    for source in published.sources:
        tallies = [(addresses.source_page(source.name), source.name, source.verdicts)]
        tallies += [(group.page, group.name, group.verdicts) for group in source.groups]
        for page, name, tally in tallies:
            text, colour = _standing(tally) if source.present else ("no results in this run", _GREY)
            yield (
                addresses.badge_of(page),
                _badge(name, *(("not reported", _RED) if latest.unreported else (text, colour))),
            )
    sources = {addresses.source_page(source.name) for source in published.sources}
    for lost in (lost for lost in history.lost_groups if lost.page not in sources):
        text = "no results in this run" if lost.away.removed is None else "removed"
        yield addresses.badge_of(lost.page), _badge(lost.name or lost.source, text, _GREY)
    yield from _stamp(history, repository)


def _standing(tally: Tally) -> tuple[str, str]:
    if not tally.counted:
        return "nothing counted", _GREY
    text = f"{tally.verified:,} of {tally.counted:,} verified"
    if tally.failed:
        return f"{text}, {tally.failed:,} failed", _RED
    return text, _GREEN if tally.verified == tally.counted else _AMBER


def _stamp(history: History, repository: Repository | None) -> Iterator[tuple[str, bytes]]:
    latest = history.runs[-1]
    shown = last_reported(history)
    stamp = {
        "commit": shown.commit,
        "link": repository.commit(shown.commit) if repository and shown.commit else "",
        "modified": shown.modified,
        "time": shown.time,
        "first": history.runs[0].time,
        "unreported": {"commit": latest.commit, "time": latest.time} if latest.unreported else None,
    }
    yield STAMP_SCRIPT, script("stamp", stamp)
    origin = f"{shown.commit[:7]} {shown.time:%Y-%m-%d %H:%M} UTC".strip()
    if latest.unreported:
        yield STAMP_IMAGE, _badge(f"{latest.commit[:7]} could not be reported".strip(), f"showing {origin}", _RED)
    else:
        yield STAMP_IMAGE, _badge("from", origin, _GREY)


def _badge(label: str, text: str, colour: str) -> bytes:
    label = shortened(visible(label), 40)
    left, right = _width(label), _width(text)
    label, text = html.escape(label), html.escape(text)
    # `textLength` fits the text to its box in whatever font the viewer has.
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{left + right}" height="20" role="img" '
        f'aria-label="{label}: {text}"><title>{label}: {text}</title>'
        f'<rect width="{left + right}" height="20" rx="3" fill="{colour}"/>'
        f'<path d="M3 0H{left}V20H3A3 3 0 0 1 0 17V3A3 3 0 0 1 3 0" fill="#3d444d"/>'
        '<g fill="#fff" font-family="Verdana,DejaVu Sans,sans-serif" font-size="11">'
        f'<text x="6" y="14" textLength="{left - 12}" lengthAdjust="spacingAndGlyphs">{label}</text>'
        f'<text x="{left + 6}" y="14" textLength="{right - 12}" lengthAdjust="spacingAndGlyphs">{text}</text>'
        "</g></svg>\n"
    ).encode()


def _width(text: str) -> float:
    return 12 + sum(11 if east_asian_width(char) in "WF" else 6.5 for char in text)
