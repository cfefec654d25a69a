"""Headings and lines that seem meant for requirements, and were not read as such."""

import re
from collections.abc import Iterator, Sequence

from proofsite.files.markdown.blocks import Block, Markdown
from proofsite.formats.markdown.entries import Entry
from proofsite.formats.markdown.pairs import PairReader
from proofsite.model.passed_over import PassedOver
from proofsite.model.problems import quoted, refusal

_DIGIT = re.compile(r"\d")
_WORD = re.compile(r"\w[\w.-]*")
# A first word, as it stands before what it names or demands.
_LABEL = re.compile(r"\W*(\w[\w.-]*)(?:/\S+?)?(?::|\s[-–—]\s|\s(?i:shall|must)\b)")
# The last word of a few in bold, as in `**Safety goal SG-2**:`.
_BOLD_LABEL = re.compile(r"\*\*(?:\w+ ){1,3}(\w[\w.-]*)(?::\*\*|\*\*(?::|\s[-–—]\s))")


def passed_over_entries(
    document: Markdown, entries: Sequence[Entry], known_ids: set[str], fields: PairReader
) -> Iterator[PassedOver]:
    """Yield the headings and the paragraphs with a word that starts as the file's ids do, and is none of them."""
    series = {_DIGIT.split(known.upper())[0] for known in known_ids} - {""}
    read = {entry.start.line for entry in entries}
    pairs = [pair for entry in entries for pair in entry.pairs if not fields.is_hidden(pair.key)]
    values = {line for pair in pairs for line in pair.lines[1:]}
    owners = {line: entry for entry in entries for line in entry.text_lines}
    for block in document.blocks if series else ():
        line = block.lines.start
        if block.sort == "heading" and line not in read:
            words = _WORD.findall(document.inline.plain(block.heading))
            alike = [word.rstrip(".") for word in words if _is_numbered_in(series, word)]
            if alike and known_ids.isdisjoint(alike):
                yield PassedOver("heading", document.place(line))
        elif block.sort == "paragraph" and line not in read and line not in values:
            label = _BOLD_LABEL.match(block.texts[0]) or _LABEL.match(document.inline.plain(block.texts[0]))
            if label and label[1] not in known_ids and _is_in(series, label[1]):
                _refuse_links_below(document, block, owners.get(line), fields)
                yield PassedOver("line", document.place(line))


def _refuse_links_below(document: Markdown, block: Block, above: Entry | None, fields: PairReader) -> None:
    """Refuse the links that may be a lost entry's own, since they would prove the one above it."""
    line = block.lines.start
    # A list item is rather a part of the entry around it.
    if above is None or block.items != above.block.items:
        return
    for pair in above.pairs:
        if pair.lines and pair.lines[0] > line and fields.is_link(pair.key):
            lost = "this looks like a requirement but is not read as one"
            problem = f"{lost}, so {quoted(pair.key)} below it would count for {above.start.lead.id}"
            remedy = "start the line with an id that `id_pattern` matches, or move that field above it"
            raise refusal(document.place(line), problem, remedy)


def _is_numbered_in(series: set[str], word: str) -> bool:
    return bool(_DIGIT.search(word)) and _DIGIT.split(word.upper())[0] in series


def _is_in(series: set[str], word: str) -> bool:
    """Tell whether a word in capitals belongs to a series, as `FR-2` and `FR-SEC` do to `FR-`."""
    return word.isupper() and (_is_numbered_in(series, word) or word.partition("-")[0] + "-" in series)
