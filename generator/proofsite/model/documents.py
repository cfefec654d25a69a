"""Hand-written Markdown, with the live regions and code spans found in it."""

from pathlib import Path

from msgspec import Struct

from proofsite.model.problems import Place

AT_LEAST = "at-least="


class Region(Struct, frozen=True, kw_only=True):
    """A live region, or an `assert` marker."""

    name: str
    arguments: tuple[str, ...]
    place: Place
    # Offsets into the text, with and without the markers. An `assert` has one marker and nothing inside.
    outer: tuple[int, int]
    inner: tuple[int, int]
    # Its markers have lines of their own, so its content may span lines, each starting with `indent`.
    is_block: bool = False
    indent: str = ""
    newline: str = "\n"
    starts_prose: bool = False

    @property
    def floors(self) -> list[str]:
        """The arguments that make an `assert` one about a count, and not about an id."""
        return [argument for argument in self.arguments if argument.startswith(AT_LEAST)]


class Mention(Struct, frozen=True):
    """A code span, which may be an id."""

    text: str
    line: int


class Document(Struct, frozen=True, kw_only=True):
    """One Markdown file."""

    path: Path
    name: str
    # Its path below the docs folder, if it is part of the site.
    page: str | None
    text: str
    encoding: str
    title: str
    regions: tuple[Region, ...]
    mentions: tuple[Mention, ...]
    # If the file has merge conflicts within regions: its whole text. `text` has one side of each.
    conflicted: str = ""


class IdSpot(Struct, frozen=True):
    """Where an item's id stands in the Markdown that it is read from. Lines and columns count from 0."""

    line: int
    column: int
    written: str
    source: str
    group: str
    # With any other parts that a mapping gives it.
    id: str
