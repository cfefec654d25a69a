"""What formats read from files: items, links and results. No fact holds a verdict or a sentence of ours.

All free text of a fact is in `known` and `fields`. Hiding walks those two and nothing else, so it cannot miss a field.
Any other attribute is a name that addresses are made from, a word that verdicts are made from, or a number.
"""

from collections.abc import Callable, Container, Mapping, Sequence
from datetime import date
from types import MappingProxyType
from typing import Literal, Self

from msgspec import Struct
from msgspec.structs import replace

from proofsite.model.claims import Basis
from proofsite.model.digests import digest
from proofsite.model.environments import Standing
from proofsite.model.lapses import Lapse
from proofsite.model.moves import Move
from proofsite.model.passed_over import PassedOver
from proofsite.model.problems import Place, quoted
from proofsite.model.runs import Break, Run
from proofsite.model.verdicts import Layer, Verdict, Word

Key = tuple[str, str, str]  # source, group, id
Fields = Mapping[str, str]
# `absent`: an optional source with no files. `carried`: one with no results, that has those of an earlier report.
# `unread`: a per-run source, in a report for generated pages.
Presence = Literal["present", "carried", "absent", "unread"]
# A link that `may-refine` is of a type that the config has not placed. It can hold a claim back, and proves nothing.
Relation = Literal["needs", "refines", "may-refine", "verified-by"]
# Tells whether a commit is known to be an ancestor of another, and not the same.
Precedes = Callable[[str, str], bool]

# The id that each id under `renamed` has in the end, by its source and that old id.
Renames = Mapping[tuple[str, str], str]

NO_RENAMES: Renames = MappingProxyType({})
NO_FIELDS: Fields = MappingProxyType({})
DEFAULT_GROUP = "all"
HIDDEN = "(hidden)"
# The flag of a result that passed only when it was tried again.
FLAKY = "flaky"
# The flag of a result that is no failure, and yet speaks against its item, as an expected failure does.
DOUBTFUL = "doubtful"
# The flag of a pass that proves too little to raise a verdict, and yet shows that a failure of its check is gone.
WEAK_PASS = "weak pass"
# The flag of a carried failure whose test passed in another source at the time, so that such a pass is no news.
CONTESTED = "contested"
# The flag of an earlier failure of a link, whose source has since had nothing to say about it.
UNANSWERED = "unanswered"

# The flag of a test that its runner knew of and did not run, as when it was deselected.
LEFT_OUT = "left out"
# The flag of a link to checks that prove only part of their claim.
PARTLY = "partly"
# The flag of a link to a parent that its name does not surely mean.
UNSURE = "unsure"
# The flag of a claim that tests may be tagged with which never reported.
MAY_LACK_TESTS = "may lack tests"
# The flag of a row whose id another row gives to something else.
TWO_MEANINGS = "two meanings"
# The check of a record that a person made.
SIGN_OFF = "sign-off"


class Originals:
    """A fact's text as it was before hiding. It is a plain class, so that printing a fact does not print this."""

    __slots__ = ("fields", "known")

    def __init__(self, known: Fields, fields: Fields) -> None:
        self.known = known
        self.fields = fields


class Fact(Struct, frozen=True, kw_only=True, gc=False):
    """Anything that was read from a team's data."""

    # The fields that its kind reads, such as `title`.
    known: Fields = NO_FIELDS
    # All its other fields, by the names that the data gives them.
    fields: Fields = NO_FIELDS
    # Fixed words that a format sets, never text from the data.
    flags: frozenset[str] = frozenset()
    # Set only if hiding changed this fact.
    originals: Originals | None = None

    def shown(self, name: str) -> str:
        """Return a known field as it may be published, which is empty if it is hidden."""
        return self.known.get(name, "")

    def private(self, name: str) -> str:
        """Return a known field even if it is hidden. This is for deciding, and must never reach a message."""
        if self.originals:
            return self.originals.known.get(name, "")
        return self.known.get(name, "")

    def is_hidden(self, name: str) -> bool:
        """Tell whether hiding took away all or part of a known field."""
        return self.shown(name) != self.private(name)

    def quote(self, name: str) -> str:
        """Return a known field in quotes for a message, or a placeholder if it is hidden."""
        if self.is_hidden(name) and not self.shown(name):
            return HIDDEN
        return quoted(self.shown(name))

    def fingerprint(self, name: str) -> str:
        """Return text that tells this field's value from others without giving a hidden one away."""
        if self.is_hidden(name):
            return digest(self.private(name))
        return self.shown(name)

    def unhidden(self) -> Self:
        """Return the fact with its hidden fields back in place. Like `private`, this is for deciding only."""
        if self.originals is None:
            return self
        return replace(self, known=self.originals.known, fields=self.originals.fields, originals=None)


class Result(Fact, frozen=True, kw_only=True):
    """One outcome of one check for one item, from one run and so in one environment."""

    check: str
    # The data's own word for the outcome, and the best verdict that this word can support.
    word: str
    outcome: Verdict
    run: Run
    place: Place
    seconds: float | None = None
    # The day that its file gives it.
    own_day: date | None = None
    # The field that it was nested in, if any. `hide_fields` names its fields below that one.
    under: str = ""
    # Set for a record or typed proof that no longer applies.
    lapse: Lapse | None = None

    @property
    def day(self) -> date | None:
        """When it was found: by its file, which a command may only have copied, or else by its run."""
        if self.own_day or not self.run.time:
            return self.own_day
        return self.run.time.date()


class SkippedWhole(Struct, frozen=True):
    """A file or class that was skipped as a whole, by digests: of its case, its name, and the files it may be in."""

    key: str
    name: str
    files: tuple[str, ...]


class Recorded(Result, frozen=True, kw_only=True):
    """What a record in `proof/` says of one link's tests, or a sign-off with its `by` and `note`."""

    link_key: str = ""
    # The digests of the names of the tests that passed, and of those that neither passed nor failed.
    passed: frozenset[str] = frozenset()
    skipped: frozenset[str] = frozenset()
    # Those of `skipped` that ran: expected failures, passes in doubt and partial rows.
    doubtful: frozenset[str] = frozenset()
    # Those of both that are rows of a ledger or a validation.
    rows: frozenset[str] = frozenset()
    # Those of `skipped` that stand for a whole file or class.
    wholes: frozenset[SkippedWhole] = frozenset()
    # The digests of the classes and modules that its tests are in, and of their files.
    homes: frozenset[str] = frozenset()
    test_files: frozenset[str] = frozenset()
    # The names of the tests that failed, and of the modules or classes that could not be run.
    failed: tuple[str, ...] = ()
    failed_to_run: tuple[str, ...] = ()
    # The tests that the judge took out of `failed`, since a run has passed them.
    mended: tuple[str, ...] = ()

    def skips_of(self, wholes: Container[str]) -> set[str]:
        """Return those of `skipped` that stand for one of some wholes."""
        return {whole.key for whole in self.wholes if whole.name in wholes}


class Targets(Struct, frozen=True):
    """What a link's name stands for. Links with the same name share one of these, however many results it has."""

    # Worst first.
    items: tuple[Key, ...] = ()
    group: str = ""
    # Those that count. One record may stand for several tests.
    results: tuple[Result, ...] = ()
    # One result for each occasion, record and outcome that they have, and so few however many they are.
    origins: tuple[Result, ...] = ()
    passed: int = 0
    failed: int = 0
    skipped: int = 0
    doubtful: int = 0
    # Rows of a ledger or a validation that are only partial.
    weak: int = 0
    standings: tuple[Standing, ...] = ()
    # The id, in quotes, of the item with the worst outcome that counts. It is empty if that is on a record.
    holder: str = ""
    # For a link that tags make: each item with an environment in which it is not tagged that way.
    for_others: frozenset[tuple[Key, str]] = frozenset()
    # The skips of whole files that are left out of `items`, since a record has their tests.
    excused: tuple[Key, ...] = ()
    # It names only items that are excluded.
    is_set_aside: bool = False
    # Why some of those passes no longer apply.
    lapses: tuple[Lapse, ...] = ()
    # The sources that its outcome comes from: if anything failed, only those with a failure.
    sources: tuple[str, ...] = ()
    # One of its results that is from a broken run or, with none of those, from a file that is left over.
    unsound: Result | None = None
    # The day of its oldest result that has one.
    day: date | None = None
    # These two are for a name that this run has no results for: something failed that may be its own, and a name
    # like it.
    may_have_failed: bool = False
    hint: str = ""

    @property
    def all_passed(self) -> bool:
        """Whether it has results, and every one is a pass that still applies."""
        return bool(self.passed) and not (self.failed or self.skipped or self.doubtful or self.weak or self.lapses)

    @property
    def has_results(self) -> bool:
        """Whether any of its tests has an outcome, even a skip."""
        return bool(self.results)


class Link(Fact, frozen=True, kw_only=True):
    """A name in one item that stands for others. The judge finds its targets."""

    relation: Relation
    # The field that the name was written in, which is also its key in `known`.
    field: str
    # For a link that tags make, whose name is the same in every claim: the claim.
    owner: Key | None = None
    targets: Targets = Targets()

    @property
    def name(self) -> str:
        """The name as it may be published, which is empty if it is hidden."""
        return self.shown(self.field)

    @property
    def private_name(self) -> str:
        """The name even if it is hidden, for finding its targets."""
        return self.private(self.field)

    @property
    def record_key(self) -> str:
        """What the records of its claim know the link by. It is not the name, which may be hidden later."""
        return digest(self.private_name)

    @property
    def key_in_history(self) -> str:
        """What an earlier failure of the link is found by. For a tag's, that outlasts a move to another group."""
        return key_in_history(self.record_key, self.owner)

    @property
    def key(self) -> str:
        """What a report knows the link by. Links with the same key stand for the same items."""
        if self.owner is None:
            return self.record_key
        return digest("\n".join([self.private_name, *self.owner]), 12)


def key_in_history(record_key: str, owner: Key | None) -> str:
    """Return the `key_in_history` of a link."""
    return record_key if owner is None else f"{record_key} {owner[0]}/{owner[2]}"


class Child(Struct, frozen=True, gc=False):
    """How a claim stands that names another as its parent."""

    identity: Key
    verdict: Verdict
    basis: Basis | None = None
    has_lapsed: bool = False
    standings: tuple[Standing, ...] = ()

    @property
    def id(self) -> str:
        """Its id."""
        return self.identity[2]


class Subject(Fact, frozen=True, kw_only=True):
    """A fact that results and links are about: an item or a group."""

    place: Place
    results: tuple[Result, ...] = ()
    links: tuple[Link, ...] = ()

    @property
    def title(self) -> str:
        """Its title, or nothing."""
        return self.known.get("title", "")

    def results_of(self, check: str) -> list[Result]:
        """Return its results of one check."""
        return [result for result in self.results if result.check == check]

    def links_of(self, relation: Relation) -> list[Link]:
        """Return its links of one relation."""
        return [link for link in self.links if link.relation == relation]

    def unhidden(self) -> Self:
        """Return the fact with the hidden fields of itself, its results and its links back in place."""
        results = tuple(result.unhidden() for result in self.results)
        links = tuple(link.unhidden() for link in self.links)
        return replace(super().unhidden(), results=results, links=links)


class Item(Subject, frozen=True, kw_only=True):
    """Something with an id and a page. A file may list the same one more than once."""

    source: str
    id: str
    group: str = ""
    # The data's own word for how it stands.
    status: str = ""
    # The names above it in its file, outermost first. They are for making names and finding links, and never shown.
    outline: tuple[str, ...] = ()
    # The files that have something to say about it, besides that of its place.
    other_files: tuple[str, ...] = ()
    # For a claim: its records, and the runs whose passes are older than a change to it or to its files.
    records: tuple[Recorded, ...] = ()
    lapses: tuple[Lapse, ...] = ()
    # For a claim: a hash of what its parents say, the globs that the claims above it cover, and the children that the
    # judge found to count, worst first.
    parents_hash: str = ""
    covers_above: frozenset[str] = frozenset()
    children: tuple[Child, ...] = ()
    # For an item that is carried without its hidden fields: its verdict with them, the keys of the links that named
    # it, and its tags as near ones.
    kept_verdict: Verdict | None = None
    link_keys: tuple[str, ...] = ()

    @property
    def key(self) -> Key:
        """What tells it from every other item."""
        return self.source, self.group, self.id

    @property
    def notes(self) -> str:
        """Its notes, or nothing."""
        return self.known.get("notes", "")


class GroupFacts(Subject, frozen=True, kw_only=True):
    """What a file says about a group itself. Most formats say nothing, and their groups are only names."""

    name: str


class Vocabulary(Struct, frozen=True, kw_only=True):
    """The words and names that one source uses."""

    legend: tuple[Word, ...] = ()
    # Statuses that are always counted, in this order, even if no item has them.
    levels: tuple[str, ...] = ()
    # The words that a `status=` filter may name besides the statuses, where they are not those of the legend.
    states: tuple[str, ...] = ()
    # Each layer in order, as it stands for an item that has no result in it.
    layers: tuple[Layer, ...] = ()
    decisive: str = ""
    # What the data calls the id, group, status and title, where it has names of its own for them.
    columns: Mapping[str, tuple[str, ...]] = {}


class SourceFacts(Fact, frozen=True, kw_only=True):
    """Everything that was read for one source."""

    name: str
    kind: str
    presence: Presence = "present"
    per_run: bool = False
    # It was read by a team's mapping, and not by a format of its own kind.
    mapped: bool = False
    files: tuple[str, ...] = ()
    runs: tuple[Run, ...] = ()
    items: tuple[Item, ...] = ()
    groups: tuple[GroupFacts, ...] = ()
    vocabulary: Vocabulary = Vocabulary()
    # The same id in two groups is one item that is listed twice, and not two items.
    ids_span_groups: bool = False
    # Rows with more cells than their header.
    ragged: tuple[Place, ...] = ()
    passed_over: tuple[PassedOver, ...] = ()
    # The files that have no records, and those for which the source's filter yields none.
    empty_files: tuple[str, ...] = ()
    filtered_files: tuple[str, ...] = ()
    # The environments that must each report, and where the config says so.
    environments: tuple[str, ...] = ()
    environments_place: Place = Place("")


def identity_in(item: Item, ids_span_groups: bool) -> Key:
    """Return what an item is known by in all its rows. That has no group if the ids of its source span groups."""
    if ids_span_groups:
        return item.source, "", item.id
    return item.source, (item.group or DEFAULT_GROUP).casefold(), item.id


def _no_files(name: str) -> Sequence[str]:
    return ()


def _not_known(commit: str, other: str) -> bool:
    return False


class ProjectFiles(Struct, frozen=True):
    """The files in a project's folder, for telling which one a name means, and the order of its commits.

    By default neither is at hand.
    """

    # Gives the path of each file with some name.
    named: Callable[[str], Sequence[str]] = _no_files
    folder: str = ""
    precedes: Precedes = _not_known


class Facts(Struct, frozen=True):
    """Everything that the judge is given."""

    title: str
    sources: tuple[SourceFacts, ...]
    # What pages call each source that is not to go by its name.
    labels: Mapping[str, str] = {}
    # Results that could verify or fail other items may exist, and were left unread.
    awaits_results: bool = False
    renames: Renames = NO_RENAMES
    moves: tuple[Move, ...] = ()
    # The rest is known only along with this run's results, so that generated pages never depend on it.
    # The breaks of runs that left no file, and the data files that no source reads.
    breaks: tuple[Break, ...] = ()
    unread_files: tuple[str, ...] = ()
    # The file, source and id of each record whose claim is gone.
    orphan_records: tuple[tuple[str, str, str], ...] = ()
    project_files: ProjectFiles = ProjectFiles()
    # By a link's `key_in_history`: its failures in an earlier report, where no carried result speaks for them.
    earlier_failures: Mapping[str, tuple[Result, ...]] = {}
