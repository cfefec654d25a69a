"""The fields of some records as columns of text, and what a column's name and values say that it holds."""

import re
from collections import Counter
from collections.abc import Callable, Sequence

from proofsite.files.tree import Tree, is_nested, text_of
from proofsite.model.tags import names_in
from proofsite.starter import hints

Object = dict[str, Tree]
# The text of every row in each column.
Columns = dict[str, list[str]]

_MOST_COLUMNS = 200
# How many values of a column are looked at to tell what it holds.
_SAMPLE = 500
_LONGEST_WORD = 30

_WORD_IN_NAME = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|#")
# fmt: off
_OF_DURATION = {"duration", "elapsed", "took", "time", "runtime", "seconds", "secs", "sec", "ms", "millis", "latency"}
_OF_TIME = {"date", "timestamp", "datetime", "ts", "start", "started", "stop", "end", "ended", "finished", "created",
            "updated", "at"}
_OF_ATTEMPT = {"attempt", "retry", "run", "iteration", "cycle", "build", "commit", "uuid", "guid"}
_OF_REMARK = {"by", "tester", "operator", "owner", "author", "assignee", "note", "notes", "comment", "comments",
              "remark", "remarks", "message", "error", "reason", "output", "stdout", "stderr", "log", "details",
              "detail", "evidence", "measured", "measurement", "reading", "actual"}
_OF_NUMBERING = {"id", "iid", "key", "number", "no", "nr", "num", "#", "index", "case", "test", "step", "channel",
                 "section", "clause", "req", "requirement", "name", "issue", "ticket", "serial", "part", "sub"}
# fmt: on
_TIME = re.compile(r"\d{4}-\d\d-\d\d([T ]\d.*)?|\d\d?/\w{1,3}/\d{2,4}( \d.*)?|(.* )?\d\d?:\d\d:\d\d\S*( \w+)?")
_EPOCH = re.compile(r"1\d{9}(\d{3})?(\.\d+)?")
_SPAN = re.compile(r"(\d+([.,]\d+)? ?(ns|us|µs|ms|s|secs?|seconds|m|min|h) ?)+|PT[\d.HMS]+")
_NUMBER = re.compile(r"[-+]?\d+([.,]\d+)?([eE][-+]?\d+)?")
_UUID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}", re.I)
_MADE_UP = re.compile(r"[\d-]+|(?=(.*\d){3})[0-9A-Za-z]{15,}(-[0-9a-f]+)?")
_CODE = re.compile(r"[A-Za-z][\w.-]*\d[a-z]?")


def plain_columns(rows: Sequence[Object]) -> Columns:
    """Return the fields that hold a single value in every row."""
    is_plain: dict[str, bool] = {}
    for row in rows:
        for name, value in row.items():
            is_plain[name] = is_plain.get(name, True) and not is_nested(value)
    names = [name for name in is_plain if is_plain[name]]
    return {name: [text_of(row.get(name)) for row in rows] for name in names[:_MOST_COLUMNS]}


def share(values: Sequence[str], fits: Callable[[str], object]) -> float:
    """Return the part of a column's filled cells that fit a test."""
    filled = [value for value in values if value][:_SAMPLE]
    if not filled:
        return 0
    return sum(1 for value in filled if fits(value)) / len(filled)


def is_duration(name: str, values: Sequence[str]) -> bool:
    """Tell whether a column says how long something took."""
    if share(values, _SPAN.fullmatch) > 0.5:
        return True
    return not _OF_DURATION.isdisjoint(_words_in(name)) and is_numeric(values)


def is_of_the_run(name: str, values: Sequence[str]) -> bool:
    """Tell whether a column changes from one run of a check to the next: a time, a duration or an attempt."""
    if is_duration(name, values) or any(share(values, shape.fullmatch) > 0.5 for shape in (_TIME, _EPOCH, _UUID)):
        return True
    words = _words_in(name)
    has_digits = share(values, lambda value: re.search(r"\d", value)) > 0.5
    return has_digits and not (_OF_DURATION | _OF_TIME | _OF_ATTEMPT).isdisjoint(words)


def is_made_up(values: Sequence[str]) -> bool:
    """Tell whether a column has a machine's ids: counters, or hashes that no person would say."""
    return share(values, _MADE_UP.fullmatch) > 0.8


def is_remark(name: str) -> bool:
    """Tell whether a column says who ran a check, or what they saw."""
    return not _OF_REMARK.isdisjoint(_words_in(name)[-1:])


def is_numeric(values: Sequence[str]) -> bool:
    """Tell whether a column is mostly numbers."""
    return share(values, _NUMBER.fullmatch) > 0.8


def is_quantity(name: str, values: Sequence[str]) -> bool:
    """Tell whether a column has numbers that may have been measured, since its name does not say that they count."""
    return is_numeric(values) and _OF_NUMBERING.isdisjoint(_words_in(name)[-1:])


def has_codes(values: Sequence[str]) -> bool:
    """Tell whether a column's cells are mostly ids such as `REQ-12`, one or several."""
    return share(values, lambda value: all(map(_CODE.fullmatch, names_in(value)))) > 0.8


def has_few_words(values: Sequence[str]) -> bool:
    """Tell whether a column is made of short words, as a status is, and not of prose or numbers."""
    return any(values) and not is_numeric(values) and share(values, lambda value: len(value) <= _LONGEST_WORD) > 0.8


def share_of_words(values: Sequence[str], words: set[str]) -> float:
    """Return the part of all a column's cells that are one of some words."""
    return sum(count for word, count in Counter(values).items() if hints.key_of(word) in words) / len(values)


def _words_in(name: str) -> list[str]:
    return [word.lower() for word in _WORD_IN_NAME.findall(name)]
