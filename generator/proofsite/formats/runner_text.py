"""One run of one test, as either format of test results gives it."""

import math
import re

from msgspec import Struct

from proofsite.model.details import Outcome
from proofsite.model.problems import Place, shortened

# Worst first.
OUTCOMES: tuple[Outcome, ...] = ("error", "failed", "skipped", "passed")
MESSAGE_LENGTH = 500

# An escape character as it is, as the XML reader shows it, and as pytest and Surefire spell it.
_COLOUR = re.compile(r"(?:\x1b|␛|&?(?:amp)?#(?:x1[bB]|27);?)\[[0-9;?]*[A-Za-z]")


class Result(Struct, kw_only=True):
    place: Place
    suites: tuple[str, ...]
    classname: str = ""
    name: str = ""
    file: str = ""
    outcome: Outcome = "passed"
    seconds: float | None = None
    message: str = ""
    flaky: bool = False
    of_suite: bool = False


def uncoloured(text: str) -> str:
    return (_COLOUR.sub("", text) if "[" in text else text).strip()


def short_message(text: str) -> str:
    """The first lines only: what follows is a stack trace or captured output."""
    lines = [line.rstrip() for line in uncoloured(text[:20_000]).splitlines() if line.strip()]
    return shortened("\n".join(lines[:5]), MESSAGE_LENGTH)


def duration(text: str, unit: float = 1) -> float | None:
    """Seconds, from `1.5`, `1,5`, `1,200.058` or `1.5s`. An odd one is dropped: it never decides a verdict."""
    if "," in text:
        text = text.replace(".", "").replace(",", ".") if text.rfind(",") > text.rfind(".") else text.replace(",", "")
    try:
        seconds = float(text.strip().removesuffix("s")) * unit
    except ValueError:
        return None
    return seconds if math.isfinite(seconds) and seconds >= 0 else None
