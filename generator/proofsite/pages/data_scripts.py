"""Data for the site's scripts.

Each file is a script, because a page opened from disk may load scripts but may not fetch JSON. Each set of data has a
version, and one small file lists the versions of a build, so that a tab never joins sets from two builds.
"""

import codecs
import zlib
from collections.abc import Callable, Iterator
from typing import NamedTuple

import msgspec

from proofsite.model import addresses

# The name of the list of versions.
VERSIONS = "versions"
# A quote or backslash is escaped twice more, and the script around the data needs some room.
_MOST_ESCAPED_SIZE = 5


class DataSet(NamedTuple):
    """What a script must know of a set of data to load it."""

    name: str
    version: str
    # How many slices it comes in, if it is too large to push as one file.
    parts: int


def script(name: str, data: object) -> bytes:
    """Return a script that hands some data to the site's own script."""
    return _script_of_json(name, msgspec.json.encode(data))


def versioned_scripts(name: str, make: Callable[[], object]) -> tuple[DataSet, dict[str, bytes]]:
    """Return a set of data as one script or, if that is too large, as several, by their names."""
    # Made here, so that its memory is free again once it is encoded.
    json = msgspec.json.encode(make())
    version = f"{zlib.crc32(json):08x}{len(json):x}"
    if len(json) < addresses.LARGEST_FILE:
        whole = _script_of_json(name, b'["%s",%s]' % (version.encode(), json))
        if len(whole) <= addresses.LARGEST_FILE:
            return DataSet(name, version, 0), {name: whole}
    scripts = {}
    for number, text in enumerate(_slices(json), 1):
        scripts[f"{name}.{number}"] = script(f"{name}.{number}", (version, text))
    return DataSet(name, version, len(scripts)), scripts


def versions_script(sets: list[DataSet]) -> bytes:
    """Return the script that lists the sets of one build."""
    return script(VERSIONS, {each.name: {"version": each.version, "parts": each.parts} for each in sets})


def _script_of_json(name: str, json: bytes) -> bytes:
    # Browsers parse a JSON string several times as fast as the same data written as JavaScript.
    # JSON has no line breaks, so these two are all that a string must escape.
    escaped = json.replace(b"\\", b"\\\\").replace(b'"', b'\\"')
    return b'proofsite.receive("%s",JSON.parse("%s"));\n' % (name.encode(), escaped)


def _slices(json: bytes) -> Iterator[str]:
    """Return some JSON in slices. A character that a slice would cut goes whole into the next."""
    size = addresses.LARGEST_FILE // _MOST_ESCAPED_SIZE
    chunks = (json[start : start + size] for start in range(0, len(json), size))
    return codecs.iterdecode(chunks, "utf-8")
