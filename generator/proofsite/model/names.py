"""Finding the item that an id in a link means, in any source."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from proofsite.model.facts import NO_RENAMES, Key, Renames
from proofsite.model.grouping import grouped

_LETTERS_OR_NUMBER = re.compile(r"[^\W\d_]+|\d+")
_WORD = re.compile(r"\w(?:[\w./-]*\w)?")
_LAST_PART = re.compile(r" ([^\W\d_][^\s\d]*\d\S*)$")

_ByHome = dict[str, list[Key]]


class Meant(NamedTuple):
    """The items that a name may mean. It is sure only of one that it names exactly."""

    keys: Sequence[Key] = ()
    is_sure: bool = False


class IdIndex:
    """Some items by their ids. `SOURCE/ID` settles an id that several have, or else `SOURCE/GROUP/ID` does."""

    def __init__(self, keys: Iterable[Key], renames: Renames = NO_RENAMES) -> None:
        """Take the items, and their former ids. One of those stands for its item, unless another has it now."""
        self._keys = list(dict.fromkeys(keys))
        self._by_id = grouped(self._keys, lambda key: key[2])
        self._homes: dict[str, tuple[_ByHome, _ByHome]] = {}
        former: dict[str, list[Key]] = {}
        for (source, old), new in renames.items():
            former.setdefault(old, []).extend(key for key in self._by_id.get(new, ()) if key[0] == source)
        self._by_id = {old: keys for old, keys in former.items() if keys} | self._by_id

    def __bool__(self) -> bool:
        return bool(self._keys)

    def exactly(self, name: str) -> Meant:
        """Return the items that have a name as it is written."""
        keys = self._by_id.get(name) or self.in_its_source(name)
        return Meant(keys, is_sure=len(keys) == 1)

    def in_its_source(self, name: str) -> list[Key]:
        """Return the items that a name stands for if it starts with their source."""
        keys = []
        for slash in re.finditer("/", name):
            home, own = name[: slash.start()], name[slash.end() :]
            if own in self._by_id:
                by_source, by_group = self._homes_of(own)
                keys += [*by_source.get(home, ()), *by_group.get(home.casefold(), ())]
        return keys

    def _homes_of(self, name: str) -> tuple[_ByHome, _ByHome]:
        """Return the items with an id by their source, and by that with their group. Each group may have the id."""
        if name not in self._homes:
            keys = self._by_id[name]
            by_group = grouped(keys, lambda key: f"{key[0]}/{key[1]}".casefold())
            self._homes[name] = grouped(keys, lambda key: key[0]), by_group
        return self._homes[name]

    def find(self, name: str) -> Meant:
        """Return the items that have a name or, with none, those that it was likely meant for."""
        meant = self.exactly(name)
        if meant.keys:
            return meant
        keys = self.spelt_like(name)
        # A list that was parted by spaces, or written with brackets and quotes.
        for word in words_in(name):
            keys = [*keys, *self.spelt_like(word), *self.in_its_source(word), *self.ending_with(word)]
        return Meant(list(dict.fromkeys(keys)))

    def spelt_like(self, name: str) -> list[Key]:
        """Return the items whose id is loosely the same as a name, as `SRS-5` is to `srs_05`."""
        return self._by_letters.get(loosely(name), [])

    def ending_with(self, name: str) -> list[Key]:
        """Return the items with a joined id whose last part is loosely a name: `login FR-1` for `FR-1`."""
        return self.by_last_part.get(loosely(name), [])

    @cached_property
    def by_last_part(self) -> dict[str, list[Key]]:
        """The items whose id ends with a word that could be an id by itself, by what `loosely` leaves of that."""
        parts = {key: _LAST_PART.search(key[2]) for key in self._keys if " " in key[2]}
        words = {key: loosely(part[1]) for key, part in parts.items() if part}
        return grouped(words, words.__getitem__)

    def all_names(self) -> Iterator[str]:
        """Yield each id, alone and with its source."""
        for name, keys in self._by_id.items():
            yield name
            yield from (f"{source}/{name}" for source, _, _ in keys)

    def name_of(self, key: Key) -> str:
        """Return the shortest name that means only one item."""
        source, group, name = key
        for written in (name, f"{source}/{name}"):
            if self.exactly(written).is_sure:
                return written
        return f"{source}/{group}/{name}"

    @cached_property
    def _by_letters(self) -> dict[str, list[Key]]:
        return grouped(self._keys, lambda key: loosely(key[2]))


def loosely(name: str) -> str:
    """Return what is left of an id without its letter case, separators and leading zeros."""
    return " ".join(part.lstrip("0") or "0" for part in _LETTERS_OR_NUMBER.findall(name.casefold())) or name


def words_in(text: str) -> list[str]:
    """Return the parts of a text that could each be an id. A slash may be in one, or part two."""
    words = _WORD.findall(text)
    return words + [part for word in words if "/" in word for part in word.split("/")]
