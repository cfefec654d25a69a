"""Which tests and rows of results are tagged with each claim."""

from collections.abc import Iterable, Sequence
from functools import cached_property

from msgspec.structs import replace

from proofsite.kinds.catalog import kind_named
from proofsite.kinds.kind import Kind
from proofsite.model import tags
from proofsite.model.facts import PARTLY, Item, Key, Link, SourceFacts, identity_in
from proofsite.model.grouping import grouped
from proofsite.model.names import IdIndex, Meant
from proofsite.model.report import JudgedItem, Source
from proofsite.model.tags import Tag, UnknownTag
from proofsite.model.wording import first_choices

_MOST_CANDIDATES = 3


def tag_links(claim: Key) -> tuple[Link, Link]:
    """Return the links from a claim to the checks that are tagged as its full proof, and as partial proof."""
    full = Link(relation="verified-by", field="verifies", known={"verifies": tags.TAGGED}, owner=claim)
    known = {"verifies": tags.PARTLY_TAGGED}
    return full, Link(relation="verified-by", field="verifies", known=known, owner=claim, flags=frozenset([PARTLY]))


class Tagged:
    """The tags in some results, by the claim that each names. Where a tag is in doubt, only bad news counts."""

    def __init__(self, claims: IdIndex) -> None:
        self.unknown: list[UnknownTag] = []
        self.is_in_use = False
        self._claims = claims
        # With `functools.cache` this object would refer to itself, and its indexes would stay for the whole build.
        self._meanings: dict[tuple[str, str], Meant] = {}
        # By the claim, and whether they are only partial proof.
        self._checks: dict[tuple[Key, bool], dict[Key, JudgedItem]] = {}
        # For an item whose tags may differ by environment: what each one names, as in `_checks`.
        self._named: dict[Key, dict[str, set[tuple[Key, bool]]]] = {}

    def take_in(self, facts: SourceFacts, source: Source) -> None:
        """Read the tags in each row of a source. An item has those of all its rows."""
        if not self._claims:
            return
        kind = kind_named(source.kind)
        items = {identity_in(item, source.ids_span_groups): item for item in source.items}
        for row in facts.items:
            item = items.get(identity_in(row, source.ids_span_groups))
            if item is None or _is_left_aside(row, item, kind, facts):
                continue
            self._add(item, kind.tags_of(row))
            if kind.joined:
                self._note_named_in_runs(item, row, kind)
            elif len(item.ruling.by_environment) > 1 and (own_tags := list(kind.tags_of(row))):
                self._note_named(item, row.results[0].run.environment, own_tags)
            if row.link_keys:
                self._add(item, [Tag(key, tags.NEAR) for key in row.link_keys])
        self.unknown = list(dict.fromkeys(self.unknown))

    def checks_of(self, link: Link) -> Sequence[JudgedItem]:
        """Return the items that one of a claim's `tag_links` stands for."""
        assert link.owner
        return list(self._checks.get((link.owner, PARTLY in link.flags), {}).values())

    def for_others(self, link: Link) -> frozenset[tuple[Key, str]]:
        """Return each item of a link with the environments in which it is not tagged that way."""
        if not (self._named and link.owner):
            return frozenset()
        return frozenset(
            (item.key, environment)
            for item in self.checks_of(link)
            for environment, claims in self._named.get(item.key, {}).items()
            if (link.owner, PARTLY in link.flags) not in claims
        )

    def _note_named_in_runs(self, test: JudgedItem, row: Item, kind: Kind) -> None:
        """Note the tags of each environment, if they differ. Carried tags that were hidden are not of any one run."""
        # The runs of most tests have the very same texts.
        if row.link_keys or len({id(result.known) for result in row.results}) == 1:
            return
        runs = grouped(row.results, lambda result: result.run.environment)
        own_tags = {name: frozenset(kind.tags_of(replace(row, results=tuple(own)))) for name, own in runs.items()}
        if len(set(own_tags.values())) > 1:
            for environment, own in own_tags.items():
                self._note_named(test, environment, [tag for tag in own if tag.is_current])

    def _note_named(self, item: JudgedItem, environment: str, own_tags: Iterable[Tag]) -> None:
        named = self._named.setdefault(item.key, {}).setdefault(environment, set())
        for tag in own_tags:
            named.update((claim, tag.sort == tags.PARTIAL) for claim in self._meant(tag.name, tag.sort).keys)

    def _add(self, item: JudgedItem, own_tags: Iterable[Tag]) -> None:
        for tag in own_tags:
            meant = self._meant(tag.name, tag.sort)
            self.is_in_use = self.is_in_use or bool(meant.keys)
            if (meant.is_sure and tag.is_current) or item.is_bad_news:
                for claim in meant.keys:
                    self._checks.setdefault((claim, tag.sort == tags.PARTIAL), {})[item.key] = item
            is_a_label = tag.sort == tags.NEAR or (tag.sort == tags.FREE and not meant.keys)
            if meant.is_sure or is_a_label or not tag.is_current:
                continue
            candidates = first_choices([self._claims.name_of(key) for key in meant.keys], _MOST_CANDIDATES)
            written = tag._replace(name=meant.keys[0][2]) if tag.sort == tags.FREE else tag
            self.unknown.append(UnknownTag(item.key, written, candidates))

    def _meant(self, name: str, sort: str) -> Meant:
        if (name, sort) not in self._meanings:
            self._meanings[name, sort] = self._claims_meant(name, sort)
        return self._meanings[name, sort]

    def _claims_meant(self, name: str, sort: str) -> Meant:
        if sort == tags.NEAR:
            names = self._by_near_tag.get(name, ())
            keys = [key for each in names for key in self._claims.exactly(each).keys]
            return Meant(keys or self._by_near_last_part.get(name, ()))
        if sort == tags.FREE:
            return self._claims.exactly(self._by_free_tag[name]) if name in self._by_free_tag else Meant()
        meant = self._claims.find(name)
        # The name of a function cannot have the dash of `SRS-5`.
        if sort == tags.IN_NAME and not meant.is_sure and len(alike := self._claims.spelt_like(name)) == 1:
            return Meant(alike, is_sure=True)
        return meant

    @cached_property
    def _by_free_tag(self) -> dict[str, str]:
        return {tags.free_tag(name): name for name in self._claims.all_names()}

    @cached_property
    def _by_near_tag(self) -> dict[str, list[str]]:
        return grouped(self._claims.all_names(), tags.near_tag)

    @cached_property
    def _by_near_last_part(self) -> dict[str, list[Key]]:
        return {tags.near_tag(part): keys for part, keys in self._claims.by_last_part.items()}


def _is_left_aside(row: Item, item: JudgedItem, kind: Kind, source: SourceFacts) -> bool:
    """Tell whether a row is excluded, and its item has other rows that are not."""
    has_other_rows = item.ruling.repeats or item.ruling.by_environment
    return bool(has_other_rows) and item.verdict != "excluded" and kind.ruling_for(row, source).verdict == "excluded"
