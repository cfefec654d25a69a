"""Git's conflict markers in a hand-written document."""

import re
from bisect import bisect_right
from collections.abc import Callable, Container, Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from proofsite.docs_sync.code_spans import fenced_lines
from proofsite.docs_sync.markers import parse_document
from proofsite.docs_sync.splicing import spliced
from proofsite.files.git import Git
from proofsite.model.problems import InputError, Place, refusal

_MARKER = re.compile(r"(<{7,}|>{7,})(?: |\r?$)")
_USUAL_SIZE = 7
# With `merge.conflictStyle`, the text of the common ancestor stands between the two sides.
_CONFLICT = r"""
    ^<{SIZE} (?:\ .*)? \r?\n   (?P<ours> (?:LINE)*+ )
    (?: \|{SIZE} .* \n                    (?:LINE)*+ )?
     ={SIZE} \r?\n             (?P<theirs> (?:LINE)*+ )
     >{SIZE} (?:\ .*)? \r? (?:\n|\Z)
""".replace("LINE", r"(?! [<|>]{SIZE} | ={SIZE}\r?\n ) .*\n")


class Marker(NamedTuple):
    """A line that opens or closes a conflict."""

    line: int
    opens: bool
    size: int


def conflict_markers(text: str) -> list[Marker]:
    """Return the lines that look like git's conflict markers, wherever they stand."""
    if "<" * _USUAL_SIZE not in text and ">" * _USUAL_SIZE not in text:
        return []
    lines = text.split("\n")
    # `conflict-marker-size` makes them longer. A line of as many equals signs tells those from a banner.
    sizes = {_USUAL_SIZE} | {len(line.rstrip()) for line in lines if set(line.rstrip()) == {"="}}
    markers = []
    for number, line in enumerate(lines, 1):
        found = _MARKER.match(line)
        if found and len(found[1]) in sizes:
            markers.append(Marker(number, opens=line.startswith("<"), size=len(found[1])))
    return markers


def without_region_conflicts(text: str, name: str) -> str:
    """Return a text with our side of each conflict whose sides differ only within regions, which are written anew.

    Git marks whole lines, so a conflict in a `count` takes in the sentence and the markers around it.
    """
    markers = conflict_markers(text)
    if not markers:
        return text
    # All of git's markers in a file have one length, which tells them from the line under a heading.
    conflicts = re.finditer(_CONFLICT.replace("SIZE", str(markers[0].size)), text, re.MULTILINE | re.VERBOSE)
    fenced = _all_lines(fenced_lines(text))
    line_at = _line_finder(text)
    found = [each for each in conflicts if line_at(each.start()) not in fenced]
    our_prose = _outside_regions(spliced(text, _sides(found)), name)
    resolved: list[re.Match[str]] = []
    # Each try parses the whole text, so conflicts are tried together, and in halves only where that fails.
    waiting = [found] if found and our_prose is not None else []
    while waiting:
        tried = waiting.pop()
        if our_prose == _outside_regions(spliced(text, _sides(found, theirs=set(tried))), name):
            resolved += tried
        elif len(tried) > 1:
            waiting += [tried[len(tried) // 2 :], tried[: len(tried) // 2]]
    return spliced(text, _sides(resolved))


def _sides(conflicts: list[re.Match[str]], theirs: Container[re.Match[str]] = ()) -> list[tuple[int, int, str]]:
    """Return the replacements that take their side of some conflicts, and our side of the rest."""
    return [(*each.span(), each["theirs" if each in theirs else "ours"]) for each in conflicts]


def _outside_regions(text: str, name: str) -> str | None:
    """Return a text with its regions emptied, or None if it has none or they cannot be read."""
    try:
        regions, _ = parse_document(text, name)
    except InputError:
        return None
    return spliced(text, [(*region.inner, "") for region in regions]) if regions else None


def refuse_conflicts(text: str, path: Path, name: str) -> None:
    """Refuse a document with a conflict, unless that is an example in a fence or `generate` can resolve it."""
    markers = conflict_markers(text)
    if not markers:
        return
    lines = list(_conflicting_lines(markers, fenced_lines(text), _region_lines(text, name), path))
    if lines:
        remedy = "resolve the conflict, or delete the file if it is a generated page, and run `proofsite generate`"
        raise refusal(Place(name, min(lines)), "it holds merge-conflict markers", remedy)


def _conflicting_lines(markers: list[Marker], fences: list[range], regions: list[range], path: Path) -> Iterator[int]:
    in_regions, fenced = _all_lines(regions), _all_lines(fences)
    outside_regions = [marker.line for marker in markers if marker.line not in in_regions]
    yield from (line for line in outside_regions if line not in fenced)
    # A conflict that takes in a region's own marker has doubled the text around it, wherever its two ends are.
    edges = {edge for region in regions for edge in (region.start - 1, region.stop)}
    for first, second in pairwise(markers):
        if first.opens and not second.opens and not edges.isdisjoint(range(first.line + 1, second.line)):
            yield first.line
    # Inside one fence, only git can tell a conflict from an example.
    if outside_regions and Git(path.resolve().parent).ask("ls-files", "--unmerged", "--", path.resolve().name):
        yield outside_regions[0]


def _region_lines(text: str, name: str) -> list[range]:
    """Return the lines between the markers of each region."""
    try:
        regions, _ = parse_document(text, name)
    except InputError:  # A conflict often leaves regions unpaired, and is then the fault to report.
        return []
    line_at = _line_finder(text)
    return [range(line_at(region.inner[0]) + 1, line_at(region.inner[1])) for region in regions]


def _line_finder(text: str) -> Callable[[int], int]:
    """Return a function that gives the number of the line that an offset is in."""
    line_ends = [found.end() for found in re.finditer("\n", text)]
    return lambda offset: bisect_right(line_ends, offset) + 1


def _all_lines(blocks: Sequence[range]) -> set[int]:
    return {line for block in blocks for line in block}
