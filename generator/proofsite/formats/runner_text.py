"""The names, messages and times that test runners write."""

import math
import re

from proofsite.model.problems import shortened

_MESSAGE_LINES = 5
_MESSAGE_LENGTH = 500
# How much of a failure's text is looked at for those lines.
LONGEST_TEXT = 20_000

# An escape character as it is, as the XML reader shows it, and as pytest and Surefire spell it.
_COLOUR = re.compile(r"(?:\x1b|␛|&?(?:amp)?#(?:x1[bB]|27);?)\[[0-9;?]*[A-Za-z]")


def uncoloured(text: str) -> str:
    """Return trimmed text without a terminal's colour codes."""
    if "[" in text:
        text = _COLOUR.sub("", text)
    return text.strip()


def short_message(text: str) -> str:
    """Return the first lines of a failure's text. What follows is a stack trace or captured output."""
    lines = [line.rstrip() for line in uncoloured(text[:LONGEST_TEXT]).splitlines() if line.strip()]
    return shortened("\n".join(lines[:_MESSAGE_LINES]), _MESSAGE_LENGTH)


def duration(text: str, unit: float = 1) -> float | None:
    """Return seconds, from `1.5`, `1,5`, `1,200.058` or `1.5s`. An odd time is dropped: it never decides a verdict."""
    has_decimal_comma = text.rfind(",") > text.rfind(".")
    if has_decimal_comma:
        text = text.replace(".", "").replace(",", ".")
    try:
        seconds = float(text.replace(",", "").strip().removesuffix("s")) * unit
    except ValueError:
        return None
    if not math.isfinite(seconds) or seconds < 0:
        return None
    return seconds
