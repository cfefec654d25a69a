"""Bytes to text."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from bs4.dammit import UnicodeDammit

from proofsite.files import limits
from proofsite.model.problems import Place, refusal

_UTF8_LETTER = re.compile(rb"[\xc3\xd0\xd1][\x80-\xbf]|\xe2\x80[\x80-\xbf]|[\xe3-\xef][\x80-\x9f\xa1-\xbf]{2}")
_CONFLICT = re.compile(r"^(?:<{7}|>{7})(?: |$)", re.MULTILINE)


@contextmanager
def opened(path: Path, name: str) -> Iterator[BinaryIO]:
    try:
        if path.stat().st_size > limits.MAX_BYTES:
            raise limits.too_large(name)
        with path.open("rb") as stream:
            yield stream
    except OSError as error:
        raise refusal(name, f"it cannot be read ({error.strerror})", "check its path and permissions") from error


def decode(data: bytes) -> tuple[str, str]:
    """The text, and the encoding that it was in."""
    decoded = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"])
    return decoded.unicode_markup or "", decoded.original_encoding or "utf-8"


def is_damaged_utf8(data: bytes, encoding: str) -> bool:
    """Read as Windows-1252 for one bad byte, `café` would become another id, and lose its failures."""
    return not encoding.startswith("utf") and bool(_UTF8_LETTER.search(data))


def read_text(path: Path, name: str) -> str:
    """A data or config file, with `\\n` for every line end."""
    with opened(path, name) as stream:
        text, encoding = decode(data := stream.read())
    if is_damaged_utf8(data, encoding):
        place = Place(name, data.decode(errors="replace").partition("\ufffd")[0].count("\n") + 1)
        raise refusal(place, "this line is not UTF-8, though other text in the file is", "save all of it as UTF-8")
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    if "\0" in text:
        place = Place(name, text.count("\n", 0, text.index("\0")) + 1)
        problem = "it holds NUL bytes, so it is binary, or UTF-16 with no byte-order mark"
        raise refusal(place, problem, "save it as UTF-8")
    refuse_conflict(text, name)
    return text


def refuse_conflict(text: str, name: str, first_line: int = 1) -> None:
    if ("<" * 7 in text or ">" * 7 in text) and (marker := _CONFLICT.search(text)):
        place = Place(name, first_line + text.count("\n", 0, marker.start()))
        raise refusal(place, "it holds merge-conflict markers", "resolve the conflict, or produce the file again")
