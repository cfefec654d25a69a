"""Documents with their live regions refreshed."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from proofsite.docs_sync.markers import SHORT_REGIONS, line_before
from proofsite.docs_sync.region_content import content_of
from proofsite.docs_sync.splicing import spliced
from proofsite.model.documents import Region
from proofsite.model.problems import Problems
from proofsite.pages.widgets import Widgets


class Refresh(NamedTuple):
    """A region, with what it holds and what it should hold."""

    region: Region
    old: str
    new: str

    @property
    def is_stale(self) -> bool:
        """Whether the two differ by more than their line ends."""
        return self.old.replace("\r\n", "\n") != self.new.replace("\r\n", "\n")


def refreshes(widgets: Widgets, text: str, regions: Iterable[Region]) -> list[Refresh]:
    """Work out the content of each region of a text, or raise the problems of all of them."""
    problems = Problems()
    found = []
    for region in regions:
        start, end = region.inner
        with problems.gathered():
            found.append(Refresh(region, text[start:end], _laid_out(region, content_of(widgets, region))))
    problems.raise_any()
    return found


def refreshed(text: str, fresh: Sequence[Refresh]) -> str:
    """Return a text with its stale regions rewritten. Every character outside them is kept."""
    return spliced(text, [(*refresh.region.inner, refresh.new) for refresh in fresh if refresh.is_stale])


def without_markers(text: str, fresh: Sequence[Refresh]) -> str:
    """Return a text with fresh content in place of each whole region, as the site shows it."""
    replacements = []
    for region, _, content in fresh:
        start, end = region.outer
        # Without its marker, a list item must not start with a blank line.
        if region.is_block and line_before(text, start).strip(" \t>"):
            content = content.lstrip(" \t\r\n>")
        replacements.append((start, end, content))
    return spliced(text, replacements)


def _laid_out(region: Region, content: str) -> str:
    if not region.is_block:
        return content
    lines = [content]
    if region.name not in SHORT_REGIONS:
        # Blank lines part a table from the markers, which would otherwise take it into their HTML block.
        lines = ["", *re.sub(r"\n{3,}", "\n\n", content.strip()).split("\n"), ""]
    body = "".join(f"{region.indent}{line}".rstrip() + region.newline for line in lines)
    return region.newline + body + region.indent
