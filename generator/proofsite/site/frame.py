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

    def _split(self, depth: int) -> tuple[list[bytes], list[str]]:
        """Return the frame for pages at some depth in parts, of which every second one is a slot, and those slots."""
        root = "/".join([".."] * depth) or "."
        parts = _SLOTS.split(self._html.replace(_ROOT, root))
        return [part.encode() for part in parts], parts[1::2]

    def around(self, body: Body, title: str, url: str) -> bytes:
        """Return a whole page: the frame around a body. The frame is most of it, and is encoded only once."""
        parts, slots = self._parts_at(url.count("/"))
        content, safe_title = body.html.encode(), escaping.attribute(title).encode()
        values = []
        for slot in slots:
            if slot == TITLE:
                values.append(safe_title)
            elif slot == VERSION:
                values.append(version_of(content).encode())
            elif slot == BODY.html:
                values.append(content)
            elif slot.startswith("<li"):
                values.append(self._entries(slot, tuple(body.sections.items())))
            else:
                values.append(url.encode())
        page = parts.copy()
        page[1::2] = values
        return b"".join(page)


def _table_of_contents(entry: str, sections: tuple[tuple[str, str], ...]) -> bytes:
    entries = [entry.replace(f"#{SECTION}", f"#{anchor}").replace(SECTION, title) for anchor, title in sections]
    return "".join(entries).encode()
