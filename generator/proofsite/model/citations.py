"""Telling a cited file from prose in the source of a piece of evidence."""

import posixpath
import re
from typing import NamedTuple

_CITATION = re.compile(r"`?(?P<path>[\w.@+\-/\\]+?)(?:(?::|#L)(?P<line>\d{1,9})(?:[-:]L?\d+)?|::?(?P<symbol>\S+?))?`?")
# A file has a folder or an extension, and an extension has a letter in front: `v1.2` is not one.
_FILE = re.compile(r".*\.[A-Za-z]\w{0,9}|.*/(?:[A-Z]\w*file|README|LICENSE)|[A-Z]\w*file|.+/|.*/.*/.*[A-Za-z].*")


class Citation(NamedTuple):
    path: str
    line: int | None = None
    symbol: str = ""


def citation_in(source: str) -> Citation | None:
    """`path`, `path:line` or `path:symbol`, inside the repository. Anything else is prose."""
    match = _CITATION.fullmatch(source) if len(source) < 500 else None
    if not match or "://" in source or not _FILE.fullmatch(path := match["path"].replace("\\", "/")):
        return None
    path = posixpath.normpath(path)
    if path.startswith(("/", "../")):
        return None
    return Citation(path, int(match["line"]) if match["line"] else None, match["symbol"] or "")
