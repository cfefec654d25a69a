"""Markdown for a pull request or a job summary."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from proofsite.model.problems import shortened
from proofsite.model.wording import plural, visible
from proofsite.pages import escaping

# GitHub refuses a comment of more than 65,536 characters.
MAX_BYTES = 65_000
_MOST_SECTIONS = 100

# Hosts look for @people, #issues and the like in the rendered text, so escaping is not enough. A word joiner is.
_REFERENCE = re.compile(r"[@#]|[!%~&$](?=[\w\"])|\bGH-")


class Section(NamedTuple):
    """A title and its lines, both already escaped."""

    title: str
    lines: Sequence[str]

    @property
    def heading(self) -> str:
        """Its title with its count."""
        return f"\n### {self.title} ({len(self.lines):,})\n"


def text(value: str, most: int = 400) -> str:
    """Return a user's text, cut to a length, so that it mentions nobody and adds no markup."""
    value = shortened(visible(value), most)
    return str(escaping.text(_REFERENCE.sub("\\g<0>\u2060", value)))


def code(value: str) -> str:
    """Return a user's name for something, in the font of code."""
    return f"<code>{text(value, 200)}</code>"


def fitted(head: Sequence[str], sections: Sequence[Section]) -> str:
    """Return a comment that fits. Every section keeps its title and count, and earlier ones get their lines first."""
    filled = [section for section in sections if section.lines]
    sections = filled[:_MOST_SECTIONS]
    ending = ["", f"… and {plural(len(filled) - len(sections), 'more section')}."] if filled != sections else []
    lines = list(_first_that_fit(head, MAX_BYTES // 4))
    if len(lines) < len(head):
        lines.append(_rest(len(head) - len(lines)))
    room = MAX_BYTES - 1 - _size(*lines, *ending)
    for section in sections:
        room -= _size(section.heading, _rest(len(section.lines)))
    for section in sections:
        shown = _first_that_fit(section.lines, room)
        room -= _size(*shown)
        lines += [section.heading, *shown]
        if len(shown) < len(section.lines):
            lines.append(_rest(len(section.lines) - len(shown)))
    return "\n".join([*lines, *ending]) + "\n"


def _first_that_fit(lines: Sequence[str], room: int) -> Sequence[str]:
    for count, line in enumerate(lines):
        room -= _size(line)
        if room < 0:
            return lines[:count]
    return lines


def _rest(count: int) -> str:
    return f"- … {count:,} not shown"


def _size(*lines: str) -> int:
    return sum(len(line.encode()) + 1 for line in lines)
