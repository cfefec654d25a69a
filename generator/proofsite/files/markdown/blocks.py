"""Markdown to a flat list of blocks. Front matter, comments and the content of live regions are left out."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import pairwise
from typing import TYPE_CHECKING, Any, Literal

from proofsite.files import limits
from proofsite.files.markdown.inline import InlineReader
from proofsite.files.markdown.parser import MAX_NESTING, containers_as_items, parser
from proofsite.model.problems import Place, refusal

if TYPE_CHECKING:
    from markdown_it.token import Token

Sort = Literal["heading", "paragraph", "table", "fence", "code", "html", "rule"]

_SORTS: dict[str, Sort] = {
    "heading_open": "heading",
    "paragraph_open": "paragraph",
    "table_open": "table",
    "fence": "fence",
    "code_block": "code",
    "html_block": "html",
    "hr": "rule",
}
_OPENS_FRONT_MATTER = r"\A---[ \t]*\n(?=(?:#.*\n)*[\w-]+:)"
_FRONT_MATTER = re.compile(rf"{_OPENS_FRONT_MATTER}[\s\S]*?\n(?:---|\.\.\.)[ \t]*$", re.MULTILINE)
_OPENS_REGION = r"<!--+\s*proofsite\s*:(?!\s*assert)"
_CLOSES_REGION = r"<!--+\s*/\s*proofsite\s*-+>"
# A code span is matched whole, so that a comment in it stays.
_COMMENT = re.compile(
    rf"(?<!`)(`++).+?(?<!`)\1(?!`)|{_OPENS_REGION}(?:(?!{_OPENS_REGION}).)*?{_CLOSES_REGION}|<!--.*?-->",
    re.DOTALL | re.IGNORECASE,
)
_CELL_BORDER = re.compile(r"(?<!\\)\|")
_BEFORE_CELLS = re.compile(r"[\s>]*")
_ANCHOR = re.compile(r"\{:? ?#[^{}]*\}$")
# The title of a fold is read as a line of text.
_SUMMARY = re.compile(r"^ {0,3}(?:<details\b[^<>\n]*> *)?<summary>(.*)</summary> *$", re.MULTILINE)
# A row, a box, or a line that starts with a word with a digit in it, as an id does.
_MAYBE_AN_ITEM = re.compile(r"\||\[.?\]|^[^\w\n]*+(?:[^\s\d]*+\d|\w+ \d)", re.MULTILINE)
# Markdown right below such a line would pass for HTML.
_WRAPPER = re.compile(
    r"^ {0,3}(?:</?(?:details|div|section|center)\b[^<>\n]*>|<a [^<>\n]*(?:></a|/)>| )+$",
    re.MULTILINE,
)
# So would that below any other tag. As a processing instruction, it is HTML that ends with its line.
_LONE_TAG = re.compile(
    r"^( {0,3})</?(?!(?:table|t[rhd]|pre|script|style|textarea)\b)[a-z][\w-]*(?: [^<>\n]*)?/?> *$", re.MULTILINE
)
# Text that was saved from a terminal has these.
_COLOUR = re.compile(r"\x1b\[[0-9;]*[mK]")
_UNCLOSED_REMEDY = "close it, since nothing after it would be read"


@dataclass(frozen=True)
class Block:
    """A heading, a paragraph, a table or the like. Lines count from 0."""

    sort: Sort
    lines: range
    # The list items that it is in, each by a number, outermost first.
    items: tuple[int, ...] = ()
    starts_item: bool = False
    level: int = 0
    # For a heading, a paragraph or HTML: each line, without comments and without the marks of what it is in.
    texts: tuple[str, ...] = ()

    @property
    def heading(self) -> str:
        """The Markdown of a heading, without the anchor that MkDocs lets it have."""
        return _ANCHOR.sub("", " ".join(self.texts)).rstrip()


@dataclass
class Markdown:
    """One parsed file."""

    name: str
    lines: list[str]
    inline: InlineReader
    blocks: list[Block] = field(default_factory=list)

    @cached_property
    def code_lines(self) -> set[int]:
        """The lines in blocks of code."""
        return {line for block in self.blocks if block.sort in ("fence", "code") for line in block.lines}

    def place(self, line: int) -> Place:
        """Return the place of a line."""
        return Place(self.name, line + 1)

    def cells(self, line: int) -> list[range]:
        """Return where each cell of a table's row stands in its line. The parser gives no cell past the header's."""
        text = self.lines[line].rstrip()
        before = _BEFORE_CELLS.match(text)
        assert before
        borders = [border.start() for border in _CELL_BORDER.finditer(text, before.end())]
        if borders[:1] != [before.end()]:
            borders.insert(0, before.end() - 1)
        if borders[-1] != len(text) - 1:
            borders.append(len(text))
        return [range(left + 1, right) for left, right in pairwise(borders)]

    def cell_texts(self, line: int) -> list[str]:
        """Return the Markdown in each cell of a table's row."""
        texts = [self.lines[line][cell.start : cell.stop] for cell in self.cells(line)]
        return [without_comments(text).replace("\\|", "|").strip() for text in texts]


def parse_markdown(text: str, name: str) -> Markdown:
    """Return a file's blocks. Refuse a file in which something that is never closed swallows the rest."""
    text = _COLOUR.sub("", text)
    if re.match(_OPENS_FRONT_MATTER, text) and not _FRONT_MATTER.match(text):
        raise refusal(Place(name, 1), "this front matter is never closed", "end it with a line of `---`")
    references: dict[str, Any] = {}
    document = Markdown(name, text.split("\n"), InlineReader(references))
    body = _FRONT_MATTER.sub(_without_front_matter, text).replace("\u00a0", " ")
    body = containers_as_items(_LONE_TAG.sub(r"\1<?tag?>", _WRAPPER.sub("", _SUMMARY.sub(r"\1", body))))
    tokens = parser(with_inline=False).parse(body + "\n", references)
    region: Block | None = None
    for block in _blocks_in(tokens, document):
        source = "\n".join(document.lines[block.lines.start : block.lines.stop]) if block.sort == "html" else ""
        if region is None:
            document.blocks.append(replace(block, sort="paragraph") if _only_starts_as_html(block, source) else block)
        for marker in re.finditer(f"({_OPENS_REGION})|{_CLOSES_REGION}", source, re.IGNORECASE):
            region = block if marker[1] else None
    if region:
        raise refusal(document.place(region.lines.start), "this live region is never closed", _UNCLOSED_REMEDY)
    return document


def _only_starts_as_html(block: Block, source: str) -> bool:
    """Tell whether a block is words after a comment, which CommonMark takes for HTML."""
    words = "".join(block.texts)
    return "<!--" in source.partition("\n")[0] and bool(words) and not words.startswith("<")


def without_comments(text: str) -> str:
    """Return Markdown without its comments and live regions. No line moves."""
    if "<!--" not in text:
        return text
    return _COMMENT.sub(lambda match: match[0] if match[1] else _only_line_ends(match), text)


def without_remarks(text: str) -> str:
    """Return Markdown without its comments, but with its live regions. No line moves."""
    return _COMMENT.sub(lambda match: match[0] if _is_shown(match) else _only_line_ends(match), text)


def _is_shown(match: re.Match[str]) -> bool:
    return bool(match[1] or re.match(r"<!--+[\s/]*proofsite", match[0], re.IGNORECASE))


def _without_front_matter(match: re.Match[str]) -> str:
    """Keep what stands between two rules, where a heading shows that it is no front matter."""
    return match[0] if "\n##" in match[0] else _only_line_ends(match)


def _only_line_ends(match: re.Match[str]) -> str:
    return "\n" * match[0].count("\n")


def _blocks_in(tokens: list["Token"], document: Markdown) -> Iterator[Block]:
    items: tuple[int, ...] = ()
    for position, token in enumerate(tokens):
        if token.type == "list_item_open":
            items += (position,)
        elif token.type == "list_item_close":
            items = items[:-1]
        if not token.map:
            continue
        if token.level >= MAX_NESTING - 1:
            raise limits.too_deep(document.place(token.map[0]))
        if sort := _SORTS.get(token.type):
            _refuse_unclosed(token, document)
            content = tokens[position + 1].content if sort in ("heading", "paragraph") else token.content.rstrip("\n")
            if sort == "paragraph":
                content = content.replace("\\\n", "\n")  # A backslash only breaks the line.
            yield Block(
                sort=sort,
                lines=range(token.map[0], min(token.map[1], len(document.lines))),
                items=items,
                starts_item=items[-1:] == (position - 1,),
                level=int(token.tag[1]) if sort == "heading" else 0,
                texts=() if sort in ("fence", "code") else tuple(map(str.strip, without_comments(content).split("\n"))),
            )


def _refuse_unclosed(token: "Token", document: Markdown) -> None:
    assert token.map
    first, end = token.map
    if token.type == "fence" and _is_unclosed_fence(token, end - first):
        raise refusal(document.place(first), "this code fence is never closed", _UNCLOSED_REMEDY)
    if token.type == "html_block" and token.content.lstrip().startswith("<!--") and "-->" not in token.content:
        raise refusal(document.place(first), "this comment is never closed", _UNCLOSED_REMEDY)


def _is_unclosed_fence(token: "Token", lines: int) -> bool:
    """Tell whether a fence is left open, over something that could be an item."""
    if not _MAYBE_AN_ITEM.search(token.content):
        return False
    # It may have taken the end of a later block for its own.
    if re.search(rf"^{token.markup}[a-z]", token.content, re.MULTILINE):
        return True
    # With its closing line, it has two lines more than its content. In a list, the item's end closes it too.
    return token.level == 0 and lines == token.content.count("\n") + 1
