"""What a kind expects of a file, and the records that it gets back."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

from msgspec import Struct

from proofsite.files.tree import Tree, text_of
from proofsite.model.problems import Place


class Record(Struct, frozen=True):
    values: dict[str, Tree]
    place: Place

    def text(self, name: str) -> str:
        return text_of(self.values.get(name))


@dataclass
class Records:
    rows: list[Record] = field(default_factory=list)
    ragged: list[Place] = field(default_factory=list)
    # A table's header, and where it stands. Both are empty for a tree, and after a filter.
    columns: list[str] = field(default_factory=list)
    header: Place | None = None


@lru_cache(maxsize=4096)
def name_key(name: str) -> str:
    """`Live Level`, `live-level` and `liveLevel` all name the field `live_level`."""
    return re.sub(r"[\s_\-\ufeff\u200b]+", "", name.casefold())


@dataclass(frozen=True)
class Layout:
    # The fields that the kind reads. Others are passed on as they are spelt.
    names: tuple[str, ...] = ()
    id: tuple[str, ...] = ()
    status: tuple[str, ...] = ()
    # A word that is known by name, and one that is merely accepted, as by a catch-all pattern.
    is_status_word: Callable[[str], bool] = lambda _: False
    accepts_word: Callable[[str], bool] = lambda _: False
    # The key of a top-level object that holds the records.
    under: str = ""
    delimiter: str = ""
    columns: tuple[str, ...] = ()
    sheet: str = ""
    filter: str = ""
    filter_place: Place | None = None

    @cached_property
    def spellings(self) -> dict[str, str]:
        """Each expected field by its `name_key`, those that the filter mentions included."""
        mentioned = [plain or text for plain, text in re.findall(r'\.([A-Za-z_]\w*)|\.\[?"([^"]+)"', self.filter)]
        return {name_key(name): name for name in (*self.names, *reversed(mentioned)) if name}

    def respelt(self, names: Iterable[str]) -> list[str]:
        """The names as the kind spells them, unless that would make two of them equal."""
        given = list(names)
        taken = set(given)
        for index, name in enumerate(given):
            wanted = self.spellings.get(name_key(name), name)
            # A name that the filter spells exactly must reach it unchanged.
            in_filter = self.filter and re.search(rf"(?<!\w){re.escape(name)}(?!\w)", self.filter)
            if wanted not in taken and name not in self.names and not in_filter:
                given[index] = wanted
                taken.add(wanted)
        return given
