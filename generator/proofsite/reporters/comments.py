"""Markdown for a pull request or a job summary."""

import re
from collections.abc import Sequence

from proofsite.model.problems import shortened
from proofsite.model.wording import visible
from proofsite.pages import escaping

# GitHub refuses a comment of more than 65,536 characters.
MAX_BYTES = 65_000

# Hosts look for @people, #issues and the like in the rendered text, so escaping is not enough. A word joiner is.
_REFERENCE = re.compile(r"[@#]|[!%~&$](?=[\w\"])|\bGH-")


def text(value: str, most: int = 400) -> str:
    return str(escaping.text(_REFERENCE.sub("\\g<0>\u2060", shortened(visible(value), most))))


def code(value: str) -> str:
    return f"<code>{text(value, 200)}</code>"


def fitted(head: Sequence[str], sections: Sequence[tuple[str, Sequence[str]]]) -> str:
    """Every section keeps its title and count. Earlier sections get their lines first."""
    sections = [(f"\n### {title} ({len(lines):,})\n", lines) for title, lines in sections if lines][:100]
    lines = list(head)
    while _size(lines) > MAX_BYTES // 4:
        lines.pop()
    room = MAX_BYTES - 1 - _size(lines) - sum(_size([title, _rest(len(entries))]) for title, entries in sections)
    for title, entries in sections:
        shown = 0
        while shown < len(entries) and (size := _size([entries[shown]])) <= room:
            room, shown = room - size, shown + 1
        lines += [title, *entries[:shown], *[_rest(len(entries) - shown)] * (shown < len(entries))]
    return "\n".join(lines) + "\n"


def _rest(count: int) -> str:
    return f"- … {count:,} not shown"


def _size(lines: Sequence[str]) -> int:
    return sum(len(line.encode()) + 1 for line in lines)
