"""Dates in any common spelling that has only one reading."""

import re
from contextlib import suppress
from datetime import date, datetime

from proofsite.model.problems import Place, quoted, refusal

_REMEDY = "write it as YYYY-MM-DD"


def read_date(text: str, place: Place) -> date | None:
    if text.casefold() in ("", "undated"):
        return None
    with suppress(ValueError):
        return datetime.fromisoformat(text).date()
    from dateutil import parser

    # With the year first, the month comes next everywhere. Two defaults show up any part that is missing.
    orders = [False] if re.match(r"\d{4}", text) else [False, True]
    spelling = re.sub(r"[年月]", "-", text).replace("日", " ")
    try:
        readings = [
            {parser.parse(spelling, default=default, dayfirst=order, ignoretz=True).date() for order in orders}
            for default in (datetime(2000, 1, 1), datetime(2004, 3, 3))
        ]
    except (ValueError, ArithmeticError) as error:
        raise refusal(place, f"{quoted(text)} is not a date", _REMEDY) from error
    if readings[0] != readings[1]:
        raise refusal(place, f"the date {quoted(text)} lacks its day, month or year", _REMEDY)
    if len(readings[0]) > 1:
        first, second = sorted(readings[0])
        raise refusal(place, f"the date {quoted(text)} is ambiguous: it could be {first} or {second}", _REMEDY)
    if not re.search(r"\d{4}", text):
        raise refusal(place, f"the date {quoted(text)} is ambiguous: its year has two digits", _REMEDY)
    return readings[0].pop()
