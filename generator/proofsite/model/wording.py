"""Small phrases that reasons, findings and pages share."""

import re
from collections.abc import Sequence

# Control characters, line and paragraph separators, and the marks that reverse the direction of text.
_INVISIBLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
_CONTROL_PICTURES = 0x2400

# What stands for a status, a tier or a layer's word that is empty. The explorer's table knows it too.
NO_WORD = "(empty)"


def plural(count: int, noun: str) -> str:
    """Return a count with its noun, such as "1 item" or "1,200 items"."""
    if count == 1:
        return f"1 {noun}"
    return f"{count:,} {noun}s"


def word_or_empty(word: str) -> str:
    """Return a word of the data as lists and filters spell it. One that could pass for no word gets quotes."""
    if word.strip('"').casefold() == NO_WORD:
        return f'"{word}"'
    return word or NO_WORD


def listed(names: Sequence[str], most: int = 5) -> str:
    """Return names as "a, b and c". Past `most`, the rest are only counted."""
    if len(names) > most:
        return first_few(names, most)
    return joined(" and ", ", ".join(names[:-1]), *names[-1:])


def first_few(names: Sequence[str], most: int) -> str:
    """Join the first names of a list, and say how many more it has."""
    text = ", ".join(names[:most])
    if len(names) > most:
        return f"{text} and {len(names) - most:,} more"
    return text


def first_choices(names: Sequence[str], most: int) -> tuple[str, ...]:
    """Return the first of some names to choose from, and then a phrase for any others."""
    if len(names) > most + 1:
        return (*names[:most], f"one of {len(names) - most:,} others")
    return tuple(names)


def joined(separator: str, *parts: str) -> str:
    """Join the parts that are not empty."""
    return separator.join(filter(None, parts))


def visible(text: str) -> str:
    """Return the text on one line, with a symbol for each character that would hide or steer output."""
    if text.isprintable():
        return text
    return _INVISIBLE.sub(_symbol, text)


def _symbol(match: re.Match[str]) -> str:
    code = ord(match[0])
    if code < ord(" "):
        return chr(_CONTROL_PICTURES + code)
    return f"⟨U+{code:04X}⟩"


def log_line(text: str) -> str:
    """Return one line that no terminal or CI runner obeys. Runners act on a leading `::` and on `##[` anywhere."""
    line = visible(text).replace("##[", "## [").replace("##vso[", "## vso[")
    if line.lstrip().startswith("::"):
        return line.replace("::", ": :", 1)
    return line
