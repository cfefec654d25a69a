"""Hiding the values of some keys in free text, however the pairs are written. In doubt, more is hidden.

The time is linear: each search goes on from where the last ended, and what may repeat is possessive or bounded.
"""

import re
from collections.abc import Iterable, Iterator, Sequence

from proofsite.files.tree import UNIT
from proofsite.model.facts import HIDDEN

# What `name_key` leaves out of a name.
_GAP = r"[\s_\-\ufeff\u200b]*+"
# A key starts a word, or follows `\n`, `%26` or Java's `-D`.
_KEY_START = r"(?:(?<![^\W_])|(?<=\\[nrt])|(?<=%[0-9a-f]{2})|(?<=-d))"
_KEY_END = r"""(?:[ \t_\-\ufeff\u200b"'`*\]\\”’]|%22|&quot;|</(?:b|i|em|strong)>)*+"""
_SUBKEYS = r"(?:\.[\w-]++|\[\w*+\]){0,12}+"
# `::` and `://` are parts of names and addresses.
_SEPARATOR = rf"{_SUBKEYS}{_KEY_END}(?:=++>?|%3d)|{_KEY_END}(?::(?!:|//)=?|%3a|\uff1a|\uff1d)"
# A label in prose needs no colon: a dash or an arrow follows it, or it starts a line in bold or italics.
_END_OF_EMPHASIS = r"(?:[*_`]{1,3}+|</(?:b|i|em|strong)>)"
_DASH = rf"{_END_OF_EMPHASIS}?+(?:[ \t]*+[—–→]|[ \t]++-{{1,2}}+>?[ \t])"
_UNIT = rf"(?:{_END_OF_EMPHASIS}?+{UNIT})?"
_BEFORE_LABEL = r"(?m:^)[ \t>]*+(?:(?:[-*+]|\d++[.)])[ \t]++)?+(?:[*_]{1,3}+|<(?:b|i|em|strong)>)"
_AFTER_LABEL = rf"\.?{_END_OF_EMPHASIS}\.?[ \t]++(?![-—–→:=\r\n]|(?:shall|must|should)\b)"

_SPACE = re.compile(r"\s*+")
_QUOTED = re.compile(r""""(?:\\.|[^"\\])*+"?|'(?:\\.|[^'\\])*+'?""", re.DOTALL)
_BRACKET_OR_STRING = re.compile(r'[\[\]{}()]|"(?:\\.|[^"\\])*+"?', re.DOTALL)
_ADDRESS = re.compile(r"\w++://\S*+")
_INDENTED_LINES = re.compile(r"[^\n]*+(?:\n[ \t*-][^\n]*+)*+")
_PROSE = re.compile(r"[ \t]++\w")
# The line's end, or the next pair. Base64 ends with `=`, so a pair needs a value.
_VALUE_END = r"""[\r\n]|\Z|[ \t,;|&]-{0,2}[^\W\d][\w.-]*+=[^\s=]|,[ ]?["'][\w .-]++["'][ ]?:"""
_OPENING_OF = {")": "(", "]": "[", "}": "{"}


class HiddenPairs:
    """Hides the pairs whose keys have one of some `name_key`s."""

    def __init__(self, keys: Iterable[str]) -> None:
        any_key = "|".join(_spellings(key) for key in sorted(keys) if key) or "(?!)"
        self._any_key = re.compile(any_key)
        self._pair_start = re.compile(
            rf"{_KEY_START}({any_key}){_UNIT}(?:{_SEPARATOR}|{_DASH})|(?<=--)({any_key})[ \t]|(?<=<)({any_key})>"
            rf"|{_BEFORE_LABEL}({any_key}){_UNIT}{_AFTER_LABEL}"
        )
        self._boundary = re.compile(f"{_VALUE_END}|{self._pair_start.pattern}")
        # Each key that was met, as the text spells it but in lower case.
        self.found: set[str] = set()

    def shown(self, text: str) -> str:
        """Return a text with a placeholder for each hidden value."""
        pieces = []
        position = 0
        for start, end in self._values(text):
            pieces += [text[position:start], HIDDEN]
            position = end
        return "".join(pieces) + text[position:]

    def _values(self, text: str) -> Iterator[tuple[int, int]]:
        """Yield where each hidden value starts and ends."""
        folded = text.casefold()
        if not self._any_key.search(folded):  # Far quicker than the whole pattern, and most text has no key.
            return
        offsets = _offsets(text, folded)
        position = 0
        while pair := self._pair_start.search(folded, position):
            self.found.add(pair[1] or pair[2] or pair[3] or pair[4])
            start = _after(_SPACE, folded, pair.end())
            if start == len(folded):
                return
            is_on_next_line = "\n" in folded[pair.end() : start]
            position = _value_end(folded, start, is_on_next_line, self._boundary)
            yield offsets[start], offsets[position]


def _spellings(key: str) -> str:
    """Return a pattern for every spelling of a key. A dotted one may have the numbers of list entries in it."""
    parts = [_GAP.join(map(re.escape, part)) for part in key.split(".")]
    return r"(?:\.\d++){0,12}\.".join(parts)


def _offsets(text: str, folded: str) -> Sequence[int]:
    """Return the offset in a text of each offset in its folded form, where `ß` has become `ss`."""
    if len(text) == len(folded):
        return range(len(text) + 1)
    offsets = []
    for offset, character in enumerate(text):
        offsets += [offset] * len(character.casefold())
    return [*offsets, len(text)]


def _value_end(text: str, start: int, is_on_next_line: bool, boundaries: re.Pattern[str]) -> int:
    """Return where a value ends: at its closing quote if prose follows, or else at the next pair or the line's end."""
    if text[start] in "\"'":
        position = _after(_QUOTED, text, start)
        if _PROSE.match(text, position):
            return position
    elif text[start] in _OPENING_OF.values():
        position = _after_brackets(text, start)
    elif is_on_next_line:
        position = _after(_INDENTED_LINES, text, start)
    else:
        position = max(_after(_ADDRESS, text, start), start + 1)
    boundary = boundaries.search(text, position)
    assert boundary
    rest = text[position : boundary.start()].rstrip(" \t,;")
    end = position + len(rest)
    if rest and _closes_something_else(text[start:end]):
        return end - 1
    return end


def _closes_something_else(value: str) -> bool:
    """Tell whether a value's last character closes a quote or bracket that stands around the whole pair."""
    last = value[-1]
    if last in _OPENING_OF:
        return _OPENING_OF[last] not in value
    return last in "\"'" and value.count(last) == 1


def _after_brackets(text: str, start: int) -> int:
    """Return where a list or an object ends. One that is never closed takes the rest of the text."""
    depth = 0
    for token in _BRACKET_OR_STRING.finditer(text, start):
        if token[0] in _OPENING_OF:
            depth -= 1
        elif token[0] in _OPENING_OF.values():
            depth += 1
        if not depth:
            return token.end()
    return len(text)


def _after(pattern: re.Pattern[str], text: str, position: int) -> int:
    """Return where a pattern's match at a position ends, or that position if it does not match."""
    found = pattern.match(text, position)
    if found:
        return found.end()
    return position
