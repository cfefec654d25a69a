"""Verdicts on a page that is itself a source: each id there links to its own page, and shows how it stands."""

import html
import re
from collections.abc import Sequence

from proofsite.model.documents import IdSpot
from proofsite.model.facts import DEFAULT_GROUP
from proofsite.model.report import JudgedItem, Report
from proofsite.pages.widgets import Widgets

_MARKER = '<span class="ps-spot-{}"></span>'
_SPOT = re.compile(r'<span class="ps-spot-(\d+)"></span>')
# What may stand between a spot and its id: tags that open, brackets, emoji, and a section's number.
_BEFORE_ID = r"(?:<(?:strong|em|code|b|i|del|span)\b[^>]*>|</span>|<a\b[^>]*></a>|[\d.]+ |&\w+;|[^\w<&])*?"
_CLOSING = r"(?:</(?:strong|em|code|b|i|del)>)*"
# Whatever is in a block of code, a link or a tag is matched whole, and so left alone. The last group is a word.
_WORD = re.compile(
    r"<(pre|a|script|style|textarea)\b.*?</\1>|<!--.*?-->|<code>([^<]*)</code>|<[^>]*>|&#?\w+;|(\w+(?:[-.]\w+)*)",
    re.DOTALL,
)


def with_spots(markdown: str, spots: Sequence[IdSpot]) -> str:
    """Return Markdown with an empty element at each spot. That survives as HTML, and changes no heading's anchor."""
    lines = markdown.split("\n")
    for number, spot in sorted(enumerate(spots), key=lambda each: -each[1].column):
        line = lines[spot.line]
        rest = line[spot.column :]
        column = len(line) - len(rest.lstrip())
        lines[spot.line] = line[:column] + _MARKER.format(number) + line[column:]
    return "\n".join(lines)


def with_marks(content: str, spots: Sequence[IdSpot], widgets: Widgets) -> str:
    """Return a page's HTML with the verdict beside each id: in words at its spot, and as a symbol anywhere else."""
    report = widgets.renderer.report
    first, *rest = _SPOT.split(content)
    parts = [first]
    for number, after in zip(rest[::2], rest[1::2], strict=True):
        spot = spots[int(number)] if int(number) < len(spots) else None
        item = _item_at(spot, report) if spot else None
        parts.append(_marked(after, spot.written, item, widgets) if spot and item else after)
    return _WORD.sub(lambda match: _mention(match, widgets), "".join(parts))


def _item_at(spot: IdSpot, report: Report) -> JudgedItem | None:
    items = [item for item in report.by_id.get(spot.id, ()) if item.source == spot.source]
    if len(items) > 1:
        items = [item for item in items if item.group.casefold() == (spot.group or DEFAULT_GROUP).casefold()]
    return items[0] if len(items) == 1 else None


def _marked(after: str, written: str, item: JudgedItem, widgets: Widgets) -> str:
    """Return the HTML after a spot, with its id as a link. Where the id is a link already, the verdict is one."""
    link = f'<a class="ps-id" href="{widgets.url(item.page)}">'
    mark = widgets.mark(item.verdict)
    found = re.match(f"({_BEFORE_ID})({re.escape(html.escape(written, quote=False))})({_CLOSING})(\\.?)", after)
    if not found:
        return f"{link}{mark}</a> {after}"
    before, name, closing, dot = found.groups()
    return f"{link}{mark}</a> {before}{link}{name}</a>{closing}{dot}{after[found.end() :]}"


def _mention(match: re.Match[str], widgets: Widgets) -> str:
    name = html.unescape(match[2] or match[3] or "")
    # Outside a code span, a plain word or a number is more likely no id.
    is_distinct = bool(match[2]) or bool(re.search(r"\d", name) and re.search(r"[^\W\d_]", name))
    items = widgets.renderer.report.by_id.get(name, ()) if is_distinct else ()
    if len(items) != 1:
        return match[0]
    (item,) = items
    return f'<a class="ps-id" href="{widgets.url(item.page)}">{widgets.symbol(item.verdict)} {match[0]}</a>'
