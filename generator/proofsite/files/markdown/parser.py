"""The parser for a team's Markdown, which knows what MkDocs adds to CommonMark's blocks."""

import re
from functools import cache
from typing import TYPE_CHECKING

from proofsite.model.marker import MARKER, is_generated

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

# MkDocs nests content under these by four spaces, which CommonMark would take for code. A list item nests alike.
_CONTAINER = re.compile(r"^([ >]*)(?:!!! ?|\?\?\?\+? ?|===[!+]* |: +|\[\^[^\]\n]+\]: ?)", re.MULTILINE)
MAX_NESTING = 100
_USUAL_FIRST_LINE = 4096


@cache
def parser(with_inline: bool = True) -> "MarkdownIt":
    """Return the parser. Without `with_inline`, it finds only the blocks, which is far quicker."""
    from markdown_it import MarkdownIt  # Slow to import, and many projects have no use for it.

    markdown = MarkdownIt("commonmark", {"maxNesting": MAX_NESTING}).enable("table")
    if with_inline:
        return markdown
    return markdown.disable(["inline", "text_join"])


def containers_as_items(text: str) -> str:
    """Return a text with a list item in place of each admonition, tab, definition and footnote. No line moves."""
    return _CONTAINER.sub(r"\1-   ", text)


def is_generated_file(path: str) -> bool:
    """Tell whether `generate` wrote a file. Only its first line is read."""
    try:
        with open(path, "rb", buffering=0) as stream:
            start = stream.read(_USUAL_FIRST_LINE)
            if b"\n" not in start and MARKER.encode() not in start:
                start += stream.read()
    except OSError:
        return False
    return is_generated(start)
