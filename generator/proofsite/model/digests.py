"""Short hashes. They are in addresses and stored reports, so the same text must always give the same one."""

import hashlib
from functools import lru_cache


@lru_cache(maxsize=1024)  # The key of one link is asked for many times in a row.
def digest(text: str, length: int = 8) -> str:
    """Return the start of a text's SHA-256."""
    return hashlib.sha256(text.encode()).hexdigest()[:length]
