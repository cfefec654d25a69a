"""What every part of proofsite.yml is made from."""

from collections.abc import Iterator
from typing import Annotated, NamedTuple

from msgspec import Meta, Struct

Name = Annotated[str, Meta(min_length=1)]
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
