"""Dates in any common spelling that has only one reading."""

import re
from contextlib import suppress
from datetime import date, datetime

from proofsite.model.problems import Place, quoted, refusal

_REMEDY = "write it as YYYY-MM-DD"
# Two defaults that differ in every part show up any part that the text lacks.
_DEFAULTS = (datetime(2000, 1, 1), datetime(2004, 3, 3))


def read_date(text: str, place: Place) -> date | None:
    """Return the date that a text means, or None for no date. One with several readings is refused."""
    if text.casefold() in ("", "undated"):
        return None
    with suppress(ValueError):
        return datetime.fromisoformat(text).date()
    try:
        readings, other_readings = (_readings(text, default) for default in _DEFAULTS)
    except (ValueError, ArithmeticError) as error:
        raise refusal(place, f"{quoted(text)} is not a date", _REMEDY) from error
    if readings != other_readings:
        raise refusal(place, f"the date {quoted(text)} lacks its day, month or year", _REMEDY)
    if len(readings) > 1:
        first, second = sorted(readings)
        raise refusal(place, f"the date {quoted(text)} is ambiguous: it could be {first} or {second}", _REMEDY)
    if not re.search(r"\d{4}", text):
        raise refusal(place, f"the date {quoted(text)} is ambiguous: its year has two digits", _REMEDY)
    return readings.pop()


def _readings(text: str, default: datetime) -> set[date]:
    """Return the dates that a text could mean, with the month first and with the day first."""
    from dateutil import parser  # Slow to import, and most dates are ISO.

    spelling = re.sub(r"[年月]", "-", text).replace("日", " ")
    readings = {parser.parse(spelling, default=default, ignoretz=True).date()}
    # With the year first, the month comes next everywhere.
    if not re.match(r"\d{4}", text):
        readings.add(parser.parse(spelling, default=default, dayfirst=True, ignoretz=True).date())
    return readings
