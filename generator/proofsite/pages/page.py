"""A page that is yet to be rendered. Only its path and title are held, so 100,000 of them cost little."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import Generic, NamedTuple, TypeVar

from proofsite.model import addresses
from proofsite.model.marker import MARKER
from proofsite.pages.renderer import Edition
from proofsite.pages.widgets import Pen

Context = dict[str, object]
Entry = TypeVar("Entry")

_BLANK_LINES = re.compile(r"\n\n\n+")
_TAG_START = re.compile(r"&#60;(?=[A-Za-z/!?])")


class Page(NamedTuple):
    path: str
    title: str
    template: str
    context: Callable[[Pen], Context]


class Part(NamedTuple, Generic[Entry]):
    """One page's share of a long list."""

    entries: Sequence[Entry]
    number: int
    paths: list[str]


def render(edition: Edition, page: Page) -> str:
    pen = Pen(edition, page.path)
    text = edition.templates.render(
        page.template, {"pen": pen, "site": pen.site, "heading": page.title, **page.context(pen)}
    )
    if pen.site:
        return text
    # Added here and not in a template, so that no override can lose it.
    title, _, body = _BLANK_LINES.sub("\n\n", text.strip()).partition("\n")
    # Material unescapes this line into <title>, where `</title><script>` would run. A word joiner makes it no tag.
    title = _TAG_START.sub("&#60;&#8288;", title)
    return f"{title.rstrip()} {MARKER}\n{body}\n"


def split(edition: Edition, path: str, entries: Sequence[Entry], size: int) -> Iterator[tuple[str, Part[Entry]]]:
    """Only the site splits a list. In git, one inserted row would change every page after its own."""
    size = size if edition.site else len(entries) or 1
    starts = range(0, len(entries) or 1, size)
    paths = [path, *(f"{addresses.folder_of(path)}/-/{number}.md" for number in range(2, len(starts) + 1))]
    for number, start in enumerate(starts, 1):
        yield paths[number - 1], Part(entries[start : start + size], number, paths)
