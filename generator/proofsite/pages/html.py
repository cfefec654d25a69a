"""Generated Markdown to HTML, and id links in the HTML of hand-written pages."""

import html
import re
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import quote

import pyromark

from proofsite.model import addresses
from proofsite.pages.widgets import Pen

_MARKDOWN = pyromark.Markdown(options=pyromark.Options.ENABLE_TABLES)
_SECTION = re.compile(r"<h2>(.*?)</h2>")
_TAG = re.compile(r"<[^>]*>")
# Code inside a block, a link or a heading is matched whole, and so left alone.
_CODE = re.compile(r"<(pre|a|h[1-6]|script|style)\b.*?</\1>|<code>([^<]+)</code>", re.DOTALL)


class Body(NamedTuple):
    html: str
    # Each section's anchor, and its title as HTML.
    sections: dict[str, str]


def to_html(markdown: str) -> Body:
    sections: dict[str, str] = {}

    def anchored(heading: re.Match[str]) -> str:
        anchor, title = _anchor_and_title(heading[1])
        while anchor in sections:
            anchor += "_1"
        sections[anchor] = title
        return f'<h2 id="{anchor}">{heading[1]}</h2>'

    content = _SECTION.sub(anchored, _MARKDOWN.html(markdown)).replace("<h1>", '<h1 id="top">', 1)
    return Body(f'<div class="ps-page">{content}</div>', sections)


@lru_cache(maxsize=256)
def _anchor_and_title(heading: str) -> tuple[str, str]:
    title = _TAG.sub("", heading)
    return re.sub(r"[^a-z0-9]+", "-", html.unescape(title).lower()).strip("-") or "section", title


def with_id_links(content: str, pen: Pen) -> str:
    report = pen.edition.report
    systems = {group.name: group for source in report.sources for group in source.groups if group.system}

    def linked(match: re.Match[str]) -> str:
        name = html.unescape(match[2] or "")
        items = report.by_id.get(name, [])
        if len(items) > 1:
            return f'<a href="{pen.url(addresses.GO)}#{quote(name, safe="")}">{match[0]}</a>'
        target = items[0] if items else systems.get(name)
        return f'<a href="{pen.url(target.page)}">{match[0]}</a>' if target else match[0]

    return _CODE.sub(linked, content)
