"""Finding live regions and code spans in Markdown. markdown-it-py decides what is code."""

import re
import shlex
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.token import Token

from proofsite.model.documents import Mention, Region
from proofsite.model.problems import Place, Problems, choose_from, quoted

NAMES = ("summary", "count", "table", "link", "legend", "assert")
_NEED_A_BLOCK = ("table", "legend")

_START = re.compile(rf"(?<!\\)<!--+\s*(?:/\s*proofsite\b|proofsite\s*:|proofsite\s+(?={'|'.join(NAMES)}))", re.I)
_TAG = re.compile("\ue000([0-9]+)\ue000")
# MkDocs nests content under these by four spaces, which CommonMark would take for code. A list item nests alike.
_CONTAINER = re.compile(r"^([ >]*)(?:!!! ?|\?\?\?\+? ?|===[!+]* |: +|\[\^[^\]\n]+\]: ?)", re.MULTILINE)
_LINE_START = re.compile(r"(?:[ \t>]|(?:[-*+]|\d+[.)])[ \t])*")
_BLANK_LINE = re.compile(r"\n[ \t>\r]*\n")
_CLOSE = "<!-- /proofsite -->"


class _Marker(NamedTuple):
    start: int
    end: int
    place: Place
    closes: bool
    words: str


@cache
def _parser() -> MarkdownIt:
    return MarkdownIt("commonmark", {"maxNesting": 100}).enable("table")


def parse_document(text: str, file: str, with_mentions: bool = False) -> tuple[list[Region], list[Mention]]:
    starts = list(_START.finditer(text))
    if not starts and not (with_mentions and "`" in text):
        return [], []
    # Tokens have no offsets, so each marker is numbered in a copy, and looked for among the tokens that are code.
    numbers = iter(range(len(starts)))
    tagged = _START.sub(lambda start: f"{start[0]}\ue000{next(numbers)}\ue000", text.replace("\ue000", "?"))
    tokens = _parser().parse(_CONTAINER.sub(r"\1-   ", tagged))
    spans = list(_code_spans(tokens))
    code = [token.content for token in tokens if token.type in ("fence", "code_block")] + [span.text for span in spans]
    examples = {int(number) for content in code for number in _TAG.findall(content)}
    problems = Problems()
    live = [start for number, start in enumerate(starts) if number not in examples]
    regions = list(_pair(text, _markers(text, live, file, problems), problems))
    problems.raise_any()
    return regions, spans


def _code_spans(tokens: list[Token]) -> Iterator[Mention]:
    line = 1
    for token in tokens:
        line = token.map[0] + 1 if token.map else line
        for child in token.children or ():
            if child.type == "code_inline":
                yield Mention(child.content, line)
            line += child.type in ("softbreak", "hardbreak")


def _markers(text: str, starts: list[re.Match[str]], file: str, problems: Problems) -> Iterator[_Marker]:
    for start in starts:
        place = Place(file, text.count("\n", 0, start.start()) + 1)
        end = text.find("-->", start.end())
        words = text[start.end() : end].rstrip("-")
        if end < 0 or "<!--" in words or _BLANK_LINE.search(words):
            problems.add(place, "this proofsite marker never ends", "end it with `-->`")
        else:
            yield _Marker(start.start(), end + 3, place, "/" in start[0], words)


def _pair(text: str, markers: Iterator[_Marker], problems: Problems) -> Iterator[Region]:
    waiting: tuple[_Marker, list[str]] | None = None
    after_bad_marker = False
    for marker in markers:
        if marker.closes and waiting:
            yield from _region(text, *waiting, marker, problems)
        elif marker.closes and not after_bad_marker:
            problems.add(marker.place, "this marker closes no region", "remove it; an `assert` needs none")
        elif waiting:
            _unclosed(waiting[0], problems)
        words = None if marker.closes else _words(marker, problems)
        after_bad_marker = not marker.closes and not words
        waiting = (marker, words) if words and words[0] != "assert" else None
        if words and words[0] == "assert":
            outer, inner = (marker.start, marker.end), (marker.end, marker.end)
            yield Region(name="assert", arguments=tuple(words[1:]), place=marker.place, outer=outer, inner=inner)
    if waiting:
        _unclosed(waiting[0], problems)


def _unclosed(marker: _Marker, problems: Problems) -> None:
    problems.add(marker.place, "this region is never closed", f"add `{_CLOSE}` where it ends")


def _words(marker: _Marker, problems: Problems) -> list[str] | None:
    try:
        name, *arguments = shlex.split(marker.words) or [""]
    except ValueError as error:
        problems.add(marker.place, f"this marker cannot be read ({error})", "quote its arguments as in a shell")
        return None
    if name.lower() not in NAMES:
        problems.add(marker.place, f"unknown marker {quoted(name)}", choose_from(name, NAMES))
        return None
    if name.lower() == "assert" and len(arguments) < 3:
        problems.add(marker.place, "this `assert` is incomplete", "write `assert SOURCE ID VERDICT`")
        return None
    return [name.lower(), *arguments]


def _region(text: str, opening: _Marker, words: list[str], closing: _Marker, problems: Problems) -> Iterator[Region]:
    name, inside = words[0], text[opening.end : closing.start]
    before = text[text.rfind("\n", 0, opening.start) + 1 : opening.start]
    line_end = text.find("\n", closing.end)
    after = text[closing.end : line_end if line_end >= 0 else None]
    starts_line = bool(_LINE_START.fullmatch(before))
    has_own_lines = "\n" in inside and not inside.partition("\n")[0].strip()
    is_block = starts_line and not after.strip() and (has_own_lines or name not in ("count", "link"))
    # A closing marker that far away was meant for another region, and refreshing would delete the text between.
    if _overruns(inside, is_short=name in ("count", "link") or not is_block):
        problem = f"this `{name}` region runs on to line {closing.place.line}, over text that it would replace"
        problems.add(opening.place, problem, f"add `{_CLOSE}` where it ends, or empty the region")
    elif name in _NEED_A_BLOCK and not is_block:
        problems.add(opening.place, f"a `{name}` cannot stand inside a line", "give each marker a line of its own")
    else:
        yield Region(
            name=name,
            arguments=tuple(words[1:]),
            place=opening.place,
            outer=(opening.start, closing.end),
            inner=(opening.end, closing.start),
            is_block=is_block,
            indent=re.sub(r"[^>\t]", " ", before) if is_block else "",
            newline="\r\n" if after.endswith("\r") or (line_end < 0 and "\r\n" in text) else "\n",
            starts_prose=starts_line and not is_block,
        )


def _overruns(inside: str, is_short: bool) -> bool:
    """What we write holds no comment, and leaves a block's closing marker on a line of its own."""
    has_paragraphs = bool(_BLANK_LINE.search(inside.strip(" \t\r\n>")))
    closes_in_prose = bool(inside.rpartition("\n")[2].strip(" \t>"))
    return "<!--" in inside or (has_paragraphs and (is_short or closes_in_prose))
