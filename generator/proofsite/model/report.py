"""A judged report: sources, their groups and items, and the findings about them."""

from collections import defaultdict
from datetime import date
from functools import cached_property
from typing import Literal

from msgspec import Struct

from proofsite.model.details import Case, Event, Evidence, Fields, Key, Scene, Task
from proofsite.model.problems import Place, quoted, refusal
from proofsite.model.verdicts import Tally, Verdict
from proofsite.model.wording import listed

Kind = Literal["ledger", "plan", "validation", "tests"]
Severity = Literal["error", "warning"]
# `absent`: an optional source with no files. `unread`: a per-run source, in a report for generated pages.
Presence = Literal["present", "absent", "unread"]

DEFAULT_GROUP = "all"


class Repeat(Struct, frozen=True):
    """One of several rows for the same item, or for the same layer of it."""

    place: Place
    status: str
    verdict: Verdict
    fields: Fields = {}
    layer: str = ""


class Item(Struct, frozen=True, kw_only=True):
    source: str
    group: str
    id: str
    status: str
    verdict: Verdict
    # These three never quote free text, so that `hide_fields` can keep such text off the site.
    claim: str
    reason: str
    next_step: str
    place: Place
    title: str = ""
    notes: str = ""
    rung: str = ""
    fields: Fields = {}
    detail: Event | Task | Scene | Case | None = None
    other_files: tuple[str, ...] = ()
    repeats: tuple[Repeat, ...] = ()
    page: str = ""

    @property
    def key(self) -> Key:
        return self.source, self.group, self.id

    @property
    def is_witness(self) -> bool:
        """Whether this row's own id was fired for real, which vouches for its pipeline."""
        return isinstance(self.detail, Event) and self.status in ("id", "id_drop") and not self.detail.synthetic

    @property
    def values(self) -> Fields:
        """Every field that has a value, by the name that the data gives it."""
        own = {"title": self.title, **(self.detail.values if self.detail else {}), "notes": self.notes}
        return self.fields | {name: value for name, value in own.items() if value}


class System(Struct, frozen=True):
    """What a native plan says about one of its groups."""

    name: str
    place: Place
    title: str = ""
    wave: str = ""
    status: str = ""
    evidence: tuple[Evidence, ...] = ()
    dependencies: tuple[str, ...] = ()
    dark: bool = False
    dark_blocker: str = ""
    fields: Fields = {}


class Group(Struct, frozen=True, kw_only=True):
    source: str
    name: str
    page: str
    items: tuple[Item, ...]
    tally: Tally
    system: System | None = None
    # A plain address, and the ids that differ only by case and so cannot have it.
    clashes: dict[str, list[str]] = {}

    @property
    def label(self) -> str:
        return f"{self.name} · {self.system.title}" if self.system and self.system.title else self.name


class Word(Struct, frozen=True):
    """A line of a legend."""

    word: str
    verdict: Verdict
    meaning: str = ""


class Source(Struct, frozen=True, kw_only=True):
    name: str
    kind: Kind
    page: str
    presence: Presence = "present"
    native: bool = True
    # Its verdicts could change once this run's test results are read.
    provisional: bool = False
    files: tuple[str, ...] = ()
    groups: tuple[Group, ...] = ()
    items: tuple[Item, ...] = ()
    tally: Tally = Tally()
    statuses: dict[str, int] = {}
    layers: dict[str, dict[str, int]] = {}
    decisive: str = ""
    legend: tuple[Word, ...] = ()
    fields: Fields = {}
    ragged: tuple[Place, ...] = ()


class Waived(Struct, frozen=True):
    reason: str
    until: date
    expired: bool = False


class Finding(Struct, frozen=True, kw_only=True):
    rule: str = ""
    severity: Severity = "error"
    source: str = ""
    group: str = ""
    id: str = ""
    place: Place
    message: str
    # Tells apart findings of one rule about one item, in words that don't change from run to run.
    subject: str = ""
    # How far a limit is overstepped, so that an old finding that grew counts as new.
    excess: int = 0
    waiver: Waived | None = None

    @property
    def key(self) -> Key:
        return self.source, self.group, self.id

    @property
    def waived(self) -> bool:
        return self.waiver is not None and not self.waiver.expired


class Report(Struct, frozen=True, dict=True):
    title: str
    sources: tuple[Source, ...]
    findings: tuple[Finding, ...] = ()
    # Some per-run data was left unread.
    lacks_run: bool = False

    @cached_property
    def items(self) -> list[Item]:
        return [item for source in self.sources for item in source.items]

    @cached_property
    def by_key(self) -> dict[Key, Item]:
        return {item.key: item for item in self.items}

    @cached_property
    def by_id(self) -> dict[str, list[Item]]:
        found = defaultdict(list)
        for item in self.items:
            found[item.id].append(item)
        return dict(found)

    @cached_property
    def by_name(self) -> dict[str, Source]:
        return {source.name: source for source in self.sources}

    @cached_property
    def _groups(self) -> dict[tuple[str, str], Group]:
        return {(source.name, group.name.casefold()): group for source in self.sources for group in source.groups}

    def group(self, source: str, name: str) -> Group | None:
        return self._groups.get((source, name.casefold()))

    def find(self, place: Place, id: str, source: str = "", group: str = "") -> Item | None:
        """The item that a user means by an id. An ambiguous id is refused."""
        matches = [
            item
            for item in self.by_id.get(id, ())
            if source in ("", item.source) and group.casefold() in ("", item.group.casefold())
        ]
        if len(matches) > 1:
            homes = listed([f"{item.source}/{item.group}" for item in matches])
            missing = "group" if len({item.source for item in matches}) == 1 else "source"
            raise refusal(place, f"the id {quoted(id)} is ambiguous: it stands in {homes}", f"name its {missing} too")
        return matches[0] if matches else None
