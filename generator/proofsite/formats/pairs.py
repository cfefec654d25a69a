"""The `key=value` pairs in free text."""

import re

from proofsite.model.facts import HIDDEN

_PAIR = re.compile(r"""(?<![\w\-/?&.=])([A-Za-z_][\w.-]*)=("[^"]*"|'[^']*'|[^\s,;]+)""")


def pairs_in(text: str) -> dict[str, str]:
    """Return the value of each key, without its quotes or the punctuation that ends a sentence."""
    if "=" not in text:
        return {}
    return {key: _bare(value) for key, value in _PAIR.findall(text)}


def _bare(value: str) -> str:
    if value[0] in "\"'" and value[0] == value[-1]:
        return value[1:-1].strip()
    if value.endswith(HIDDEN):
        return value
    return value.rstrip(".)")
