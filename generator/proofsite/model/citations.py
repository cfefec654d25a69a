"""Telling a cited file from prose in the source of a piece of evidence."""

import posixpath
import re
from typing import NamedTuple

_CITATION = re.compile(
    r"`?(?P<path>[\w.@+\-/\\]+?)(?:(?::|#L)(?P<line>\d{1,9})(?:[-:]L?\d+)?|(?:::(?=\S)|:(?=\S+$))(?P<symbol>.+?))?`?"
)
# A file has a folder or an extension, and an extension has a letter in front: `v1.2` is not one.
_FILE = re.compile(r".*\.[A-Za-z]\w{0,9}|.*/(?:[A-Z]\w*file|README|LICENSE)|[A-Z]\w*file|.+/|.*/.*/.*[A-Za-z].*")
_TOO_LONG = 500


class Citation(NamedTuple):
    """A file in the repository, and maybe a line or a symbol in it."""

    path: str
    line: int | None = None
    symbol: str = ""


def citation_in(source: str, may_go_up: bool = False) -> Citation | None:
    """Read `path`, `path:line` or `path:symbol`, inside the project unless it may go up. Anything else is prose."""
    if len(source) >= _TOO_LONG or "://" in source:
        return None
    match = _CITATION.fullmatch(source)
    if not match:
        return None
    path = match["path"].replace("\\", "/")
    if not _FILE.fullmatch(path):
        return None
    path = posixpath.normpath(path)
    if path.startswith("/") or (path.startswith("../") and not may_go_up):
        return None
    line = int(match["line"]) if match["line"] else None
    return Citation(path, line, match["symbol"] or "")
