"""report.json, format 2: a report that is too large for one file, as slices of its bytes in the files beside it."""

import hashlib
from collections.abc import Callable, Iterator
from typing import Annotated

import msgspec

# Its `format`. A release that cannot join the parts then refuses the report, and does not take it for an empty one.
IN_PARTS = 2

# Gives the bytes of the file whose name is that of report.json with an ending.
ReadPart = Callable[[str], bytes]


class Parts(msgspec.Struct, frozen=True):
    """What stands in report.json in place of the report."""

    format: int
    parts: Annotated[int, msgspec.Meta(ge=1)]
    # Of the whole report, so that parts from two runs cannot pass for one.
    sha256: str

    def joined(self, read: ReadPart) -> bytes | None:
        """Return the whole report, or None if its parts do not belong together."""
        whole = b"".join(read(f".{number}") for number in range(1, self.parts + 1))
        if hashlib.sha256(whole).hexdigest() != self.sha256:
            return None
        return whole


def in_parts(report: bytes, size: int) -> Iterator[tuple[str, bytes]]:
    """Yield the ending and the content of each file of a report, if no part may pass some size."""
    starts = range(0, len(report), size)
    yield "", msgspec.json.encode(Parts(IN_PARTS, len(starts), hashlib.sha256(report).hexdigest()))
    for number, start in enumerate(starts, 1):
        yield f".{number}", report[start : start + size]
