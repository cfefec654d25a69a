"""Tags: the ids by which a test or a row of results says which claims it verifies."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from proofsite.model.digests import digest
from proofsite.model.facts import Key
from proofsite.model.names import loosely, words_in

# The sorts of tag. Each is also the known field of a result that has tags of that sort, one on each line.
FULL = "verifies"
# It proves only part of the claim.
PARTIAL = "verifies.partly"
# A pattern found it in a test's name, which may have to spell an id another way.
IN_NAME = "verifies.named"
# A runner's own tag, which may be no id at all.
FREE = "verifies.free"
# The hash of something that may be meant for an id. Only bad news counts for it.
NEAR = "verifies.near"
SORTS = (FULL, PARTIAL, IN_NAME, FREE, NEAR)

# The names of the two links that a claim gets from tags. Records know them by these.
TAGGED = "(tagged tests)"
PARTLY_TAGGED = "(tests tagged as partial proof)"
RECORD_KEYS = (digest(TAGGED), digest(PARTLY_TAGGED))

_NAME = re.compile(r"[^,;\n]+")


class Tag(NamedTuple):
    """One id that an item is tagged with."""

    name: str
    sort: str = FULL
    # False if only an old run of the item has it.
    is_current: bool = True
    is_hidden: bool = False


class UnknownTag(NamedTuple):
    """A tag that names no single claim."""

    item: Key
    tag: Tag
    # What would name each claim that it may mean.
    candidates: tuple[str, ...]


def names_in(text: str) -> Iterator[str]:
    """Yield the ids in a tag's value. Commas, semicolons or line breaks part them."""
    yield from filter(None, map(str.strip, _NAME.findall(text)))


def free_tag(text: str) -> str:
    """Return what is kept of a runner's own tag. It may be any text, so only its hash goes into a report."""
    return digest(text.strip().removeprefix("@"), 12)


def of_runner(text: str) -> Iterator[tuple[str, str]]:
    """Yield the sort and text of all that is kept of a runner's own tag."""
    yield FREE, free_tag(text)
    for near in near_tags(text):
        yield NEAR, near


def near_tag(name: str) -> str:
    """Return what is kept of something that may be meant for an id."""
    return digest(loosely(name), 12)


def near_tags(text: str) -> list[str]:
    """Return that for a text, and for each of its words."""
    return list(dict.fromkeys(map(near_tag, [text, *words_in(text)])))
