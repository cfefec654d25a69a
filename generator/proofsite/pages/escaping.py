"""Users' text as Markdown that stays text on GitHub and under MkDocs, Zensical and pyromark.

Backslash escapes and code spans differ between those parsers. Numeric character references do not.
"""

import html
import re
from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from jinja2 import Undefined
from markupsafe import Markup

from proofsite.model.wording import visible

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

# Only what could take effect is escaped, so that `fell_in_love` and `rel:add` stay readable in the file.
# The pattern starts with one set of characters, which lets `re` skip over plain text quickly.
_ACTIVE = re.compile(
    r"""[\\`*\[\]<>&|{}~^$\#@\t_=+\-:.(!]
    (?: (?<![_=+\-:.(!])                              # these always could
      | (?<=_) (?: (?<![^\W_]_) | (?![^\W_]) )        # emphasis cannot start or end inside a word
      | (?<==)(?==) | (?<=\+)(?=\+) | (?<=-)(?=-)     # ==mark==, ++keys++, dashes
      | (?<=:)(?=//|[\w+-]+:) | (?<=www\.)            # bare links, :emoji:
      | (?<=\()(?=(?:c|r|tm)\))                       # symbols
      | (?<=!)\Z                                      # a link of ours may follow, and would become an image
    )""",
    re.VERBOSE,
)
# At the start of a line, these open a list, heading, admonition or code block.
_OPENS_BLOCK = re.compile(r"[-+=:!?/]| (?=[-+=:!?/ \d])|\d{1,9}([.)])(?= |$)")
_ACTIVE_IN_ATTRIBUTE = re.compile(r"[|`*\[\]{}\\$]")
_MAYBE_PROSE_MARKUP = re.compile(r"[`*]|http")
_WORD = re.compile(r"\w(?:[\w.:/-]*\w)?")

# Gives the address for a word that is an id.
IdLinker = Callable[[str, bool], str | None]


def _reference(match: re.Match[str]) -> str:
    return f"&#{ord(match[0])};"


def _line(line: str) -> str:
    if not line.isprintable():
        line = "\t".join(map(visible, line.split("\t")))
    return _ACTIVE.sub(_reference, line)


@lru_cache(maxsize=4096)
def text(value: str) -> Markup:
    escaped = "<br>".join(map(_line, value.replace("\r\n", "\n").split("\n"))) if "\n" in value else _line(value)
    if opener := _OPENS_BLOCK.match(escaped):
        at = opener.end() - 1
        escaped = f"{escaped[:at]}&#{ord(escaped[at])};{escaped[at + 1 :]}"
    return Markup(escaped)


@lru_cache(maxsize=1024)
def name(value: str) -> Markup:
    """An id or group, where a line break is part of the name and must be seen."""
    return text(visible(value))


@lru_cache(maxsize=1024)
def code(value: str) -> Markup:
    return Markup(f"<code>{name(value)}</code>") if value else Markup()


def attribute(value: str) -> Markup:
    return Markup(_ACTIVE_IN_ATTRIBUTE.sub(_reference, html.escape(visible(value))))


def finalize(value: object) -> Markup:
    """What Jinja does with every `{{ value }}`, so that no template, ours or a user's, can forget to escape."""
    if type(value) is str:
        return text(value)
    if isinstance(value, Markup):
        return value
    if isinstance(value, Undefined):
        return text(str(value))
    return Markup(f"{value:,}") if type(value) is int else text("" if value is None else str(value))


@cache
def _prose_parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    class WebLinksOnly(MarkdownIt):
        def validateLink(self, url: str) -> bool:
            return url.lower().startswith(("http://", "https://"))

    return WebLinksOnly("zero").enable(["backticks", "emphasis", "link", "autolink"])


def prose(value: str, link_id: IdLinker | None = None) -> Markup:
    """A plan's prose: code spans, `*` emphasis and web links take effect, and all else is verbatim."""
    if not link_id and not _MAYBE_PROSE_MARKUP.search(value):
        return text(value)
    return Markup("".join(_prose_parts(value, link_id)))


@lru_cache(maxsize=1024)
def _tokens(value: str) -> list[tuple[str, str]]:
    if not _MAYBE_PROSE_MARKUP.search(value):
        return [("text", value)]
    tokens: list[tuple[str, str]] = []
    for token in _prose_parser().parseInline(value)[0].children or ():
        if token.markup.startswith("_") or token.type == "text":
            # Underscores are far more often part of a name, like __init__.py, than emphasis.
            earlier = tokens.pop()[1] if tokens and tokens[-1][0] == "text" else ""
            tokens.append(("text", earlier + (token.content or token.markup)))
        elif token.type == "code_inline":
            tokens.append(("code", token.content))
        elif token.type == "link_open":
            tokens.append(("tag", f'<a href="{attribute(str(token.attrs["href"]))}">'))
        else:
            tokens.append(("tag", f"<{'/' * (token.nesting < 0)}{token.tag}>"))
    return tokens


def _prose_parts(value: str, link_id: IdLinker | None) -> Iterator[str]:
    linker = link_id
    for kind, content in _tokens(value):
        if kind == "tag":
            linker = None if content.startswith("<a ") else link_id if content == "</a>" else linker
            yield content
        elif kind == "code":
            address = linker and linker(content, True)
            yield f'<a href="{address}">{code(content)}</a>' if address else code(content)
        else:
            yield from _with_links(content, linker) if linker else [text(content)]


def _with_links(value: str, link_id: IdLinker) -> Iterator[str]:
    position = 0
    for word in _WORD.finditer(value):
        if address := link_id(word[0], False):
            yield f'{text(value[position : word.start()])}<a href="{address}">{text(word[0])}</a>'
            position = word.end()
    yield text(value[position:])
