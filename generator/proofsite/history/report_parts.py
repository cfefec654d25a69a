"""The files of a report: report.json alone or, if it is too large for one file, slices of its bytes beside that."""

import hashlib
from collections.abc import Callable, Iterator
from typing import Annotated, NamedTuple

import msgspec

from proofsite.files.text import decode
from proofsite.model.problems import InputError, refusal
from proofsite.model.published import FORMAT

UPGRADE = "upgrade to a newer proofsite"

# Gives the bytes of the file whose name is that of report.json with an ending.
ReadPart = Callable[[str], bytes]


class Parts(msgspec.Struct, frozen=True):
    """What stands in report.json in place of the report."""

    format: int
    parts: Annotated[int, msgspec.Meta(ge=1)]
    # Of the whole report, so that parts from two runs cannot pass for one.
    sha256: str


class WholeReport(NamedTuple):
    """The JSON of a report, and its format. That of one in parts may be older than that of its `Parts`."""

    format: int
    text: str


class _Header(msgspec.Struct):
    """All that is read before the format is known. A later one may have other types for every other key."""

    format: Annotated[int, msgspec.Meta(ge=1)]
    parts: object = None


def in_parts(report: bytes, size: int) -> Iterator[tuple[str, bytes]]:
    """Yield the ending and the content of each file of a report, if no part may pass some size."""
    starts = range(0, len(report), size)
    yield "", msgspec.json.encode(Parts(FORMAT, len(starts), hashlib.sha256(report).hexdigest()))
    for number, start in enumerate(starts, 1):
        yield f".{number}", report[start : start + size]


def whole_report(read: ReadPart, name: str) -> WholeReport:
    """Read a report.json, and join its parts if it has any. One of a later format is refused."""
    # `proofsite export > old.json` in PowerShell gives UTF-16.
    text = decode(read("")).text
    header = _header(text, name)
    if header.parts is None:
        return WholeReport(header.format, text)
    parts = msgspec.json.decode(text, type=Parts)
    whole = b"".join(read(f".{number}") for number in range(1, parts.parts + 1))
    if hashlib.sha256(whole).hexdigest() != parts.sha256:
        raise damaged(name, "its parts are not all of one run")
    text = whole.decode()
    return WholeReport(_header(text, name).format, text)


def damaged(name: str, cause: str) -> InputError:
    """Return the refusal of a report that cannot be read whole."""
    remedy = "point at the published report, or restore it; history is never reset silently"
    return refusal(name, f"this is not a whole proofsite report ({cause})", remedy)


def _header(text: str, name: str) -> _Header:
    header = msgspec.json.decode(text, type=_Header)
    if header.format > FORMAT:
        raise refusal(name, f"it has format {header.format}, and this proofsite reads up to format {FORMAT}", UPGRADE)
    return header
