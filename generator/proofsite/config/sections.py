"""What every part of proofsite.yml is made from."""

from collections.abc import Iterator
from typing import Annotated, NamedTuple

from msgspec import Meta, Struct

# Marks a key or list entry that, if it is written, needs a value. YAML reads `id: #12` as a key with none.
NEEDS_VALUE = Meta(extra={"needs_value": True}, extra_json_schema={"not": {"type": "null"}})

Name = Annotated[str, Meta(min_length=1, pattern=r"\S"), NEEDS_VALUE]
# Unlike a name, it may be an explicit "".
Word = Annotated[str, NEEDS_VALUE]
Words = Annotated[tuple[Word, ...], NEEDS_VALUE]
Texts = tuple[str, ...]
Count = Annotated[int, Meta(ge=0)]


class Section(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A mapping in the config. Its attributes are its keys."""


class Fault(NamedTuple):
    """Something wrong with a key that its type cannot say."""

    key: str
    problem: str
    remedy: str


Faults = Iterator[Fault]


class EvidenceKinds(Section, frozen=True, kw_only=True):
    """A team's own words for evidence."""

    proof: Texts = ()
    note: Texts = ()
