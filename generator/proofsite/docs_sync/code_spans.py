"""Telling code from prose in Markdown. markdown-it-py decides, so that a marker in an example is left alone."""

import re
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from proofsite.docs_sync.splicing import spliced
from proofsite.files.markdown.parser import containers_as_items, parser
from proofsite.model.documents import Mention

if TYPE_CHECKING:
    from markdown_it.token import Token

# A character that no text uses, which brackets the number of each marker while the text is parsed.
_BRACKET = "\ue000"
_NUMBER = re.compile(f"{_BRACKET}([0-9]+){_BRACKET}")


class Code(NamedTuple):
    """What is code in a document."""

    spans: list[Mention]
    # Which of the offsets that were asked about are in a span or a block.
    offsets: set[int]


def find_code(text: str, offsets: Sequence[int]) -> Code:
    """Return a document's code spans, and which of some ascending offsets lie in code."""
    # Tokens have no offsets, so a number is put at each one in a copy, and looked for among the tokens that are code.
    tokens = parser().parse(containers_as_items(_numbered(text, offsets)))
    spans = list(_spans_in(tokens))
    blocks = [token.content for token in tokens if token.type in ("fence", "code_block")]
    code = "\n".join([*blocks, *(span.text for span in spans)])
    return Code(spans, {offsets[int(number)] for number in _NUMBER.findall(code)})


def fenced_lines(text: str) -> list[range]:
    """Return the numbers of the lines of each code fence."""
    # The parser would count a lone carriage return as a line.
    tokens = parser().parse(containers_as_items(text.replace("\r", " ")))
    return [range(token.map[0] + 1, token.map[1] + 1) for token in tokens if token.type == "fence" and token.map]


def _numbered(text: str, offsets: Sequence[int]) -> str:
    numbers = [(offset, offset, f"{_BRACKET}{number}{_BRACKET}") for number, offset in enumerate(offsets)]
    return spliced(text.replace(_BRACKET, "?"), numbers)


def _spans_in(tokens: list["Token"]) -> Iterator[Mention]:
    line = 1
    for token in tokens:
        if token.map:
            line = token.map[0] + 1
        for child in token.children or ():
            if child.type == "code_inline":
                yield Mention(child.content, line)
            elif child.type in ("softbreak", "hardbreak"):
                line += 1
