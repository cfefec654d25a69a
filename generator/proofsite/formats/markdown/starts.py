"""The lines of a Markdown file at which a task or a requirement starts."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from proofsite.files.markdown.blocks import Block, Markdown
from proofsite.files.markdown.ids import Lead, lead_of
from proofsite.formats.markdown.pairs import is_obligation

# Kiro marks an optional task with a star. A letter other than x makes a label, as spec-kit's `[P]` is.
_BOX = re.compile(r"\[(?P<mark> {0,2}| ?[xX] ?|[^\w\s]\ufe0f?)\](?P<star>\\?\*(?!\S))?(?![(\[:])\s*")
_MARKS = re.compile(r"(?:[\s>]|(?:[-*+:]|\d+[.)])\s|<(?:details|summary)\b[^<>]*>)*(?:#+\s+)?")
_EMPHASIS = re.compile(r"(?:<a [^>]*>\s*(?:</a>)?\s*)?[*_`]")
# Labels that stand before a task's id, and not after it.
_LABELS_FIRST = re.compile(r"((?:\[(?:P|US\d+)\] *)+)(\S+) *(.*)")
# MkDocs' own lines: an admonition, a tab, a footnote and an abbreviation.
_NO_ENTRY = re.compile(r"[\s>]*(?:!!!|\?\?\?|===|\[\^|\*\[[^\]]*\]:)")
# An entry in a table of contents.
_ONLY_A_LINK = re.compile(r"[*_]*\[.*\]\((?!https?:)[^()]*\)[*_]*")

# Of several starts with one id, the strongest defines it. A weaker one is a summary or a mention.
HEADING, ITEM, PARAGRAPH, MENTION = 3, 2, 1, 0


class Start(NamedTuple):
    """A line that starts with an id, with a box, or with both."""

    line: int
    # Where its words start in that line.
    column: int
    strength: int
    # Its id is empty for a box with none.
    lead: Lead
    # What is in the box, and whether the task is optional. None with no box.
    mark: str | None = None
    is_optional: bool = False
    # Its Markdown from the id on.
    source: str = ""


def task_starts(document: Markdown, id_pattern: str) -> dict[int, Start]:
    """Return each heading and list item with a box, by its line."""
    return {start.line: start for start in _starts(document, id_pattern) if start.mark is not None}


def requirement_starts(document: Markdown, id_pattern: str, has_tables: bool) -> dict[int, Start]:
    """Return each heading, list item and paragraph that gives a requirement, by its line."""
    starts = [start for start in _starts(document, id_pattern) if start.lead.id]
    # Beside ids of any other sort, numbers are those of sections.
    if has_tables or any(not start.lead.is_number and start.strength > MENTION for start in starts):
        starts = [start for start in starts if not start.lead.is_number or _demands(start)]
    defined = {start.lead.id for start in starts if start.strength > MENTION}
    return {start.line: start for start in starts if start.strength > MENTION or start.lead.id not in defined}


def _demands(start: Start) -> bool:
    return start.strength != HEADING and is_obligation(start.lead.rest)


def _starts(document: Markdown, id_pattern: str) -> Iterator[Start]:
    for block in document.blocks:
        first = block.lines.start
        if block.sort == "heading":
            starts = [_start_in(document, block.heading, first, HEADING, id_pattern)]
        elif block.sort == "paragraph":
            starts = list(_starts_in_paragraph(document, block, id_pattern))
        else:
            continue
        yield from filter(None, starts)


def _starts_in_paragraph(document: Markdown, block: Block, id_pattern: str) -> Iterator[Start | None]:
    for line, text in zip(block.lines, block.texts, strict=False):
        is_first = line == block.lines.start
        if _NO_ENTRY.match(document.lines[line]):
            continue
        if block.starts_item and is_first:
            yield _start_in(document, text, line, ITEM, id_pattern)
        elif (start := _start_in(document, text, line, PARAGRAPH, id_pattern)) and _is_an_entry(start, is_first):
            yield start


def _is_an_entry(start: Start, starts_paragraph: bool) -> bool:
    """Tell a new entry from a sentence that is about one, or that wraps just before an id."""
    lead = start.lead
    if start.mark is not None:
        return bool(lead.id)
    if re.match(rf"\W*{re.escape(lead.id)}[\W_]*?(?:[:：—–]|\s-\s)", start.source):
        return True
    stands_out = bool(re.match(r"[*_\[]", start.source))
    if not (stands_out or (starts_paragraph and lead.rest and not lead.is_number)):
        return False
    goes_on = lead.rest[:1].islower() or lead.rest.startswith((",", ";"))
    return not goes_on or (lead.is_set_off and is_obligation(lead.rest))


def _start_in(document: Markdown, text: str, line: int, strength: int, id_pattern: str) -> Start | None:
    box = _BOX.match(text)
    source = text[box.end() :] if box else text
    if not box and strength != HEADING and _ONLY_A_LINK.fullmatch(source):
        return None
    marks = _MARKS.match(document.lines[line])
    assert marks
    column = marks.end() + (box.end() if box else 0)
    prose = document.inline.prose(source)
    if box and (labelled := _LABELS_FIRST.fullmatch(prose)) and lead_of(labelled[2], id_pattern):
        prose = f"{labelled[2]} {labelled[1]}{labelled[3]}"
    lead = lead_of(prose, id_pattern, is_emphasised=bool(_EMPHASIS.match(source)), has_box=bool(box))
    if box:
        return Start(
            line, column, strength, lead or Lead("", prose, False), box["mark"].strip(), bool(box["star"]), source
        )
    if lead is None:
        return None
    has_title = lead.rest[:1] not in ("", ",", ";") and (lead.is_set_off or lead.rest[0].isupper())
    if strength == ITEM and not has_title:
        strength = MENTION
    return Start(line, column, strength, lead, source=source)
