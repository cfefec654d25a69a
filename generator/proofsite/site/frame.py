"""The theme's frame, which MkDocs renders once around a placeholder and each fast page is set into."""

import re
from functools import lru_cache

from proofsite.pages import escaping
from proofsite.pages.html import Body
from proofsite.site.theme import VERSION, version_of

# So deep that the way back to the root occurs nowhere else in the page.
FOLDER = "proofsite-frame/-/-/-/-/-/-"
PAGE = f"{FOLDER}/index.md"
TITLE, CONTENT, SECTION = "PROOFSITE-TITLE", "PROOFSITE-CONTENT", "PROOFSITE-SECTION"
BODY = Body(f"<h1>{CONTENT}</h1>", {SECTION: SECTION})

_ROOT = "/".join([".."] * 7)
# The way to the root from the page that became the placeholder, in a link that another plugin had made by then.
_CARRIER_ROOT = re.compile(r"""(?<=["'=])\.\./\.\.(?=/(?!\.\./))""")
_ADDRESS = re.escape(FOLDER) + r"/(?:index\.html)?"
_SECTION_ENTRY = rf"<li\b(?:(?!<li\b).)*?{SECTION}.*?</li>"
_SLOTS = re.compile(f"({re.escape(BODY.html)}|{TITLE}|{VERSION}|{_ADDRESS}|{_SECTION_ENTRY})", re.DOTALL)


class Frame:
    """The HTML of the placeholder page, with a slot for each thing that differs between pages."""

    def __init__(self, html: str) -> None:
        html = _CARRIER_ROOT.sub(_ROOT, html)
        # The theme's indentation would be a third of every page.
        self._html = re.sub(r"\s*\n\s*", "\n", html).strip()
        self._parts_at = lru_cache(maxsize=None)(self._split)
        self._entries = lru_cache(maxsize=256)(_table_of_contents)

    def _split(self, depth: int) -> list[str]:
        """Return the frame for pages at some depth, as fixed text and slots in turn."""
        root = "/".join([".."] * depth) or "."
        return _SLOTS.split(self._html.replace(_ROOT, root))

    def around(self, body: Body, title: str, url: str) -> str:
        """Return a whole page: the frame around a body."""
        parts = self._parts_at(url.count("/")).copy()
        safe_title = escaping.attribute(title)
        for index in range(1, len(parts), 2):
            slot = parts[index]
            if slot == TITLE:
                parts[index] = safe_title
            elif slot == VERSION:
                parts[index] = version_of(body.html)
            elif slot == BODY.html:
                parts[index] = body.html
            elif slot.startswith("<li"):
                parts[index] = self._entries(slot, tuple(body.sections.items()))
            else:
                parts[index] = url
        return "".join(parts)


def _table_of_contents(entry: str, sections: tuple[tuple[str, str], ...]) -> str:
    return "".join(entry.replace(f"#{SECTION}", f"#{anchor}").replace(SECTION, title) for anchor, title in sections)
