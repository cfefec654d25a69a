"""Users' prose: code spans, `*` emphasis and web links take effect, and all else is verbatim."""

import re
from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Literal, NamedTuple

from markupsafe import Markup

from proofsite.pages import escaping

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

# Gives the address for a word that is an id. It is also told whether the word is a code span.
IdLinker = Callable[[str, bool], str | None]

_MAYBE_MARKUP = re.compile(r"[`*]|http")
_MAYBE_AN_ID = re.compile(r"[\d_]|[.:/-]\w")
_WORD = re.compile(r"\w(?:[\w.:/-]*\w)?")


class _Piece(NamedTuple):
    sort: Literal["text", "code", "tag"]
    content: str


def prose(value: str, link_id: IdLinker | None = None) -> Markup:
    """Return prose as Markdown that means the same to every parser, with the ids in it linked."""
    if not _MAYBE_MARKUP.search(value) and not (link_id and _MAYBE_AN_ID.search(value)):
        return escaping.text(value)
    parts: list[str] = []
    linker = link_id
    for sort, content in _pieces(value):
        if sort == "text":
            parts += _text_with_links(content, linker)
        elif sort == "code":
            parts.append(_code_with_link(content, linker))
        else:
            parts.append(content)
            if content.startswith("<a "):  # Links do not nest.
                linker = None
            elif content == "</a>":
                linker = link_id
    return Markup("".join(parts))


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt  # Slow to import, and most text has no markup.

    class WebLinksOnly(MarkdownIt):
        def validateLink(self, url: str) -> bool:
            return url.lower().startswith(("http://", "https://"))

    return WebLinksOnly("zero").enable(["backticks", "emphasis", "link", "autolink"])


@lru_cache(maxsize=1024)
def _pieces(value: str) -> list[_Piece]:
    if not _MAYBE_MARKUP.search(value):
        return [_Piece("text", value)]
    pieces: list[_Piece] = []
    for token in _parser().parseInline(value)[0].children or ():
        piece = _piece_of(token)
        if pieces and pieces[-1].sort == piece.sort == "text":
            piece = _Piece("text", pieces.pop().content + piece.content)
        pieces.append(piece)
    return pieces


def _piece_of(token: "Token") -> _Piece:
    # Underscores are far more often part of a name, like __init__.py, than emphasis.
    if token.markup.startswith("_") or token.type == "text":
        return _Piece("text", token.content or token.markup)
    if token.type == "code_inline":
        return _Piece("code", token.content)
    if token.type == "link_open":
        return _Piece("tag", f'<a href="{escaping.attribute(str(token.attrs["href"]))}">')
    if token.nesting < 0:
        return _Piece("tag", f"</{token.tag}>")
    return _Piece("tag", f"<{token.tag}>")


def _code_with_link(content: str, link_id: IdLinker | None) -> str:
    if link_id and (address := link_id(content, True)):
        return f'<a href="{address}">{escaping.code(content)}</a>'
    return escaping.code(content)


def _text_with_links(value: str, link_id: IdLinker | None) -> Iterator[str]:
    position = 0
    if link_id:
        for word in _WORD.finditer(value):
            # Outside a code span, an id such as `login` is more likely an ordinary word.
            if not word[0].isalpha() and (address := link_id(word[0], False)):
                yield escaping.text(value[position : word.start()])
                yield f'<a href="{address}">{escaping.text(word[0])}</a>'
                position = word.end()
    yield escaping.text(value[position:])
