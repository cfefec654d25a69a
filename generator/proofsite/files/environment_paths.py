"""Paths with `{env}` in them, which tell the environment that each file is from."""

import re
from functools import cache
from pathlib import Path

from proofsite.model.environments import IN_PATH
from proofsite.model.wording import visible

_TOKEN = re.compile(r"\{env\}|(?<![^/])\*\*(?:/|\Z)|\[!?+.[^\]]*\]|.", re.DOTALL)
_WILDCARDS = {"**/": "(?:.*/)?", "**": ".*", "*": "[^/]*", "?": "[^/]"}


def as_glob(pattern: str) -> str:
    """Return the glob that finds the files of a path."""
    return pattern.replace(IN_PATH, "?*")


def environment_in(path: str, pattern: str, known: tuple[str, ...]) -> str:
    """Return what `{env}` stands for in a path that a pattern found: a known name, or else the shortest that fits."""
    if IN_PATH not in pattern:
        return ""
    for expression in _expressions(pattern, known):
        if match := expression.fullmatch(path):
            return visible(match["environment"])
    return ""


@cache
def _expressions(pattern: str, known: tuple[str, ...]) -> list[re.Pattern[str]]:
    """Return the regular expressions to try for a pattern: that of the known names, and then that of any name."""
    known_names = "|".join(map(re.escape, sorted(known, key=len, reverse=True)))
    return [_expression(pattern, names) for names in (known_names, "[^/]+?") if names]


def _expression(pattern: str, names: str) -> re.Pattern[str]:
    """Return the regular expression for a pattern whose first `{env}` fits `names`."""
    parts = []
    name = f"(?P<environment>{names})"
    for token in _TOKEN.findall(Path(pattern).as_posix()):
        if token == IN_PATH:
            parts.append(name)
            name = "[^/]+"
        elif len(token) > 1 and token.startswith("["):
            parts.append("[^/]")  # The glob has checked this character already.
        else:
            parts.append(_WILDCARDS.get(token) or re.escape(token))
    return re.compile("".join(parts), re.DOTALL | re.IGNORECASE)
