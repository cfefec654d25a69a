"""Data for the site's scripts.

Each file is a script, because a page opened from disk may load scripts but may not fetch JSON. Each set of data has a
version, and one small file lists the versions of a build, so that a tab never joins sets from two builds.
"""

import zlib
from collections.abc import Iterator
from typing import NamedTuple

import msgspec

from proofsite.model import addresses

# The name of the list of versions.
VERSIONS = "versions"
# A quote or backslash is escaped twice more, and the script around the data needs some room.
_MOST_BYTES_OF_A_CHARACTER = 5


class DataSet(NamedTuple):
    """What a script must know of a set of data to load it."""

    name: str
    version: str
    # How many slices it comes in, if it is too large to push as one file.
    parts: int


def script(name: str, data: object) -> bytes:
    """Return a script that hands some data to the site's own script."""
    return _script_of_json(name, msgspec.json.encode(data))


def versioned_scripts(name: str, data: object) -> tuple[DataSet, dict[str, bytes]]:
    """Return a set of data as one script or, if that is too large, as several, by their names."""
    json = msgspec.json.encode(data)
    version = f"{zlib.crc32(json):08x}{len(json):x}"
    whole = _script_of_json(name, b'["%s",%s]' % (version.encode(), json))
    if len(whole) <= addresses.LARGEST_FILE:
        return DataSet(name, version, 0), {name: whole}
    scripts = {}
    for number, text in enumerate(_slices(json.decode()), 1):
        scripts[f"{name}.{number}"] = script(f"{name}.{number}", (version, text))
    return DataSet(name, version, len(scripts)), scripts


def versions_script(sets: list[DataSet]) -> bytes:
    """Return the script that lists the sets of one build."""
    return script(VERSIONS, {each.name: {"version": each.version, "parts": each.parts} for each in sets})


def _script_of_json(name: str, json: bytes) -> bytes:
    # Browsers parse a JSON string several times as fast as the same data written as JavaScript.
    return b'proofsite.receive("%s",JSON.parse(%s));\n' % (name.encode(), msgspec.json.encode(json.decode()))


def _slices(text: str) -> Iterator[str]:
    size = addresses.LARGEST_FILE // _MOST_BYTES_OF_A_CHARACTER
    for start in range(0, len(text), size):
        yield text[start : start + size]
