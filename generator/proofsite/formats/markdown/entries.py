"""What belongs to each task or requirement in a Markdown file: its title, its text, its fields and those within it."""

import re
import textwrap
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from itertools import groupby

from proofsite.files.layout import Layout
from proofsite.files.markdown.blocks import Block, Markdown, without_comments
from proofsite.files.markdown.tables import tables_in
from proofsite.files.tree import name_key
from proofsite.formats.markdown.pairs import Pair, PairReader, is_obligation
from proofsite.formats.markdown.starts import PARAGRAPH, Start
from proofsite.model.wording import joined

_HEADING_MARKS = re.compile(r"^(\s*)#+ +(.*?)[ #]*$", re.MULTILINE)


@dataclass(eq=False)
class Entry:
    """One task or requirement, as it is written."""

    start: Start
    block: Block
    title: str
    # The nearest heading above it that is no entry, and the entry that it stands within.
    heading: str
    outer: "Entry | None"
    text_lines: list[int] = field(default_factory=list)
    pairs: list[Pair] = field(default_factory=list)
    # The first line of each table of its fields, and the heading of each line that is a row with an id of its own.
    tables_of_fields: list[int] = field(default_factory=list)
    rows: dict[int, str] = field(default_factory=dict)

    def holds(self, block: Block) -> bool:
        """Tell whether a block that comes after it is still part of it."""
        if self.block.sort == "heading":
            return block.sort != "heading" or block.level > self.block.level
        if self.is_item:
            return self.block.items[-1] in block.items
        return block.sort not in ("heading", "rule") and block.items[: len(self.block.items)] == self.block.items

    @property
    def is_item(self) -> bool:
        """Whether it is a list item."""
        return self.block.starts_item and self.start.line == self.block.lines.start

    def text_in(self, document: Markdown) -> str:
        """Return its text, as the Markdown that pages show."""
        lines: list[tuple[bool, str]] = []
        for before, line in zip([None, *self.text_lines], self.text_lines, strict=False):
            if before is not None and not all(map(_has_words, document.lines[before + 1 : line])):
                lines.append((False, ""))
            lines.append((line in document.code_lines, document.lines[line].rstrip()))
        parts = []
        for is_code, alike in groupby(lines, key=lambda each: each[0]):
            part = "\n".join(text for _, text in alike)
            parts.append(part if is_code else _HEADING_MARKS.sub(r"\1**\2**\n", without_comments(part)))
        return textwrap.dedent("\n".join(parts)).strip()


def _has_words(line: str) -> bool:
    """Tell a line from a blank one. A region's marker counts as blank, since `generate` puts blank lines beside it."""
    return bool(line.strip()) and not line.lstrip(" >").startswith("<!--")


def entries_in(document: Markdown, starts: Mapping[int, Start], layout: Layout) -> list[Entry]:
    """Return the entry at each start, but for the starts that turn out to be the values of a field."""
    walker = _Walker(document, starts, layout)
    for block in document.blocks:
        walker.take(block)
    return walker.entries


@dataclass
class _OpenField:
    """A key whose values may be in the blocks below its own."""

    pair: Pair
    block: Block
    # So far, nothing but a list has come after the key.
    is_list: bool
    # It has a value on its own line.
    has_value: bool

    def is_above(self, block: Block) -> bool:
        """Tell whether a block is in a list below the key."""
        depth = len(self.block.items)
        return len(block.items) > depth and block.items[:depth] == self.block.items


class _Walker:
    """Goes through the blocks of a file, and gives each line to the entry that it belongs to."""

    def __init__(self, document: Markdown, starts: Mapping[int, Start], layout: Layout) -> None:
        self.entries: list[Entry] = []
        self._document = document
        self._starts = starts
        self._fields = PairReader(document, layout)
        self._with_rows = {table.line for table in tables_in(document) if table.id_columns(layout)}
        self._stronger_ids = {start.lead.id for start in starts.values() if start.strength > PARAGRAPH}
        self._open: list[Entry] = []
        self._headings: list[tuple[int, str]] = []
        self._waiting: _OpenField | None = None

    def take(self, block: Block) -> None:
        """Take the next block."""
        while self._open and not self._open[-1].holds(block):
            self._open.pop()
            self._waiting = None
        if self._takes_as_value(block):
            return
        self._waiting = None
        if block.sort == "heading":
            self._take_heading(block)
        elif block.sort == "paragraph":
            self._take_paragraph(block)
        elif block.sort == "table" and self._open:
            self._take_table(block)
        elif self._open and (block.sort in ("fence", "code") or any(block.texts)):
            self._open[-1].text_lines += block.lines

    @property
    def _heading(self) -> str:
        return self._headings[-1][1] if self._headings else ""

    def _start_at(self, line: int) -> Start | None:
        """Return the start on a line. Within an entry, a paragraph about one that is defined elsewhere is none."""
        start = self._starts.get(line)
        if start and self._open and start.strength == PARAGRAPH and start.lead.id in self._stronger_ids:
            return None
        return start

    def _begin(self, start: Start, block: Block) -> Entry:
        is_paragraph = block.sort == "paragraph" and not (block.starts_item and start.line == block.lines.start)
        last = self._open[-1].block if self._open else None
        # A paragraph ends the one before it, and so does a line that lost its bullet.
        if is_paragraph and last and last.sort == "paragraph" and last.items == block.items:
            self._open.pop()
        outer = self._open[-1] if self._open else None
        entry = Entry(start, block, start.lead.rest, self._heading, outer, pairs=self._fields.within(start.source))
        self.entries.append(entry)
        self._open.append(entry)
        return entry

    def _take_heading(self, block: Block) -> None:
        self._headings = [heading for heading in self._headings if heading[0] < block.level]
        if start := self._start_at(block.lines.start):
            self._begin(start, block)
            return
        text = self._document.inline.plain(block.heading)
        self._headings.append((block.level, text))
        if self._open and self._fields.is_asked_for(text.rstrip(":")):
            self._add_pairs([Pair(text.rstrip(":"), "", list(block.lines))], block)
        elif self._open:
            self._open[-1].text_lines.append(block.lines.start)

    def _take_paragraph(self, block: Block) -> None:
        # What a line that starts nothing goes on with: the title, a field, or else the text.
        titled: Entry | None = None
        pair: Pair | None = None
        for line, source in zip(block.lines, block.texts, strict=False):
            if start := self._start_at(line):
                titled, pair = self._begin(start, block), None
            elif not self._open or not source:
                continue
            elif pairs := self._own_fields(source, line):
                self._add_pairs(pairs, block)
                titled, pair = None, pairs[-1]
            elif pair and self._fields.goes_on(pair, source):
                between = "\n" if self._fields.is_link(pair.key) else " "
                pair.value = joined(between, pair.value, self._document.inline.plain(source))
                pair.lines.append(line)
            else:
                self._add_prose(source, line, titled)
                pair = None

    def _own_fields(self, source: str, line: int) -> list[Pair]:
        """Return the fields on a line. A status under one of an entry's own headings may be of that part alone."""
        pairs = self._fields.on_line(source, line)
        is_in_a_part = self._headings and 0 < self._open[-1].block.level < self._headings[-1][0]
        if is_in_a_part and len(pairs) == 1 and self._fields.is_status(pairs[0].key):
            return []
        return pairs

    def _add_prose(self, source: str, line: int, titled: Entry | None) -> None:
        self._open[-1].pairs += self._fields.within(source)
        if titled:
            titled.title = joined(" ", titled.title, self._document.inline.prose(source))
        else:
            self._open[-1].text_lines.append(line)

    def _add_pairs(self, pairs: list[Pair], block: Block) -> None:
        for pair in pairs:
            self._fields.refuse_slip(pair)
        self._open[-1].pairs += pairs
        self._waiting = None
        last = pairs[-1]
        if not last.value or self._fields.is_free_text(last.key) or self._fields.is_link(last.key):
            self._waiting = _OpenField(last, block, is_list=not last.value, has_value=bool(last.value))

    def _takes_as_value(self, block: Block) -> bool:
        """Add a block to the field above it, if it is one of its values, and tell whether it was."""
        if not (waiting := self._waiting):
            return False
        pair = waiting.pair
        if self._lists_names(block, waiting):
            pair.value = joined("\n", pair.value, *self._fields.names_in(block))
            pair.lines += block.lines
            self._open[-1].tables_of_fields.append(block.lines.start)
            return True
        start = self._starts.get(block.lines.start)
        block, rest = self._parted(block, pair)
        if not self._is_value(block, start, waiting):
            return False
        waiting.is_list &= waiting.is_above(block)
        values = self._document.lines[block.lines.start : block.lines.stop]
        if block.sort == "paragraph":
            values = [self._document.inline.plain(text) for text in block.texts]
        # In `- SYS-1: Holds a parcel`, the rest is only a reminder.
        if start and self._fields.is_link(pair.key) and not start.lead.rest.startswith((",", ";")):
            values = [start.lead.id]
        pair.value = joined("\n", pair.value, *values)
        pair.lines += block.lines
        if rest:
            self._waiting = None
            self._take_paragraph(replace(rest, items=waiting.block.items, starts_item=False))
        return True

    def _lists_names(self, block: Block, waiting: _OpenField) -> bool:
        """Tell whether a block is a fence or a table with the values of a key for links. Evidence may quote a log."""
        pair = waiting.pair
        if block.sort not in ("fence", "table") or block.lines.start in self._with_rows:
            return False
        is_open = not pair.value or waiting.block.sort == "heading"
        return is_open and self._fields.is_link(pair.key) and name_key(pair.key) != "evidence"

    def _parted(self, block: Block, pair: Pair) -> tuple[Block, Block | None]:
        """Part a value from any field or entry right below it, which Markdown takes for more of its paragraph."""
        indents = [
            len(line) - len(line.lstrip()) for line in self._document.lines[block.lines.start : block.lines.stop]
        ]
        for position in range(1, len(block.texts) if block.sort == "paragraph" else 0):
            if indents[position] <= indents[0] and self._ends(pair, block.texts[position], block.lines[position]):
                value = replace(block, lines=block.lines[:position], texts=block.texts[:position])
                return value, replace(block, lines=block.lines[position:], texts=block.texts[position:])
        return block, None

    def _ends(self, pair: Pair, source: str, line: int) -> bool:
        """Tell whether a line is past the values of a field."""
        if line in self._starts:
            return bool(self._starts[line].lead.rest)
        others = self._fields.on_line(source, line)
        if self._fields.is_free_text(pair.key):
            return any(self._fields.is_link(other.key) for other in others)
        return bool(others)

    def _is_value(self, block: Block, start: Start | None, waiting: _OpenField) -> bool:
        """Tell whether a block is in a list below a key, or comes after a key that stands alone."""
        pair, own, is_in_list = waiting.pair, waiting.block, waiting.is_above(block)
        if start and self._fields.is_hidden(pair.key):  # As in `- Q1: 500` below `Cost:`.
            return waiting.is_list and is_in_list and start.mark is None and not is_obligation(start.lead.rest)
        if self._fields.is_free_text(pair.key):
            return not start and self._is_free_value(block, pair, own, is_in_list)
        if block.sort != "paragraph" or (start and start.mark is not None):
            return False
        is_names = self._fields.is_link(pair.key) and all(map(self._fields.is_only_names, block.texts))
        if waiting.has_value:
            return is_in_list and is_names
        return is_in_list or is_names or (own.sort == "heading" and not pair.value and not start)

    def _is_free_value(self, block: Block, pair: Pair, own: Block, is_in_list: bool) -> bool:
        """The same for a field that takes all that follows it, up to the next row or link that is read."""
        if block.sort == "heading":
            return 0 < own.level < block.level
        fields = [each for text in block.texts for each in self._fields.on_line(text, 0)]
        if block.lines.start in self._with_rows or any(self._fields.is_link(each.key) for each in fields):
            return False
        # A tag on a line of its own parts one value into several blocks.
        goes_on = not pair.value or (block.sort in ("paragraph", "html") and block.lines.start == pair.lines[-1] + 1)
        return is_in_list or own.sort == "heading" or (goes_on and block.items == own.items)

    def _take_table(self, block: Block) -> None:
        entry = self._open[-1]
        if block.lines.start in self._with_rows:
            entry.rows |= dict.fromkeys(block.lines, self._heading)
            return
        pairs, is_text = self._fields.in_table(block)
        entry.pairs += pairs
        if is_text:
            entry.text_lines += block.lines
        else:
            entry.tables_of_fields.append(block.lines.start)
