"""Headings and lines that seem meant for requirements, and were not read as such."""

import re
from collections.abc import Iterator, Sequence

from proofsite.files.markdown.blocks import Markdown
from proofsite.formats.markdown.entries import Entry
from proofsite.formats.markdown.pairs import PairReader
from proofsite.model.passed_over import PassedOver

_DIGIT = re.compile(r"\d")
_WORD = re.compile(r"\w[\w.-]*")
# A first word, as it stands before what it names or demands.
_LABEL = re.compile(r"\W*(\w[\w.-]*)(?:/\S+?)?(?::|\s[-–—]\s|\s(?i:shall|must)\b)")


def passed_over_entries(
    document: Markdown, entries: Sequence[Entry], known_ids: set[str], fields: PairReader
) -> Iterator[PassedOver]:
    """Yield the headings and the paragraphs with a word that starts as the file's ids do, and is none of them."""
    series = {_DIGIT.split(known.upper())[0] for known in known_ids} - {""}
    read = {entry.start.line for entry in entries}
    pairs = [pair for entry in entries for pair in entry.pairs if not fields.is_hidden(pair.key)]
    values = {line for pair in pairs for line in pair.lines[1:]}
    for block in document.blocks if series else ():
        line = block.lines.start
        if block.sort == "heading" and line not in read:
            words = _WORD.findall(document.inline.plain(block.heading))
            alike = [word.rstrip(".") for word in words if _is_numbered_in(series, word)]
            if alike and known_ids.isdisjoint(alike):
                yield PassedOver("heading", document.place(line))
        elif block.sort == "paragraph" and line not in read and line not in values:
            label = _LABEL.match(document.inline.plain(block.texts[0]))
            if label and label[1] not in known_ids and _is_in(series, label[1]):
                yield PassedOver("line", document.place(line))


def _is_numbered_in(series: set[str], word: str) -> bool:
    return bool(_DIGIT.search(word)) and _DIGIT.split(word.upper())[0] in series


def _is_in(series: set[str], word: str) -> bool:
    """Tell whether a word in capitals belongs to a series, as `FR-2` and `FR-SEC` do to `FR-`."""
    return word.isupper() and (_is_numbered_in(series, word) or word.partition("-")[0] + "-" in series)
