"""Users' text as Markdown that stays text on GitHub and under MkDocs, Zensical and pyromark.

Backslash escapes and code spans differ between those parsers. Numeric character references do not.
"""

import html
import re
from functools import lru_cache

from markupsafe import Markup

from proofsite.model.wording import visible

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
# Most ids and titles are such words, with nothing to escape.
_PLAIN = re.compile(r"[A-Za-z][A-Za-z0-9]*(?:[ _-][A-Za-z0-9]+)*")
_OUR_CODE = re.compile(r"`([\w -]+)`")
_ACTIVE_IN_ATTRIBUTE = re.compile(r"[|`*\[\]{}\\$]")


@lru_cache(maxsize=4096)
def text(value: str) -> Markup:
    """Return any text as Markdown that shows just that text, with its line breaks."""
    if _PLAIN.fullmatch(value):
        return Markup(value)
    lines = value.replace("\r\n", "\n").split("\n")
    escaped = "<br>".join(map(_line, lines))
    if opener := _OPENS_BLOCK.match(escaped):
        at = opener.end() - 1
        escaped = f"{escaped[:at]}&#{ord(escaped[at])};{escaped[at + 1 :]}"
    return Markup(escaped)


@lru_cache(maxsize=1024)
def name(value: str) -> Markup:
    """Return an id or group, where a line break is part of the name and must be seen."""
    return text(visible(value))


@lru_cache(maxsize=1024)
def code(value: str) -> Markup:
    """Return a name in the font of code, or nothing for an empty one."""
    if not value:
        return Markup()
    return Markup(f"<code>{name(value)}</code>")


def with_code(sentence: str) -> Markup:
    """Return a sentence of ours, with the keys and commands that it has in backticks as code."""
    if "`" not in sentence:
        return text(sentence)
    parts = _OUR_CODE.split(sentence)
    return Markup("".join(code(part) if number % 2 else text(part) for number, part in enumerate(parts)))


def attribute(value: str) -> Markup:
    """Return text for an HTML attribute that may stand inside Markdown."""
    if _PLAIN.fullmatch(value):
        return Markup(value)
    return Markup(_ACTIVE_IN_ATTRIBUTE.sub(_reference, html.escape(visible(value))))


def anchor_of(title: str) -> str:
    """Return the anchor that the site gives the first section with some title."""
    return re.sub(r"[^a-z0-9]+", "-", title.lower()).strip("-") or "section"


def finalize(value: object) -> Markup:
    """Escape the value of a `{{ value }}`. Jinja calls this for every one, so no template can forget to."""
    if type(value) is str:
        return text(value)
    if isinstance(value, Markup):
        return value
    if value is None:
        return Markup()
    if type(value) is int:
        return Markup(f"{value:,}")
    # This is also where an undefined name raises its error.
    return text(str(value))


def _line(line: str) -> str:
    if not line.isprintable():
        line = "\t".join(map(visible, line.split("\t")))
    return _ACTIVE.sub(_reference, line)


def _reference(match: re.Match[str]) -> str:
    return f"&#{ord(match[0])};"
