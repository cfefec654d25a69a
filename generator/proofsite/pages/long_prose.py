"""Users' text of several paragraphs: lists and code blocks take effect too, besides all that does in prose."""

import re
from functools import cache
from typing import TYPE_CHECKING

from markupsafe import Markup

from proofsite.pages import escaping
from proofsite.pages.prose import IdLinker, prose

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

_MAYBE_BLOCKS = re.compile(r"\n|^(?:[-+*]|\d+[.)])\s")


def long_prose(value: str, link_id: IdLinker | None = None) -> Markup:
    """Return text as one line of HTML, which every Markdown parser passes on as it is."""
    if _MAYBE_BLOCKS.search(value):
        parts = [_html_of(token, link_id) for token in _parser().parse(value)]
    else:
        parts = [f"<p>{prose(value, link_id)}</p>"]
    return Markup(f'<div class="ps-text">{"".join(parts)}</div>')


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt  # Slow to import, and most text has no markup.

    # The parser drops whatever is nested deeper than its limit, so that is far above any real list.
    return MarkdownIt("zero", {"maxNesting": 200}).enable(["list", "fence"]).disable(["inline", "text_join"])


def _html_of(token: "Token", link_id: IdLinker | None) -> str:
    if token.type == "inline":
        return prose(token.content, link_id)
    if token.type == "fence":
        # What follows the opening marks names a language, or else is text that must not be lost.
        lines = [token.info] if " " in token.info.strip() else []
        return f"<pre><code>{escaping.text(chr(10).join([*lines, token.content.rstrip()]))}</code></pre>"
    if token.hidden:
        return ""
    if token.nesting < 0:
        return f"</{token.tag}>"
    if token.type == "list_item_open" and token.info:
        # Others may cite an entry by the number that was written.
        return f'<li value="{int(token.info)}">'
    return f"<{token.tag}>"
