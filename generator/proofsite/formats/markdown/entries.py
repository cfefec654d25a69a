"""What belongs to each task or requirement in a Markdown file: its title, its text, its fields and those within it."""

import re
import textwrap
from collections.abc import Mapping
from dataclasses import dataclass, field

from proofsite.files.layout import Layout
from proofsite.files.markdown.blocks import Block, Markdown, without_comments
from proofsite.files.markdown.tables import plain_cells
from proofsite.files.tree import name_key
from proofsite.formats.markdown.pairs import Pair, names_a_relation, pairs_in
from proofsite.formats.markdown.starts import Start

# A line that is this long was most likely broken for its length, and goes on in the next.
_WRAPPED_LENGTH = 50
_OBLIGATION = re.compile(r"\b(?:shall|must|should)\b", re.IGNORECASE)
TEXT_KEYS = ("text", "description", "statement")
_HEADERS_OF_PAIRS = ("", "field", "attribute", "property", "key", "item", "id")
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
    title_lines: list[int] = field(default_factory=list)
    text_lines: list[int] = field(default_factory=list)
    pairs: list[Pair] = field(default_factory=list)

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
        lines: list[str] = []
        for before, line in zip([None, *self.text_lines], self.text_lines, strict=False):
            if before is not None and not all(map(str.strip, document.lines[before + 1 : line])):
                lines.append("")
            lines.append(document.lines[line].rstrip())
        text = textwrap.dedent("\n".join(lines))
        if "```" in text or "~~~" in text:
            return text.strip()
        return _HEADING_MARKS.sub(r"\1**\2**\n", without_comments(text)).strip()


def entries_in(document: Markdown, starts: Mapping[int, Start], layout: Layout) -> list[Entry]:
    """Return the entry at each start, but for the starts that turn out to be the values of a field."""
    walker = _Walker(document, starts, layout)
    for block in document.blocks:
        walker.take(block)
    return walker.entries


class _Walker:
    """Goes through the blocks of a file, and gives each line to the entry that it belongs to."""

    def __init__(self, document: Markdown, starts: Mapping[int, Start], layout: Layout) -> None:
        self.entries: list[Entry] = []
        self._document = document
        self._starts = starts
        self._layout = layout
        self._open: list[Entry] = []
        self._headings: list[tuple[int, str]] = []
        # A key with nothing after it, whose values are in the blocks below its own.
        self._waiting: tuple[Pair, Block] | None = None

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

    def _begin(self, start: Start, block: Block) -> Entry:
        is_paragraph = block.sort == "paragraph" and not (block.starts_item and start.line == block.lines.start)
        last = self._open[-1].block if self._open else None
        # A paragraph ends the one before it, and so does a line that lost its bullet.
        if is_paragraph and last and last.sort == "paragraph" and last.items == block.items:
            self._open.pop()
        heading = self._headings[-1][1] if self._headings else ""
        entry = Entry(start, block, start.lead.rest, heading, self._open[-1] if self._open else None, [start.line])
        self.entries.append(entry)
        self._open.append(entry)
        return entry

    def _take_heading(self, block: Block) -> None:
        self._headings = [heading for heading in self._headings if heading[0] < block.level]
        if start := self._starts.get(block.lines.start):
            self._begin(start, block)
            return
        text = self._document.inline.plain(block.heading)
        self._headings.append((block.level, text))
        if not self._open:
            return
        key = text.rstrip(":")
        # Under a mere heading, such as "Tests", there may be any prose, and even more entries.
        if self._is_asked_for(key) and name_key(key) not in TEXT_KEYS:
            self._add_pairs([Pair(key, "", list(block.lines))], block)
        else:
            self._open[-1].text_lines.append(block.lines.start)

    def _take_paragraph(self, block: Block) -> None:
        # What a line that starts nothing goes on with: the title, a field, or else the text.
        titled: Entry | None = None
        pair: Pair | None = None
        for line, source in zip(block.lines, block.texts, strict=False):
            if start := self._starts.get(line):
                titled, pair = self._begin(start, block), None
            elif not self._open or not source:
                continue
            elif pairs := self._fields_in(source, line):
                self._add_pairs(pairs, block)
                titled, pair = None, pairs[-1]
            elif pair and self._goes_on(pair, source):
                pair.value = f"{pair.value} {self._document.inline.plain(source)}".strip()
                pair.lines.append(line)
            elif titled:
                titled.title = f"{titled.title} {self._document.inline.prose(source)}".strip()
                titled.title_lines.append(line)
            else:
                self._open[-1].text_lines.append(line)
                pair = None

    def _fields_in(self, source: str, line: int) -> list[Pair]:
        """Return the pairs on a line, unless it is part of what the entry says, which its proof must vouch for."""
        pairs = pairs_in(source, line, self._document.inline)
        if len(pairs) != 1:
            return pairs
        (pair,) = pairs
        if name_key(pair.key) in (*TEXT_KEYS, *map(name_key, self._layout.id)):
            return []
        if self._is_asked_for(pair.key):
            return pairs
        is_numbered = any(map(str.isdigit, pair.key))  # As in "Step 1:".
        if is_numbered or _OBLIGATION.search(f"{pair.key} {pair.value}"):
            return []
        if not pair.value and not names_a_relation(pair.key):
            return []
        return pairs

    def _is_asked_for(self, key: str) -> bool:
        """Tell whether the config reads or hides a field, so that its name surely starts one."""
        return self._layout.reads(key) or name_key(key) in self._layout.hidden_keys

    def _is_free_text(self, key: str) -> bool:
        """Tell whether a field takes all that follows it, since none of it may be mistaken for the entry's text."""
        return name_key(key) in self._layout.hidden_keys or key.lower() == "notes"

    def _goes_on(self, pair: Pair, source: str) -> bool:
        """Tell whether a line is more of the field above it."""
        if not pair.value or pair.value.endswith((",", ";")) or self._is_free_text(pair.key):
            return True
        last = self._document.lines[pair.lines[-1]]
        if len(last) < _WRAPPED_LENGTH or last.endswith(("  ", "\\")):
            return False
        return source[0].islower() if self._layout.reads(pair.key) else not _OBLIGATION.search(source)

    def _add_pairs(self, pairs: list[Pair], block: Block) -> None:
        self._open[-1].pairs += pairs
        if not pairs[-1].value or self._is_free_text(pairs[-1].key):
            self._waiting = pairs[-1], block
        else:
            self._waiting = None

    def _takes_as_value(self, block: Block) -> bool:
        """Add a block to the field above it, if it is one of its values, and tell whether it was."""
        start = self._starts.get(block.lines.start)
        if not self._waiting or not self._is_value(block, start, *self._waiting):
            return False
        pair, _ = self._waiting
        lines = self._document.lines[block.lines.start : block.lines.stop]
        value = self._document.inline.plain(" ".join(block.texts)) if block.sort == "paragraph" else "\n".join(lines)
        # In `- SYS-1: Holds a parcel`, the rest is only a reminder.
        if start and self._layout.reads(pair.key) and not start.lead.rest.startswith((",", ";")):
            value = start.lead.id
        pair.value = f"{pair.value}\n{value}".strip()
        pair.lines += block.lines
        return True

    def _is_value(self, block: Block, start: Start | None, pair: Pair, own: Block) -> bool:
        """Tell whether a block is in a list below a key, or is the first thing after a key that stands alone."""
        if block.sort == "heading" or (start and start.mark is not None):
            return False
        if self._is_free_text(pair.key) and start:
            return False
        if len(block.items) > len(own.items) and block.items[: len(own.items)] == own.items:
            return block.sort == "paragraph" or self._is_free_text(pair.key)
        if self._is_free_text(pair.key):
            return own.sort == "heading" or (not pair.value and block.items == own.items)
        return own.sort == "heading" and block.sort == "paragraph" and not pair.value and not start

    def _take_table(self, block: Block) -> None:
        """Take a table of two columns as fields, and any other as text unless its rows are records."""
        rows = {line: plain_cells(self._document, line) for line in block.lines if line != block.lines.start + 1}
        header = rows[block.lines.start]
        id_keys = set(map(name_key, self._layout.id))
        has_own_id = header[1:] == [self._open[-1].start.lead.id]
        if not has_own_id and not id_keys.isdisjoint(map(name_key, header)):
            return
        rows = {line: cells for line, cells in rows.items() if len(cells) > 1 and name_key(cells[0]) not in id_keys}
        is_of_pairs = name_key(header[0]) in _HEADERS_OF_PAIRS or any(
            self._layout.reads(row[0]) for row in rows.values()
        )
        if len(header) != 2 or not is_of_pairs:
            self._open[-1].text_lines += block.lines
            return
        for line, (key, value, *_) in rows.items():
            if line != block.lines.start or name_key(key) not in _HEADERS_OF_PAIRS:
                self._open[-1].pairs.append(Pair(key.rstrip(":"), value, [line]))
