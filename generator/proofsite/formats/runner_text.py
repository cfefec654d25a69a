"""The names, messages and times that test runners write."""

import math
import re
from contextlib import suppress
from datetime import UTC, date, datetime
from functools import lru_cache

from proofsite.files.dates import read_date
from proofsite.formats.private_text import without_secrets
from proofsite.model.problems import InputError, Place, shortened

_MESSAGE_LINES = 5
_MESSAGE_LENGTH = 500
# How much of each end of a failure's text is looked at for those lines.
LONGEST_TEXT = 20_000
# Runners with no clock write the year 1 or 1970, which is 1969 in some time zones.
_LAST_YEAR_OF_NO_DATE = 1970

# An escape character as it is, as the XML reader shows it, and as pytest and Surefire spell it.
_COLOUR = re.compile(r"(?:\x1b|␛|&?(?:amp)?#(?:x1[bB]|27);?)\[[0-9;?]*[A-Za-z]")
_GENERIC = re.compile(r"(?:collection |internal |test |test setup |test teardown )?(?:failure|failed|error)", re.I)
# Go's own remarks, the frames of a stack, and lines with no word.
_SAYS_NOTHING = re.compile(r"=== |--- |FAIL\b|PASS$|exit status |at |created by |\S+\.go:\d+ \+0x|\W*$")
_PYTEST_MARGIN = re.compile(r"^E {2,}")
# pytest points to the rest of its text, which is not published.
_POINTER = re.compile(r"\[\+\d+ more lines?; full report in element text\]")


def uncoloured(text: str) -> str:
    """Return trimmed text without a terminal's colour codes."""
    if "[" in text:
        text = _COLOUR.sub("", text)
    return text.strip()


def short_message(text: str) -> str:
    """Return the first lines of a failure's text, less any secrets, and with a mark if it has more."""
    if not text:
        return ""
    start, pointers = _POINTER.subn("", uncoloured(text[:LONGEST_TEXT]))
    lines = [line.rstrip() for line in start.splitlines() if line.strip()]
    message = without_secrets("\n".join(lines[:_MESSAGE_LINES]))
    is_cut = pointers or len(lines) > _MESSAGE_LINES or len(text) > LONGEST_TEXT
    if message and is_cut:
        message += " …"
    return shortened(message, _MESSAGE_LENGTH)


def is_generic(message: str) -> bool:
    """Tell whether a runner writes this message for any failure at all."""
    return bool(_GENERIC.fullmatch(message))


def with_last_line(message: str, text: str) -> str:
    """Return a generic message with the last line of the failure's text that says something."""
    # Secrets go first, since a line of a dump or of a key cannot be told for one by itself.
    for line in reversed(without_secrets(uncoloured(text[-LONGEST_TEXT:])).splitlines()):
        if not _SAYS_NOTHING.match(line.strip()):
            return shortened(f"{message}: {_PYTEST_MARGIN.sub('', line.strip())}", _MESSAGE_LENGTH)
    return message


@lru_cache(maxsize=4096)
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


@lru_cache(maxsize=256)
def day_of(timestamp: str) -> date | None:
    """Return the day of a timestamp. As with an odd time, an odd one is dropped."""
    day = None
    with suppress(InputError):
        day = read_date(timestamp.strip(), Place(""))
    if day and day.year > _LAST_YEAR_OF_NO_DATE:
        return day
    return None


def day_of_milliseconds(milliseconds: str) -> date | None:
    """Return the day of a time that is counted from 1970."""
    with suppress(ValueError, OverflowError, OSError):
        return day_of(datetime.fromtimestamp(float(milliseconds) / 1000, UTC).date().isoformat())
    return None
