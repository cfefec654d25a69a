"""Hashes of what files hold, which are the same on every platform."""

import hashlib
from typing import BinaryIO

from proofsite.model.claims import HASH_LENGTH

_CHUNK = 1 << 16
# git calls a file binary if it has a NUL this near its start, and then leaves its line ends alone.
_START = 8000


def content_hash(stream: BinaryIO) -> str:
    """Return the hash of a stream's bytes. In text, CRLF counts as LF."""
    summed = hashlib.sha256()
    chunk = stream.read(_CHUNK)
    is_text = b"\0" not in chunk[:_START]
    while chunk:
        following = stream.read(_CHUNK)
        if is_text and b"\r" in chunk:
            if following.startswith(b"\n"):
                chunk = chunk.removesuffix(b"\r")
            chunk = chunk.replace(b"\r\n", b"\n")
        summed.update(chunk)
        chunk = following
    return summed.hexdigest()[:HASH_LENGTH]
