"""A page that is yet to be rendered. Only its path and title are held, so 100,000 of them cost little."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import Generic, NamedTuple, TypeVar

from proofsite.kinds.view import Variables
from proofsite.model import addresses
from proofsite.model.marker import MARKER
from proofsite.pages.renderer import Renderer
from proofsite.pages.trace_widgets import TraceWidgets

Entry = TypeVar("Entry")

_NEARBY = 5
_BLANK_LINES = re.compile(r"\n\n\n+")
_TAG_START = re.compile(r"&#60;(?=[A-Za-z/!?])")


class Page(NamedTuple):
    """Where a page goes, and how to make it."""

    path: str
    title: str
    template: str
    context: Callable[[TraceWidgets], Variables]


class Part(NamedTuple, Generic[Entry]):
    """One page's share of a long list."""

    entries: Sequence[Entry]
    number: int
    paths: list[str]

    @property
    def path(self) -> str:
        """The page that it is on."""
        return self.paths[self.number - 1]

    @property
    def nearby(self) -> list[int]:
        """The numbers of the parts that its pager lists: the first, the last, and those around it."""
        last = len(self.paths)
        around = range(max(self.number - _NEARBY, 1), min(self.number + _NEARBY, last) + 1)
        return sorted({1, *around, last})


def render(renderer: Renderer, page: Page) -> str:
    """Return a page's Markdown. In git, its title line says that it is generated."""
    widgets = TraceWidgets(renderer, page.path)
    context = {"pen": widgets, "site": widgets.site, "heading": page.title, "stepper": "", **page.context(widgets)}
    text = renderer.templates.render(page.template, context)
    if widgets.site:
        return text
    title, _, body = _BLANK_LINES.sub("\n\n", text.strip()).partition("\n")
    # Material unescapes this line into <title>, where `</title><script>` would run. A word joiner makes it no tag.
    title = _TAG_START.sub("&#60;&#8288;", title)
    # The marker is added here and not in a template, so that no override can lose it.
    return f"{title.rstrip()} {MARKER}\n{body}\n"


def split(renderer: Renderer, path: str, entries: Sequence[Entry], size: int) -> Iterator[Part[Entry]]:
    """Yield a list in parts of some size. Only the site splits one: in git, a new row would change every later page."""
    if renderer.site is None or len(entries) <= size:
        yield Part(entries, 1, [path])
        return
    shares = [entries[start : start + size] for start in range(0, len(entries), size)]
    later_paths = [f"{addresses.folder_of(path)}/-/{number}.md" for number in range(2, len(shares) + 1)]
    for number, share in enumerate(shares, 1):
        yield Part(share, number, [path, *later_paths])
