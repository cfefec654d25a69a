"""Verdicts on a page that is itself a source: each id there links to its own page, and shows how it stands."""

import html
import re
from collections.abc import Sequence
from functools import cached_property

from proofsite.model.documents import IdSpot
from proofsite.model.facts import DEFAULT_GROUP, Key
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
_ONE_WORD = re.compile(r"\w+(?:[-.]\w+)*")
# The items that each id on a page stands for. None is for a row that gave no item.
_OwnIds = dict[str, dict[Key | None, JudgedItem | None]]


def with_spots(markdown: str, spots: Sequence[IdSpot]) -> str:
    """Return Markdown with an empty element at each spot. That survives as HTML, and changes no heading's anchor."""
    lines = markdown.split("\n")
    for number, spot in sorted(enumerate(spots), key=lambda each: -each[1].column):
        line = lines[spot.line]
        rest = line[spot.column :]
        column = len(line) - len(rest.lstrip())
        lines[spot.line] = line[:column] + _MARKER.format(number) + line[column:]
    return "\n".join(lines)


class IdMarks:
    """Puts the verdicts of one report beside ids."""

    def __init__(self, report: Report) -> None:
        self._report = report

    def added_to(self, content: str, spots: Sequence[IdSpot], widgets: Widgets) -> str:
        """Return a page's HTML with the verdict beside each id: in words at its spot, and else as a symbol."""
        items = [_item_at(spot, self._report) for spot in spots]
        first, *rest = _SPOT.split(content)
        parts = [first]
        for number, after in zip(map(int, rest[::2]), rest[1::2], strict=True):
            item = items[number] if number < len(items) else None
            parts.append(_marked(after, spots[number].written, item, widgets) if item else after)
        # An id that the page has itself means that one, whatever other sources have.
        own: _OwnIds = {}
        for spot, item in zip(spots, items, strict=True):
            own.setdefault(spot.written, {})[item.key if item else None] = item
        return _WORD.sub(lambda match: self._mention(match, own, widgets), "".join(parts))

    @cached_property
    def _starts_of_longer_ids(self) -> set[str]:
        """The words that an id starts with and goes on from, as `B-2 hot` does."""
        starts = [(_ONE_WORD.match(id), id) for id in self._report.by_id]
        return {start[0] for start, id in starts if start and start[0] != id}

    def _mention(self, match: re.Match[str], own: _OwnIds, widgets: Widgets) -> str:
        name = html.unescape(match[2] or match[3] or "")
        # Outside a code span, a plain word or a number is more likely no id.
        is_distinct = re.search(r"\d", name) and re.search(r"[^\W\d_]", name) and name not in self._starts_of_longer_ids
        if not match[2] and not is_distinct:
            return match[0]
        items = list(own[name].values()) if name in own else self._report.by_id.get(name, [])
        if len(items) != 1 or items[0] is None:
            return match[0]
        return f'<a class="ps-id" href="{widgets.url(items[0].page)}">{widgets.symbol(items[0].verdict)} {match[0]}</a>'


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
