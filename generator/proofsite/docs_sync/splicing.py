"""Changing a text in several places at once."""

from collections.abc import Iterable


def spliced(text: str, replacements: Iterable[tuple[int, int, str]]) -> str:
    """Return a text with new text between each start and end. The offsets ascend, and are those of the old text."""
    parts, position = [], 0
    for start, end, new in replacements:
        parts += [text[position:start], new]
        position = end
    return "".join([*parts, text[position:]])
