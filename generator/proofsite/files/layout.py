"""What a format expects of a file, and the records that it gets back."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain

from msgspec import Struct

from proofsite.files.tree import Tree, name_key, text_of
from proofsite.model.passed_over import PassedOver
from proofsite.model.problems import Place

# The field that has the nearest heading above a record in Markdown.
HEADING = "$heading"

# A field as a jq filter names it: `.name`, `."some name"` or `.["some name"]`.
_FIELD_IN_FILTER = re.compile(r'\.([A-Za-z_]\w*)|\.\[?"([^"]+)"')
# The same in an object's shorthand, `{name, "some name"}`, and in a pattern, `as {name: $variable}`.
_FIELD_IN_BRACES = re.compile(r'[{,]\s*(?:\$?([A-Za-z_]\w*)|"([^"]+)")\s*(?=[,}]|:\s*\$)')


class Record(Struct, frozen=True):
    """One row of a table, or one object of a tree."""

    values: dict[str, Tree]
    place: Place
    # The fields that come from a workbook's hidden columns. They are for reading by name, and for nothing else.
    hidden: tuple[str, ...] = ()
    # The group that it has by where it stands, if no field gives it one.
    group: str = ""
    # What its fields add to what it says, where a format cannot tell them from its text. Proof vouches for this too.
    more_words: str = ""
    # What a format tells its kind about the record, such as a reason to exclude it.
    flags: tuple[str, ...] = ()
    # The fields that hold links of which nobody has said whether they are parents.
    unread_links: tuple[str, ...] = ()

    def text(self, name: str) -> str:
        """Return a field as trimmed text, which is empty if the record lacks it."""
        return text_of(self.values.get(name))


@dataclass
class Records:
    """The records of one file."""

    rows: list[Record] = field(default_factory=list)
    ragged: list[Place] = field(default_factory=list)
    # A table's header, and where it stands. Both are empty for a tree, and after a filter.
    columns: list[str] = field(default_factory=list)
    header: Place | None = None
    # How many of a workbook's columns were left out because they are hidden.
    left_out: int = 0
    passed_over: list[PassedOver] = field(default_factory=list)

    @cached_property
    def field_names(self) -> list[str]:
        """A table's columns, or else every key that some record has."""
        if self.columns:
            return self.columns
        names: dict[str, Tree] = {}
        for row in self.rows:
            names.update(row.values)
        return list(names)


def _no_word(word: str) -> bool:
    return False


@dataclass(frozen=True)
class Layout:
    """How to find the records in a file, and which fields to look for."""

    # The fields that the format reads. Others are passed on as they are spelt.
    names: tuple[str, ...] = ()
    id: tuple[str, ...] = ()
    status: tuple[str, ...] = ()
    needs_status: bool = True
    # A word that is known by name, and one that is merely accepted, as by a catch-all pattern.
    is_status_word: Callable[[str], bool] = _no_word
    accepts_word: Callable[[str], bool] = _no_word
    means_failure: Callable[[str], bool] = _no_word
    # The key of a top-level object that holds the records.
    under: str = ""
    delimiter: str = ""
    columns: tuple[str, ...] = ()
    sheet: str = ""
    filter: str = ""
    filter_place: Place | None = None
    keeps_hidden_columns: bool = False
    # For Markdown: the fields that are prose, those that are lists of names, what an id is, and the hidden `name_key`s.
    prose: tuple[str, ...] = ()
    links: tuple[str, ...] = ()
    id_pattern: str = ""
    hidden_keys: frozenset[str] = frozenset()

    @classmethod
    def any_of(cls, layouts: Sequence["Layout"]) -> "Layout":
        """Return a layout for a table that may be of any of several formats."""
        return cls(
            names=tuple(chain.from_iterable(layout.names for layout in layouts)),
            status=tuple(chain.from_iterable(layout.status for layout in layouts)),
            is_status_word=lambda word: any(layout.is_status_word(word) for layout in layouts),
            accepts_word=lambda word: any(layout.accepts_word(word) for layout in layouts),
        )

    @cached_property
    def spellings(self) -> dict[str, str]:
        """Each expected field by its `name_key`. The filter's first spelling of a field wins."""
        mentioned = [plain or in_quotes for plain, in_quotes in _FIELD_IN_FILTER.findall(self.filter)]
        return {name_key(name): name for name in (*self.names, *reversed(mentioned)) if name}

    @cached_property
    def filter_fields(self) -> frozenset[str]:
        """The fields that the filter reads by name, as it spells them."""
        found = _FIELD_IN_FILTER.findall(self.filter) + _FIELD_IN_BRACES.findall(self.filter)
        return frozenset(plain or in_quotes for plain, in_quotes in found)

    def reads(self, name: str) -> bool:
        """Tell whether the format or the filter reads a field by name."""
        return name_key(name) in self.spellings or name in self.filter_fields

    def spells(self, name: str) -> bool:
        """Tell whether the format or the filter has a name in exactly this spelling."""
        return name in self.names or self._is_in_filter(name)

    def respelt(self, names: Iterable[str]) -> list[str]:
        """Return the names as the format spells them, unless that would make two of them equal."""
        given = list(names)
        taken = set(given)
        for index, name in enumerate(given):
            wanted = self.spellings.get(name_key(name), name)
            if wanted not in taken and not self.spells(name):
                given[index] = wanted
                taken.add(wanted)
        return given

    def _is_in_filter(self, name: str) -> bool:
        """Tell whether the filter spells a name exactly, in which case the name must reach it unchanged."""
        return bool(self.filter and re.search(rf"(?<!\w){re.escape(name)}(?!\w)", self.filter))
