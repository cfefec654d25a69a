"""The Markdown within a line or a cell, as plain text or as the prose that pages show."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from proofsite.files.markdown.parser import parser

if TYPE_CHECKING:
    from markdown_it.token import Token

_MAYBE_MARKUP = re.compile(r"[`*\[<&\\]|(?<![^\W_])_")
# As in `__init__.py`, which Markdown would set in bold. The rest of any other word is passed over at once.
_SPECIAL_NAME = re.compile(r"`[^`]*`|__(\w+)__(?=[./]\w|::)|__\w*")
_LINE_BREAK = re.compile(r"</?(?:br|li|p)\s*/?>", re.IGNORECASE)
# Any other tag is more likely text, as in `List<T>`.
_STYLE = re.compile(r"</?(?:a|b|i|u|em|strong|code|kbd|span|small|mark|nobr|font|img|ul|ol)(?:\s[^>]*)?/?>")
_WEB = ("http://", "https://")
# Editors put these in so that an id is not broken across lines.
_LOOK_ALIKES = str.maketrans({"\u2010": "-", "\u2011": "-", "\u00a0": " ", "\u200b": "", "\u2060": ""})


class InlineReader:
    """Reads the inline Markdown of one file."""

    def __init__(self, references: dict[str, Any]) -> None:
        # Where the parser keeps the file's link definitions.
        self._references = references

    def plain(self, source: str) -> str:
        """Return text without code marks, emphasis and links. Code spans side by side each get a line."""
        if _MAYBE_MARKUP.search(source):
            source = "".join(_plain_pieces(self._tokens(source)))
        return source.translate(_LOOK_ALIKES).strip()

    def prose(self, source: str) -> str:
        """Return text with its code spans and its links to the web, and with no other marks."""
        if _MAYBE_MARKUP.search(source):
            source = "".join(_prose_pieces(self._tokens(source)))
        return source.translate(_LOOK_ALIKES).strip()

    def _tokens(self, source: str) -> list["Token"]:
        source = _SPECIAL_NAME.sub(lambda match: rf"\_\_{match[1]}\_\_" if match[1] else match[0], source)
        return parser().parseInline(source, self._references)[0].children or []


def _plain_pieces(tokens: list["Token"]) -> Iterator[str]:
    for position, token in enumerate(tokens):
        neighbours = [each.type for each in tokens[max(position - 1, 0) : position + 2]]
        if neighbours == ["code_inline", "text", "code_inline"] and token.content.isspace():
            yield "\n"
        else:
            yield _text_of(token)


def _prose_pieces(tokens: list["Token"]) -> Iterator[str]:
    address = ""
    for token in tokens:
        if token.type == "code_inline":
            padding = " " if "`" in token.content else ""
            yield f"{token.markup}{padding}{token.content}{padding}{token.markup}"
        elif token.type == "link_open" and str(token.attrs["href"]).startswith(_WEB):
            address = str(token.attrs["href"])
            yield "["
        elif token.type == "link_close" and address:
            yield f"]({address})"
            address = ""
        else:
            yield _text_of(token)


def _text_of(token: "Token") -> str:
    if token.type in ("softbreak", "hardbreak"):
        return " "
    if token.type == "html_inline" and _LINE_BREAK.fullmatch(token.content):
        return "\n"
    if token.type == "html_inline" and _STYLE.fullmatch(token.content):
        return ""
    return token.content
