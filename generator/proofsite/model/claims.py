"""Claims: items that say what is true, and that proof can be recorded for."""

import shlex
import unicodedata
from collections.abc import Mapping
from typing import Literal, NamedTuple, get_args

import msgspec

from proofsite.model.digests import digest

# What a verified claim rests on: this run, an earlier run or a sign-off, or evidence that was typed in.
Basis = Literal["run", "record", "word"]
BASES: tuple[Basis, ...] = get_args(Basis)
BASIS_LABELS: dict[Basis, str] = {"run": "by this run", "record": "on a checked record", "word": "on its word"}

# The words under `verification` for which a sign-off is proof.
CHECKED_BY_A_PERSON = ("manual", "inspection", "review", "analysis", "demonstration")

# The part of a claim that stands for the title and text of its parents.
OF_PARENTS = "parent"
# In hexadecimal digits. Records catch drift and not forgery, so 64 bits are plenty.
HASH_LENGTH = 16


class Claim(NamedTuple):
    """What a proof of some item vouches for. It has hidden text too, so only its hashes may be published."""

    # The text of each part that it has, such as its title.
    parts: Mapping[str, str]
    # The globs of the files that its proof depends on.
    covers: tuple[str, ...]
    # Results count for it, so they are worth recording.
    is_started: bool
    # Its proof is due.
    is_due: bool

    @property
    def hashes(self) -> dict[str, str]:
        """The hash of each part."""
        return {name: digest(text, HASH_LENGTH) for name, text in self.parts.items()}

    @property
    def own_hash(self) -> str:
        """One hash of all its parts but what its parents say."""
        return hash_of_pairs({name: text for name, text in self.parts.items() if name != OF_PARENTS})

    @property
    def hash(self) -> str:
        """One hash of all its parts."""
        return hash_of_pairs(self.parts)


def as_read(text: str) -> str:
    """Return a part of a claim without what depends on how its file was saved: line ends, accents and spaces' forms."""
    return unicodedata.normalize("NFC", text).replace("\r\n", "\n").replace("\N{NO-BREAK SPACE}", " ")


def hash_of_pairs(pairs: Mapping[str, str]) -> str:
    """Return one hash of some names and their values, in whatever order they come."""
    return digest(msgspec.json.encode(sorted(pairs.items())).decode(), HASH_LENGTH)


def name_of_test(group: str, id: str) -> str:
    """Return what a test is known by in any source and in any record."""
    return f"{group}::{id}"


def record_command(id: str, *options: str) -> str:
    """Return the command that records proof of an id, as a POSIX shell takes it."""
    if id.startswith("-"):
        return shlex.join(["proofsite", "record", *options, "--", id])
    return shlex.join(["proofsite", "record", id, *options])
