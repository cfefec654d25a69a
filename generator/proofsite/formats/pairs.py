"""The `key=value` pairs in free text."""

import re

from proofsite.model.facts import HIDDEN

_PAIR = re.compile(r"""(?<![\w\-/?&.=])([A-Za-z_][\w.-]*)=("[^"]*"|'[^']*'|[^\s,;]+)""")


def pairs_in(text: str) -> dict[str, str]:
    """Return the value of each key, without its quotes or the punctuation that ends a sentence."""
    pairs, position, last_sign = {}, 0, text.rfind("=")
    # Searching is slow, and most of a note comes after its last pair.
    while position < last_sign and (pair := _PAIR.search(text, position)):
        pairs[pair[1]], position = _bare(pair[2]), pair.end()
    return pairs


def _bare(value: str) -> str:
    if value[0] in "\"'" and value[0] == value[-1]:
        return value[1:-1].strip()
    if value.endswith(HIDDEN):
        return value
    return value.rstrip(".)")
