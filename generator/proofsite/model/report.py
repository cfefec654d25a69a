"""A judged report: sources, their groups and items, and the findings about them."""

from collections.abc import Iterable, Iterator
from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace

from proofsite.model.claims import Basis, name_of_test
from proofsite.model.environments import Standing
from proofsite.model.facts import (
    DOUBTFUL,
    NO_FIELDS,
    UNSURE,
    Fields,
    GroupFacts,
    Item,
    Key,
    Link,
    Presence,
    Result,
    Vocabulary,
    identity_in,
)
from proofsite.model.findings import Finding
from proofsite.model.grouping import grouped
from proofsite.model.lapses import Lapse
from proofsite.model.moves import Move
from proofsite.model.passed_over import PassedOver
from proofsite.model.problems import Place, quoted, refusal
from proofsite.model.runs import Break, Run
from proofsite.model.tags import UnknownTag
from proofsite.model.verdicts import Layer, Tally, Verdict
from proofsite.model.wording import listed

# The `check` of a result that stands for a whole row of a ledger or a validation.
ROW = "row"


class Ruling(Struct, frozen=True, kw_only=True, gc=False):
    """What a kind's table of verdicts says about one item."""

    verdict: Verdict
    # Three sentences: what the data claims, why the verdict is what it is, and what would raise it.
    claim: str
    reason: str
    next_step: str = ""
    # How high it stands on its kind's ladder of proof.
    rung: str = ""
    # For a verified claim: the weakest sort of proof that it needs. For one that would be: why that no longer applies.
    basis: Basis | None = None
    lapses: tuple[Lapse, ...] = ()
    # What the verdict rests on: some of the item's own results, and all those of some of its links.
    results: tuple[Result, ...] = ()
    links: tuple[Link, ...] = ()
    layers: tuple[Layer, ...] = ()
    # Its results are the runs of a test, and a link weighs each of them. Any other item counts by its verdict.
    is_of_runs: bool = False
    # For any other item with results: what those of each environment come to, if some environment has a name.
    by_environment: tuple[Result, ...] = ()
    standings: tuple[Standing, ...] = ()
    # Results that the data gives more than once, where once is expected.
    repeats: tuple[Result, ...] = ()
    # Set where the item's status and place follow from its results.
    status: str | None = None
    place: Place | None = None

    def rests_on(self) -> Iterator[Result]:
        """Yield every result that the verdict rests on."""
        yield from self.results
        for link in self.links:
            yield from link.targets.results


class JudgedItem(Item, frozen=True, kw_only=True):
    """An item with its address and its ruling. Only the judge makes one."""

    page: str
    ruling: Ruling

    @property
    def verdict(self) -> Verdict:
        """Its one verdict."""
        return self.ruling.verdict

    @property
    def reason(self) -> str:
        """Why it has that verdict."""
        return self.ruling.reason

    @property
    def layers(self) -> tuple[Layer, ...]:
        """How it stands in each layer of its source, if that has any."""
        return self.ruling.layers

    @property
    def standings(self) -> tuple[Standing, ...]:
        """How it stands in each environment that it has results in."""
        return self.ruling.standings

    @property
    def is_bad_news(self) -> bool:
        """Whether it failed, is expected to fail, or has a pass that is in doubt."""
        return self.verdict == "failed" or any(DOUBTFUL in result.flags for result in self.results)

    @property
    def check_name(self) -> str:
        """What a link and a record know it by. A test is the same test in every source, and a row is not."""
        name = name_of_test(self.group, self.id)
        if self.ruling.is_of_runs:
            return name
        return f"{self.source}/{name}"

    @property
    def checks(self) -> tuple[Result, ...]:
        """The results that count for a claim which rests on it. They come to no more than its own verdict."""
        ruling = self.ruling
        if ruling.is_of_runs:
            return ruling.results
        rows = [row for row in ruling.by_environment if row.outcome != "excluded"]
        if ruling.verdict in ("verified", "failed"):
            rows = [row for row in rows if row.outcome in ("verified", ruling.verdict)]
        else:
            rows = [replace(row, outcome="partial") if row.outcome == "verified" else row for row in rows]
        checks = [each for row in rows for each in self._in_each_run(row, row.run.environment)]
        if not any(row.outcome == ruling.verdict for row in rows):
            checks += self._in_each_run(as_result(self, ruling), None)
        return tuple(checks)

    def _in_each_run(self, row: Result, environment: str | None) -> list[Result]:
        """Return a pass once for each run that it is made of, in one environment or in all. Any of those may lapse."""
        if row.outcome != "verified":
            return [row]
        passes = [result for result in self.results if result.outcome == "verified"]
        own = {id(each.run): each for each in passes if environment in (None, each.run.environment)}
        if len(own) < 2:
            return [row]
        return [replace(row, run=each.run, place=each.place) for each in own.values()]


def as_result(item: Item, ruling: Ruling, fields: Fields = NO_FIELDS) -> Result:
    """Return what an item or one of its rows came to, as a result. That is from the least sure run that it needs."""
    runs = [result.run for result in ruling.results if result.outcome == ruling.verdict]
    runs = runs or [result.run for result in item.results] or [Run(item.source, (item.place.file,))]
    run = max(runs, key=lambda run: (not run.is_sound, run.is_earlier))
    return Result(check=ROW, word=item.status, outcome=ruling.verdict, run=run, place=item.place, fields=fields)


class Group(Struct, frozen=True, kw_only=True):
    """The items of a source that share a group name."""

    source: str
    name: str
    page: str
    items: tuple[JudgedItem, ...]
    tally: Tally
    # Where it first appears in the data, among the groups of its source.
    position: int = 0
    facts: GroupFacts | None = None
    # A plain address, and the ids that differ only by case and so cannot have it.
    clashes: dict[str, list[str]] = {}

    @property
    def title(self) -> str:
        """Its title, or nothing."""
        return self.facts.title if self.facts else ""

    @property
    def label(self) -> str:
        """Its name, with its title if it has one."""
        return f"{self.name} · {self.title}" if self.title else self.name


class Source(Struct, frozen=True, kw_only=True):
    """A source whose items are judged, merged and grouped."""

    name: str
    # What pages call it: the label in its config, or else its name.
    label: str
    kind: str
    page: str
    presence: Presence = "present"
    per_run: bool = False
    mapped: bool = False
    ids_span_groups: bool = False
    # Its items are claims. Those of any other source are results, which claims may rest on.
    has_claims: bool = False
    has_tests: bool = False
    # The order of its files means something.
    keeps_order: bool = False
    # Its verdicts could change once this run's results are read.
    provisional: bool = False
    files: tuple[str, ...] = ()
    runs: tuple[Run, ...] = ()
    # The breaks of its own runs. It is shaken by those, and by any in a run that could have had results for it.
    breaks: tuple[Break, ...] = ()
    is_shaken: bool = False
    groups: tuple[Group, ...] = ()
    items: tuple[JudgedItem, ...] = ()
    tally: Tally = Tally()
    # The source's own words, counted before repeats merge: as statuses, and in each layer.
    statuses: dict[str, int] = {}
    layers: dict[str, dict[str, int]] = {}
    # The environments that its items have results in, or that must report.
    environments: tuple[str, ...] = ()
    vocabulary: Vocabulary = Vocabulary()
    fields: Fields = NO_FIELDS
    ragged: tuple[Place, ...] = ()
    passed_over: tuple[PassedOver, ...] = ()
    empty_files: tuple[str, ...] = ()
    filtered_files: tuple[str, ...] = ()
    # Each set of items, and of groups, that need one another.
    item_cycles: tuple[tuple[Key, ...], ...] = ()
    group_cycles: tuple[tuple[str, ...], ...] = ()

    @property
    def has_results(self) -> bool:
        """Whether it has figures to show: this run's, or carried ones."""
        return self.presence in ("present", "carried")

    @property
    def earlier_runs(self) -> list[Run]:
        """The runs that its carried results are from, with those of one commit and environment as one."""
        runs = {run.occasion: run for run in self.runs if run.is_earlier}
        return list(runs.values())


def tallies_by_environment(source: Source, items: Iterable[JudgedItem]) -> dict[str, Tally]:
    """Count how some items of a source stand in each of its environments."""
    verdicts: dict[str, list[Verdict]] = {name: [] for name in source.environments}
    if verdicts:
        for item in items:
            for each in item.standings:
                verdicts[each.environment].append(each.verdict)
    return {name: Tally.of(own) for name, own in verdicts.items()}


class Report(Struct, frozen=True, dict=True):
    """Every source of a project, and what the rules found."""

    title: str
    sources: tuple[Source, ...]
    findings: tuple[Finding, ...] = ()
    # Every sign that a run broke.
    breaks: tuple[Break, ...] = ()
    unread_files: tuple[str, ...] = ()
    orphan_records: tuple[tuple[str, str, str], ...] = ()
    # The identities of each set of claims that are one another's parents.
    circles: tuple[tuple[Key, ...], ...] = ()
    unknown_tags: tuple[UnknownTag, ...] = ()
    moves: tuple[Move, ...] = ()

    @cached_property
    def items(self) -> list[JudgedItem]:
        """The items of all sources."""
        items: list[JudgedItem] = []
        for source in self.sources:
            items += source.items
        return items

    @cached_property
    def groups(self) -> list[Group]:
        """The groups of all sources."""
        groups: list[Group] = []
        for source in self.sources:
            groups += source.groups
        return groups

    @cached_property
    def by_key(self) -> dict[Key, JudgedItem]:
        """Each item by its source, group and id."""
        return {item.key: item for item in self.items}

    @cached_property
    def claims(self) -> dict[Key, JudgedItem]:
        """Each claim by its identity, which is what its parents and children know it by."""
        claims: dict[Key, JudgedItem] = {}
        for source in self.sources:
            if source.has_claims:
                claims |= {identity_in(item, source.ids_span_groups): item for item in source.items}
        return claims

    @cached_property
    def parents(self) -> dict[Key, list[JudgedItem]]:
        """The claims that each claim surely names as its parents, by its key."""
        parents: dict[Key, list[JudgedItem]] = {}
        for claim in self.claims.values():
            links = [link for link in claim.links_of("refines") if UNSURE not in link.flags]
            if identities := dict.fromkeys(identity for link in links for identity in link.targets.items):
                parents[claim.key] = [self.claims[identity] for identity in identities]
        return parents

    def children_of(self, claim: JudgedItem) -> list[JudgedItem]:
        """Return a claim's children, worst first. The excluded ones come last."""
        # The page of each of its parents asks too.
        if claim.key not in self._children:
            counted = [self.claims[child.identity] for child in claim.children]
            self._children[claim.key] = counted + self._excluded_children.get(claim.key, [])
        return self._children[claim.key]

    @cached_property
    def _children(self) -> dict[Key, list[JudgedItem]]:
        return {}

    @cached_property
    def _excluded_children(self) -> dict[Key, list[JudgedItem]]:
        children: dict[Key, list[JudgedItem]] = {}
        for key, parents in self.parents.items():
            for parent in parents if self.by_key[key].verdict == "excluded" else ():
                children.setdefault(parent.key, []).append(self.by_key[key])
        return children

    @cached_property
    def resting_on(self) -> dict[Key, list[list[JudgedItem]]]:
        """The claims that rest on each test or row: one list for each link to it, which thousands may share."""
        sharing: dict[str, list[JudgedItem]] = {}
        resting: dict[Key, list[list[JudgedItem]]] = {}
        for claim in self.claims.values():
            for link in claim.links_of("verified-by") if claim.verdict != "excluded" else ():
                claims = sharing.setdefault(link.key, [])
                if not claims:
                    for key in link.targets.items:
                        resting.setdefault(key, []).append(claims)
                claims.append(claim)
        return resting

    @cached_property
    def by_id(self) -> dict[str, list[JudgedItem]]:
        """The items that have each id."""
        return grouped(self.items, lambda item: item.id)

    @cached_property
    def by_name(self) -> dict[str, Source]:
        """Each source by its name."""
        return {source.name: source for source in self.sources}

    @cached_property
    def _groups_by_name(self) -> dict[tuple[str, str], Group]:
        return {(group.source, group.name.casefold()): group for group in self.groups}

    @cached_property
    def _namesakes(self) -> dict[tuple[str, str], list[JudgedItem]]:
        """The items that share their id with others, by that and their group."""
        items = [item for alike in self.by_id.values() if len(alike) > 1 for item in alike]
        return grouped(items, lambda item: (item.id, item.group.casefold()))

    def label_of(self, source: str) -> str:
        """Return what pages call a source, which may be one that only the history has."""
        if source in self.by_name:
            return self.by_name[source].label
        return source

    def group(self, source: str, name: str) -> Group | None:
        """Return the group with that name, in any letter case."""
        return self._groups_by_name.get((source, name.casefold()))

    def find(self, place: Place, id: str, source: str = "", group: str = "") -> JudgedItem | None:
        """Return the item that a user means by an id. An ambiguous id is refused."""
        matches = self.by_id.get(id, [])
        if group and len(matches) > 1:
            matches = self._namesakes.get((id, group.casefold()), [])
        if source:
            matches = [item for item in matches if item.source == source]
        if group:
            matches = [item for item in matches if item.group.casefold() == group.casefold()]
        if not matches:
            return None
        if len(matches) == 1:
            return matches[0]
        homes = listed([f"{item.source}/{item.group}" for item in matches])
        sources = {item.source for item in matches}
        missing = "group" if len(sources) == 1 else "source"
        raise refusal(place, f"the id {quoted(id)} is ambiguous: it stands in {homes}", f"name its {missing} too")
