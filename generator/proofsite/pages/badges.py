"""SVG badges, and the stamp that says which run the site is from."""

import html
from collections.abc import Iterator
from unicodedata import east_asian_width

from proofsite.kinds.view import NO_RESULTS
from proofsite.model import addresses
from proofsite.model.problems import shortened
from proofsite.model.published import History, Published, PublishedSource
from proofsite.model.verdicts import Tally
from proofsite.model.wording import visible
from proofsite.pages.data_scripts import script
from proofsite.pages.repository import Repository

STAMP_SCRIPT = f"{addresses.OWN}/stamp.js"
STAMP_IMAGE = f"{addresses.OWN}/stamp.svg"

_GREEN, _AMBER, _RED, _GREY = "#1a7f37", "#946200", "#c62828", "#5f6b76"


def status_files(published: Published, history: History, repository: Repository | None) -> Iterator[tuple[str, bytes]]:
    """Yield every file that must change when a run could not be reported, so that none goes on looking green."""
    badges = {}
    for source in published.sources:
        badges[addresses.source_page(source.name)] = _badge(
            source.label or source.name, *_standing(source, source.verdicts, history)
        )
        for group in source.groups:
            badges[group.page] = _badge(group.name, *_standing(source, group.verdicts, history))
    for lost in history.lost_groups:
        notice = _badge(lost.name or lost.source, NO_RESULTS if lost.away.removed is None else "removed", _GREY)
        # A README may still show the badge of an old name.
        badges.setdefault(lost.page, badges.get(lost.page_by_name, notice))
    for page, badge in badges.items():
        yield addresses.badge_of(page), badge
    yield STAMP_SCRIPT, _stamp_script(history, repository)
    yield STAMP_IMAGE, _stamp_image(history)


def _standing(source: PublishedSource, tally: Tally, history: History) -> tuple[str, str]:
    """Return the text and the colour of a badge."""
    if history.runs[-1].unreported:
        return "not reported", _RED
    text, colour = _figures(source, tally)
    if source.carried:
        # Nothing says that its tests would still pass, but a failure stands.
        text, colour = f"{text} in its last run", _RED if colour == _RED else _GREY
    if source.broken_run:
        return f"{text}, a run broke", _RED
    return text, colour


def _figures(source: PublishedSource, tally: Tally) -> tuple[str, str]:
    if not source.has_results:
        return NO_RESULTS, _GREY
    if not tally.counted:
        return "nothing counted", _GREY
    text = f"{tally.verified:,} of {tally.counted:,} verified"
    if tally.failed:
        return f"{text}, {tally.failed:,} failed", _RED
    if tally.verified < tally.counted:
        return text, _AMBER
    return text, _GREEN


def _stamp_script(history: History, repository: Repository | None) -> bytes:
    shown, latest = history.last_reported, history.runs[-1]
    stamp: dict[str, object] = {
        "commit": shown.commit,
        "link": "",
        "modified": shown.modified,
        "time": shown.time,
        "first": history.runs[0].time,
        "unreported": None,
    }
    if repository and shown.commit:
        stamp["link"] = repository.commit(shown.commit)
    if latest.unreported:
        stamp["unreported"] = {"commit": latest.commit, "time": latest.time}
    return script("stamp", stamp)


def _stamp_image(history: History) -> bytes:
    """Return the stamp for a page on which no script runs."""
    shown, latest = history.last_reported, history.runs[-1]
    origin = f"{shown.commit[:7]} {shown.time:%Y-%m-%d %H:%M} UTC".strip()
    if latest.unreported:
        what = f"Commit {latest.commit[:7]}" if latest.commit else "The latest run"
        return _warning(f"{what} could not be reported,", "so these verdicts may be out of date.", f"From {origin}")
    # Without a script, nothing can tell whether the page around it is of that run.
    return _badge("the site's latest run", origin, _GREY)


def _warning(*lines: str) -> bytes:
    """Return a red box with some lines of text, the first in bold. It is narrow enough to fit a phone unscaled."""
    width, line_height = 300, 20
    height = line_height * len(lines) + 16
    texts = []
    for number, line in enumerate(lines, start=1):
        weight = "bold" if number == 1 else "normal"
        texts.append(f'<text x="10" y="{number * line_height + 3}" font-weight="{weight}">{html.escape(line)}</text>')
    label = html.escape(" ".join(lines))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" role="img" aria-label="{label}">'
        f'<title>{label}</title><rect width="{width}" height="{height}" rx="4" fill="{_RED}"/>'
        '<g fill="#fff" font-family="Arial,Helvetica,Liberation Sans,Roboto,sans-serif" font-size="14">'
        f"{''.join(texts)}</g></svg>\n"
    ).encode()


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
    """Return the pixels that a text needs, with its padding."""
    width: float = 12
    for character in text:
        is_wide = east_asian_width(character) in "WF"
        width += 11 if is_wide else 6.5
    return width
