"""Generated Markdown to HTML, and id links in the HTML of hand-written pages."""

import html
import re
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import quote

import pyromark

from proofsite.model import addresses
from proofsite.pages.escaping import anchor_of
from proofsite.pages.links import Links

_MARKDOWN = pyromark.Markdown(options=pyromark.Options.ENABLE_TABLES)
_SECTION = re.compile(r"<h2>(.*?)</h2>")
_TAG = re.compile(r"<[^>]*>")
# Code inside a block, a link or a heading is matched whole, and so left alone.
_CODE = re.compile(r"<(pre|a|h[1-6]|script|style)\b.*?</\1>|<code>([^<]+)</code>", re.DOTALL)


class Body(NamedTuple):
    """The content of a page, without the theme around it."""

    html: str
    # Each section's anchor, and its title as HTML.
    sections: dict[str, str]


def to_html(markdown: str) -> Body:
    """Convert a generated page, and give each of its sections an anchor."""
    sections: dict[str, str] = {}

    def anchored(heading: re.Match[str]) -> str:
        anchor, title = _anchor_and_title(heading[1])
        while anchor in sections:
            anchor += "_1"
        sections[anchor] = title
        return f'<h2 id="{anchor}">{heading[1]}</h2>'

    content = _SECTION.sub(anchored, _MARKDOWN.html(markdown))
    content = content.replace("<h1>", '<h1 id="top">', 1)
    return Body(f'<div class="ps-page">{content}</div>', sections)


def with_id_links(content: str, links: Links) -> str:
    """Link each code span that is an id, or the name of a group that the data describes, to its page."""
    report = links.renderer.report
    group_pages = {group.name: group.page for group in report.groups if group.facts}

    def url_of(name: str) -> str | None:
        items = report.by_id.get(name, [])
        if len(items) > 1:
            return f"{links.url(addresses.GO)}#{quote(name, safe='')}"
        if items:
            return links.url(items[0].page)
        if name in group_pages:
            return links.url(group_pages[name])
        return None

    def linked(match: re.Match[str]) -> str:
        if url := url_of(html.unescape(match[2] or "")):
            return f'<a href="{url}">{match[0]}</a>'
        return match[0]

    return _CODE.sub(linked, content)


@lru_cache(maxsize=256)
def _anchor_and_title(heading: str) -> tuple[str, str]:
    title = _TAG.sub("", heading)
    return anchor_of(html.unescape(title)), title
