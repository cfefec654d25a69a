"""What shared code may ask of a kind. The defaults make a kind with one mapped status for each item."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path
from typing import NamedTuple, Protocol, TypeVar

from proofsite.config.sources import SourceOptions, StatusOptions
from proofsite.kinds import statuses
from proofsite.kinds.reader import Contents, MappedRow, SourceReader
from proofsite.kinds.scope import Scope
from proofsite.kinds.view import View
from proofsite.model import tags
from proofsite.model.claims import Claim
from proofsite.model.facts import Fields, Item, Key, ProjectFiles, Recorded, SourceFacts
from proofsite.model.findings import Rule
from proofsite.model.report import JudgedItem, Report, Ruling, Source
from proofsite.model.verdicts import Layer, Word


class Found(NamedTuple):
    """The items that the name in a link stands for."""

    items: Sequence[JudgedItem]
    # With no items: whether something failed that may be what the name means, and a name that is nearly the same.
    may_have_failed: bool = False
    hint: str = ""


AnyItem = TypeVar("AnyItem", bound=Item)
Inside = Callable[[str], Iterable[JudgedItem]]
Finder = Callable[[str], Found]
FromRows = Callable[[SourceReader, Iterable[MappedRow]], Contents]


class Memory(NamedTuple):
    """What report.json keeps of an item, so that a later run can tell a fix from a failure that merely vanished."""

    # The names of its own checks that passed, and that failed.
    passed: tuple[str, ...] = ()
    broken: tuple[str, ...] = ()


def _as_read(reader: SourceReader, source: SourceFacts) -> SourceFacts:
    return source


def _unchecked(source: SourceFacts, root: Path, today: date) -> SourceFacts:
    return source


class ContentsOf(Protocol):
    """Indexes some items, judged or not."""

    def __call__(self, items: Sequence[AnyItem], /) -> Callable[[str], Iterable[AnyItem]]:
        """Return a function from a whole to those of the items that lie in it."""


def _no_contents(items: Sequence[AnyItem]) -> Callable[[str], Iterable[AnyItem]]:
    return lambda whole: ()


def _in_nothing(item: Item, whole: str) -> bool:
    return False


def _no_files(name: str, items: Sequence[Item], project: ProjectFiles) -> set[str]:
    return set()


def _none_around(items: Sequence[JudgedItem]) -> Mapping[Key, Sequence[JudgedItem]]:
    return {}


def _no_values(item: Item) -> Fields:
    return {}


def _nowhere(item: Item) -> set[str]:
    return set()


def _only_itself(item: Item) -> str:
    return ""


def _no_memory(item: JudgedItem) -> Memory:
    return Memory()


@dataclass(frozen=True, kw_only=True)
class Kind:
    """One kind of source."""

    # Its name, and the keys that its sources have in the config.
    name: str
    options: type[SourceOptions] = StatusOptions

    # Reading. `from_rows` makes facts of the rows that a team's mapping selects. `finish` sees all the facts of
    # a source, whichever formats gave them, and may join them. Both run before hiding.
    from_rows: FromRows = statuses.from_rows
    finish: Callable[[SourceReader, SourceFacts], SourceFacts] = _as_read
    # Makes one item of this run's and the carried ones. With none, they are repeated rows, and the worst counts.
    joined: Callable[[Sequence[Item]], Item] | None = None

    # Its words. The ladder has the label of each rung of proof, weakest first.
    legend: tuple[Word, ...] = ()
    ladder: Mapping[str, str] = field(default_factory=dict)
    layer_labels: Mapping[str, str] = field(default_factory=dict)

    # Its fields: those that `hide_fields` may name even if no item has them now, other names for `group` and
    # `status` under `require`, those that a `status=` filter also looks at, and those that make up its claim.
    field_names: tuple[str, ...] = ()
    aliases: Mapping[str, str] = field(default_factory=dict)
    state_fields: tuple[str, ...] = ()
    claim_fields: tuple[str, ...] = ()
    # Those that a record vouches for, and any others whose change `diff` tells a reviewer of.
    vouched_fields: tuple[str, ...] = ()
    reviewed_fields: tuple[str, ...] = ()
    # Gives an item's own fields as text, for `export` and `require`.
    own_values: Callable[[Item], Fields] = _no_values
    # Fields that filters and columns may ask for, and that stand on an item's results.
    values_in_results: Callable[[Item], Fields] = _no_values

    # Proof. A kind with `claim_of` has claims, which take records and sign-offs. `checked` holds a source's facts
    # against the clock and git, and `files_of` gives the project's files behind a link's name and the items it found.
    claim_of: Callable[[Item], Claim] | None = None
    checked: Callable[[SourceFacts, Path, date], SourceFacts] = _unchecked
    files_of: Callable[[str, Sequence[Item], ProjectFiles], set[str]] = _no_files

    # Judging. `ruling_for` is its table of verdicts. Links name the items of a kind with an `index` as that says,
    # and any others by their ids. `tags_of` gives the claims that an item says it verifies, and `failures_around` the
    # failure of each whole module or class that an item is in.
    ruling_for: Callable[[Item, SourceFacts], Ruling] = statuses.ruling_for
    index: Callable[[Sequence[JudgedItem], ProjectFiles], Finder] | None = None
    # The failures on a record as items for that index, each with its name there as its id.
    failures_on: Callable[[Recorded], Iterable[Item]] | None = None
    tags_of: Callable[[Item], Iterable[tags.Tag]] = statuses.tags_of
    failures_around: Callable[[Sequence[JudgedItem]], Mapping[Key, Sequence[JudgedItem]]] = _none_around
    # Its groups and items stay in the order of the files, and are not sorted by group.
    keeps_order: bool = False
    # Its totals count every result, and not the status of every row.
    counts_results: bool = False

    # What comes after the judge.
    remember: Callable[[JudgedItem], Memory] = _no_memory
    # The group that an item stands for as a whole, as a module does that cannot be imported, and which items are in it.
    stands_for: Callable[[Item], str] = _only_itself
    lies_in: Callable[[Item, str], bool] = _in_nothing
    # For many questions about the same items: a function from such a group to the items that lie in it.
    contents_of: ContentsOf = _no_contents
    # The class and the module that an item is in, as `stands_for` would name them.
    homes_of: Callable[[Item], set[str]] = _nowhere
    rules: tuple[Rule[Scope], ...] = ()
    view: Callable[[Report, Source], View] = View
    # The package with a `templates` folder of its own, if it has one.
    templates: str = ""

    @property
    def has_claims(self) -> bool:
        """Whether its items are claims. Those of any other kind are results, which claims may rest on."""
        return self.claim_of is not None

    def height_of(self, rung: str) -> int:
        """Return how high a rung is on the ladder. No rung at all is as low as the lowest."""
        if rung not in self.ladder:
            return 0
        return list(self.ladder).index(rung)

    def values_of(self, item: Item, layers: Sequence[Layer] = ()) -> dict[str, str]:
        """Return every field of an item that has a value, by the name that the data gives it."""
        own = {"title": item.title, **self.own_values(item)}
        for layer in layers:
            own[layer.name] = layer.word
        own["notes"] = item.notes
        values = dict(item.fields)
        for name, value in own.items():
            if value:
                values[name] = value
        return values
