"""`tag_pattern`: the ids in the names of a test."""

import re
from collections.abc import Iterable, Iterator

from proofsite.model import tags

# What may carry an id on, as in `SRS-5.1`.
_MORE_OF_AN_ID = re.compile(r"[._]?\d")


def tags_in_names(pattern: str, names: Iterable[str]) -> Iterator[tuple[str, str]]:
    """Yield the sort and text of each tag. One in another letter case, or that may be longer, is only near an id."""
    for name in names:
        exact = set(_spans(pattern, name, re.NOFLAG))
        for start, end in dict.fromkeys([*sorted(exact), *_spans(pattern, name, re.IGNORECASE)]):
            if (start, end) in exact and not _MORE_OF_AN_ID.match(name, end):
                yield tags.IN_NAME, name[start:end]
            else:
                yield tags.NEAR, tags.near_tag(name[start:end])


def _spans(pattern: str, name: str, flags: re.RegexFlag) -> Iterator[tuple[int, int]]:
    """Yield where each id stands that starts a word: the first group that matched, or else the whole match."""
    for match in re.finditer(pattern, name, flags):
        group = next((number for number, text in enumerate(match.groups(), 1) if text), 0)
        start, end = match.span(group)
        if end > start and (start > match.start() or _starts_a_word(name, start)):
            yield start, end


def _starts_a_word(name: str, at: int) -> bool:
    before, first = name[:at][-1:], name[at]
    return not (before.isalpha() and first.isalpha()) or (before.islower() and first.isupper())
