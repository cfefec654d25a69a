"""Bytes to text."""

import codecs
import logging
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, NamedTuple

from bs4.dammit import UnicodeDammit

from proofsite.files import limits
from proofsite.model.problems import InputError, Place, Problem, refusal

_CONFLICT = re.compile(r"^(?:<{7}|>{7})(?: |$)", re.MULTILINE)

# Its warning about bytes that it cannot decode names no file, and would stand above our own message.
logging.getLogger("bs4.dammit").addHandler(logging.NullHandler())


class Decoded(NamedTuple):
    """Text, and the encoding that it was in."""

    text: str
    encoding: str


@contextmanager
def opened(path: Path, name: str) -> Iterator[BinaryIO]:
    """Open a file for reading, and refuse one that is too large or cannot be read."""
    try:
        if path.stat().st_size > limits.MAX_BYTES:
            raise limits.too_large(name)
        with path.open("rb") as stream:
            yield stream
    except OSError as error:
        raise InputError(unreadable(path, name, error)) from error


def is_dangling(path: Path | str) -> bool:
    """Tell whether a path is a symbolic link that leads to nothing."""
    return os.path.islink(path) and not os.path.exists(path)


def unreadable(path: Path | str, name: str, error: OSError) -> Problem:
    """Return the problem with a file that could not be opened."""
    if is_dangling(path):
        return dangling_link(name)
    return Problem(Place(name), f"it cannot be read ({error.strerror})", "check its path and permissions")


def dangling_link(name: str) -> Problem:
    """Return the problem with a symbolic link that leads to nothing."""
    return Problem(Place(name), "this symbolic link leads to nothing", "restore what it points to, or remove it")


def decode(data: bytes, code_page: str = "") -> Decoded:
    """Turn bytes into text: by their byte-order mark, or else as UTF-8, or else in a code page or Windows-1252."""
    # UTF-16 with no mark would pass for UTF-8.
    tried = [code_page] if code_page and b"\0" in data else ["utf-8", code_page or "windows-1252"]
    decoded = UnicodeDammit(data, user_encodings=tried)
    return Decoded(decoded.unicode_markup or "", decoded.original_encoding or "utf-8")


def is_encoding(name: str) -> bool:
    """Tell whether a name is that of a text encoding."""
    try:
        "a".encode(name)
    except (LookupError, ValueError):
        return False
    return True


def read_decoded(path: Path, name: str, code_page: str = "") -> Decoded:
    """Read a file as text, exactly as it is written. Refuse one that is neither Unicode nor in its `code_page`."""
    with opened(path, name) as stream:
        decoded = decode(stream.read(), code_page)
    if (
        code_page
        and not decoded.encoding.startswith("utf")
        and codecs.lookup(decoded.encoding) != codecs.lookup(code_page)
    ):
        raise refusal(name, f"it is not written in {code_page}", "correct `encoding`, or save the file as UTF-8")
    return decoded


def read_text(path: Path, name: str, code_page: str = "") -> str:
    """Read a data or config file, with one kind of line end. Refuse one with NULs or a merge conflict."""
    text = with_plain_line_ends(read_decoded(path, name, code_page).text)
    if "\0" in text:
        place = Place(name, line_at(text, text.index("\0")))
        problem = "it holds NUL bytes, so it is binary, or UTF-16 with no byte-order mark"
        raise refusal(place, problem, "save it as UTF-8, or set `encoding`")
    refuse_conflict(text, name)
    return text


def with_plain_line_ends(text: str) -> str:
    """Return the text with a line feed for every kind of line end."""
    return text.replace("\r\n", "\n").replace("\r", "\n")


def line_at(text: str, offset: int) -> int:
    """Return the number of the line that an offset is in."""
    return text.count("\n", 0, offset) + 1


def refuse_conflict(text: str, name: str) -> None:
    """Refuse text that holds git's merge-conflict markers."""
    if "<<<<<<<" not in text and ">>>>>>>" not in text:  # Far quicker than the search, on a large file.
        return
    if marker := _CONFLICT.search(text):
        place = Place(name, line_at(text, marker.start()))
        raise refusal(place, "it holds merge-conflict markers", "resolve the conflict, or produce the file again")
