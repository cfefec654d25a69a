"""What an id looks like in Markdown, and the id that a line starts with."""

import re
from typing import NamedTuple

_STANDARD = r"(?:UTF-?(?:8|16|32)|(?:SHA|AES)-?(?:1|128|256|384|512)|(?:ISO|IEC|IEEE|RFC|CVE|CWE)-?[1-9]\d\d+)\b"
_CAPITAL = "A-ZÀ-ÖØ-ÞΑ-ΩА-ЯЁ"
_MORE = r"[a-z]?(?:[-_.](?:\d+[a-z]?|[A-Z][A-Z0-9]*|[a-z]))*(?:\([a-z0-9]\))?"
_WITH_HYPHEN = rf"[{_CAPITAL}][{_CAPITAL}0-9]*(?:[-_.][^\W\d_][^\W_]*)*[-_][A-Z]?\d+"
# `REQ-12`, `FR-auth-3.1` and `T001`, but not the name of a standard.
_LETTERED = re.compile(rf"(?!{_STANDARD})(?:{_WITH_HYPHEN}|[{_CAPITAL}]+\d\d+){_MORE}")
# `FR1`, which is an id only where it is set off, since `S3` is mostly none.
_SHORT = re.compile(rf"(?!{_STANDARD})[A-Z]{{1,5}}\d{_MORE}")
_NUMBERED = re.compile(r"\d+(?:\.\d+)+[a-z]?")
_WHOLE_NUMBER = re.compile(r"\d+(?=[.)]\s)")

# Brackets, quotes and emoji, and the number of a section.
_DECORATION = re.compile(r"[\W_]*")
_SECTION_NUMBER = re.compile(r"\d+(?:\.\d+)*[.)]?\s[\W_]*")
_NOUN = re.compile(r"[\W_]*(?i:requirement|req\.?|task) +[\W_]*")
_END_OF_ID = re.compile(r"(?<=\S)(?=[.,;)\]`~]*(?:\s|$)|[`~)\]]*[:：—–（】　])")
_CLOSING_MARKS = re.compile(r"(?:\]\([^)\s]*\)|[`~])*")
_DELIMITER = re.compile(r"[.)\]】]+:?|\s*[:：—–]|\s+[-|]+(?=\s)")
_LONGEST_ID = 80


class Lead(NamedTuple):
    """An id at the start of a line, and the words after it."""

    id: str
    rest: str
    # A colon, a dash or emphasis parts it from those words, which a mere mention seldom has.
    is_set_off: bool
    # It is a bare number, as sections have too.
    is_number: bool = False


def looks_like_id(text: str) -> bool:
    """Tell whether a text is an id with letters, going by the default pattern."""
    return bool(_LETTERED.fullmatch(text) or _SHORT.fullmatch(text))


def lead_of(text: str, pattern: str, is_emphasised: bool = False, has_box: bool = False) -> Lead | None:
    """Return the id that some prose starts with: one that fits `pattern`, or with none the default."""
    starts = [0, *(match.end() for match in (_DECORATION.match(text), _SECTION_NUMBER.match(text)) if match)]
    own = re.compile(pattern) if pattern else _LETTERED
    lead = _first_lead(text, own, starts, is_emphasised) or _lead_after_noun(text, own, is_emphasised)
    if lead or pattern:
        return lead
    if (lead := _first_lead(text, _SHORT, starts, is_emphasised)) and (lead.is_set_off or has_box):
        return lead
    if lead := _first_lead(text, _NUMBERED, starts[:2], is_emphasised):
        return lead._replace(is_number=True)
    if has_box and (number := _WHOLE_NUMBER.match(text)):
        return _lead_at(text, 0, number.end(), is_emphasised)._replace(is_number=True)
    return None


def _lead_after_noun(text: str, pattern: re.Pattern[str], is_emphasised: bool) -> Lead | None:
    """Return the id in "Requirement REQ-4: …". One that is not set off is only spoken of."""
    noun = _NOUN.match(text)
    if noun and (lead := _first_lead(text, pattern, [noun.end()], is_emphasised)) and lead.is_set_off:
        return lead
    return None


def _first_lead(text: str, pattern: re.Pattern[str], starts: list[int], is_emphasised: bool) -> Lead | None:
    for start in dict.fromkeys(starts):
        for end in _ends(text, start):
            if pattern.fullmatch(text[start:end]):
                return _lead_at(text, start, end, is_emphasised)
    return None


def _ends(text: str, start: int) -> list[int]:
    """Return where an id that starts somewhere could end: with a word, or with the label of a link."""
    window = text[start : start + _LONGEST_ID + 1]
    ends = [match.start() for match in _END_OF_ID.finditer(window) if match.start() <= _LONGEST_ID]
    if "](" in window:
        ends.append(window.index("]("))
    return [start + end for end in sorted(ends) if end]


def _lead_at(text: str, start: int, end: int, is_emphasised: bool) -> Lead:
    closing = _CLOSING_MARKS.match(text, end)
    assert closing
    delimiter = _DELIMITER.match(text, closing.end())
    rest = text[(delimiter or closing).end() :].strip()
    return Lead(text[start:end], rest, is_emphasised or delimiter is not None)
