"""The tables of a Markdown file."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from proofsite.files.layout import Layout
from proofsite.files.markdown.blocks import Block, Markdown
from proofsite.files.markdown.ids import looks_like_id
from proofsite.files.tree import name_key

_HTML_CELL = re.compile(r"<t[hd]\b[^>]*>(?:<\w+>)*([^<]*)<", re.IGNORECASE)
_LONE_DASH = re.compile(r"[-‐‑‒–—―−]+")


class Table(NamedTuple):
    """A table, with its columns as they are written and the nearest heading above it."""

    block: Block
    columns: list[str]
    heading: str

    @property
    def line(self) -> int:
        """The line of its header."""
        return self.block.lines.start

    @property
    def row_lines(self) -> range:
        """The lines below its header."""
        return self.block.lines[2:]

    @property
    def is_of_one_item(self) -> bool:
        """Whether it has a field in each row, and starts like `| ID | REQ-1 |`."""
        return len(self.columns) == 2 and looks_like_id(self.columns[1])

    def id_columns(self, layout: Layout) -> list[int]:
        """Return the positions of the columns that make up the id. It has none if it lacks the first."""
        keys = list(map(name_key, self.columns))
        parts = [name_key(part) for part in layout.id if not part.startswith("$")]
        if self.is_of_one_item or not parts or parts[0] not in keys:
            return []
        return [keys.index(part) for part in parts if part in keys]


def tables_in(document: Markdown) -> Iterator[Table]:
    """Yield every table of a file."""
    heading = ""
    for block in document.blocks:
        if block.sort == "heading":
            heading = document.inline.plain(block.heading)
        elif block.sort == "table":
            yield Table(block, plain_cells(document, block.lines.start), heading)


def plain_cells(document: Markdown, line: int) -> list[str]:
    """Return the cells of a row as plain text."""
    return [or_empty(document.inline.plain(text)) for text in document.cell_texts(line)]


def html_cells(block: Block) -> list[str]:
    """Return the start of each cell of any table in a block of HTML."""
    return _HTML_CELL.findall(" ".join(block.texts))


def or_empty(value: str) -> str:
    """Return a value, or nothing for a lone dash."""
    return "" if _LONE_DASH.fullmatch(value) else value
