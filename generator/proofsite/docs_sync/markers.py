"""Finding the markers in a document, and pairing them into live regions."""

import re
import shlex
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from proofsite.docs_sync.code_spans import find_code
from proofsite.model.documents import AT_LEAST, Mention, Region
from proofsite.model.problems import Place, Problems, choose_from, quoted

_NAMES = ("summary", "status", "count", "table", "link", "legend", "badge", "assert")
_NEED_A_BLOCK = ("status", "table", "legend")
# The regions whose content is a few words.
SHORT_REGIONS = ("count", "link", "badge")

_START = re.compile(rf"(?<!\\)<!--+\s*(?:/\s*proofsite\b|proofsite\s*:|proofsite\s+(?={'|'.join(_NAMES)}))", re.I)
_END = "-->"
_LINE_START = re.compile(r"(?:[ \t>]|(?:[-*+]|\d+[.)])[ \t])*")
_BLANK_LINE = re.compile(r"\n[ \t>\r]*\n")
_CLOSE = "<!-- /proofsite -->"


class _Marker(NamedTuple):
    start: int
    end: int
    place: Place
    closes: bool
    text: str


class _Opening(NamedTuple):
    """A marker that opens a region, with its words."""

    marker: _Marker
    name: str
    arguments: tuple[str, ...]


def parse_document(text: str, file: str, with_mentions: bool = False) -> tuple[list[Region], list[Mention]]:
    """Return a document's regions and code spans. Without `with_mentions`, the spans may be left out."""
    starts = list(_START.finditer(text))
    if not starts and not (with_mentions and "`" in text):
        return [], []
    code = find_code(text, [start.end() for start in starts])
    problems = Problems()
    live_starts = [start for start in starts if start.end() not in code.offsets]
    regions = list(_regions(text, _markers(text, live_starts, file, problems), problems))
    problems.raise_any()
    return regions, code.spans


def _markers(text: str, starts: list[re.Match[str]], file: str, problems: Problems) -> Iterator[_Marker]:
    line, counted_to = 1, 0
    for start in starts:
        line += text.count("\n", counted_to, start.start())
        counted_to = start.start()
        place = Place(file, line)
        end = text.find(_END, start.end())
        inside = text[start.end() : end].rstrip("-")
        if end < 0 or "<!--" in inside or _BLANK_LINE.search(inside):
            problems.add(place, "this proofsite marker never ends", f"end it with `{_END}`")
        else:
            yield _Marker(start.start(), end + len(_END), place, "/" in start[0], inside)


def _regions(text: str, markers: Iterable[_Marker], problems: Problems) -> Iterator[Region]:
    waiting: _Opening | None = None
    # A marker that could not be read was reported, and its closing marker need not be too.
    last_was_unreadable = False
    for marker in markers:
        if marker.closes:
            if waiting:
                yield from _region(text, waiting, marker, problems)
            elif not last_was_unreadable:
                problems.add(marker.place, "this marker closes no region", "remove it; an `assert` needs none")
            waiting, last_was_unreadable = None, False
            continue
        _refuse_unclosed(waiting, problems)
        waiting = _opening(marker, problems)
        last_was_unreadable = waiting is None
        if waiting and waiting.name == "assert":
            yield _assertion(waiting)
            waiting = None
    _refuse_unclosed(waiting, problems)


def _refuse_unclosed(opening: _Opening | None, problems: Problems) -> None:
    if opening:
        problems.add(opening.marker.place, "this region is never closed", f"add `{_CLOSE}` where it ends")


def _opening(marker: _Marker, problems: Problems) -> _Opening | None:
    try:
        name, *arguments = shlex.split(marker.text) or [""]
    except ValueError as error:
        problems.add(marker.place, f"this marker cannot be read ({error})", "quote its arguments as in a shell")
        return None
    if name.lower() not in _NAMES:
        problems.add(marker.place, f"unknown marker {quoted(name)}", choose_from(name, _NAMES))
        return None
    fewest = 2 if any(argument.startswith(AT_LEAST) for argument in arguments) else 3
    if name.lower() == "assert" and len(arguments) < fewest:
        remedy = "write `assert SOURCE ID VERDICT`, or `assert SOURCE VERDICT at-least=N`"
        problems.add(marker.place, "this `assert` is incomplete", remedy)
        return None
    return _Opening(marker, name.lower(), tuple(arguments))


def _assertion(opening: _Opening) -> Region:
    marker = opening.marker
    outer, inner = (marker.start, marker.end), (marker.end, marker.end)
    return Region(name=opening.name, arguments=opening.arguments, place=marker.place, outer=outer, inner=inner)


def _region(text: str, opening: _Opening, closing: _Marker, problems: Problems) -> Iterator[Region]:
    marker, name = opening.marker, opening.name
    before, inside, after = (
        line_before(text, marker.start),
        text[marker.end : closing.start],
        _rest_of_line(text, closing),
    )
    starts_line = bool(_LINE_START.fullmatch(before))
    has_own_lines = "\n" in inside and not inside.partition("\n")[0].strip()
    is_block = starts_line and not after.strip() and (has_own_lines or name not in SHORT_REGIONS)
    # A closing marker that far away was meant for another region, and refreshing would delete the text between.
    if _overruns(inside, is_short=name in SHORT_REGIONS or not is_block):
        problem = f"this `{name}` region runs on to line {closing.place.line}, over text that it would replace"
        problems.add(marker.place, problem, f"add `{_CLOSE}` where it ends, or empty the region")
        return
    if name in _NEED_A_BLOCK and not is_block:
        problems.add(marker.place, f"a `{name}` cannot stand inside a line", "give each marker a line of its own")
        return
    yield Region(
        name=name,
        arguments=opening.arguments,
        place=marker.place,
        outer=(marker.start, closing.end),
        inner=(marker.end, closing.start),
        is_block=is_block,
        indent=re.sub(r"[^>\t]", " ", before) if is_block else "",
        newline=_newline(text, after),
        # A badge is HTML, and so may have a line to itself.
        starts_prose=starts_line and not is_block and (name != "badge" or bool(after.strip())),
    )


def line_before(text: str, offset: int) -> str:
    """Return what stands on a line before an offset."""
    return text[text.rfind("\n", 0, offset) + 1 : offset]


def _rest_of_line(text: str, marker: _Marker) -> str:
    """Return what follows a marker on its line, with the line's end if it has one."""
    end = text.find("\n", marker.end)
    if end < 0:
        return text[marker.end :]
    return text[marker.end : end + 1]


def _newline(text: str, line: str) -> str:
    """Return the end of a line or, for a last line that has none, the kind that the text uses."""
    if line.endswith("\n"):
        return "\r\n" if line.endswith("\r\n") else "\n"
    return "\r\n" if "\r\n" in text else "\n"


def _overruns(inside: str, is_short: bool) -> bool:
    """Tell whether a region holds what we never write: a comment, or paragraphs in a region that cannot have them."""
    has_paragraphs = bool(_BLANK_LINE.search(inside.strip(" \t\r\n>")))
    closes_in_prose = bool(inside.rpartition("\n")[2].strip(" \t>"))
    return "<!--" in inside or (has_paragraphs and (is_short or closes_in_prose))
