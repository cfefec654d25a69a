"""Finding the tests and rows of results that a link stands for."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property

from proofsite.judge.tagged import Tagged
from proofsite.judge.whole_skips import WholeSkips
from proofsite.kinds.catalog import KINDS, kind_named
from proofsite.kinds.kind import Finder, Found
from proofsite.model.digests import digest
from proofsite.model.facts import Item, Key, Link, ProjectFiles, identity_in
from proofsite.model.grouping import grouped
from proofsite.model.names import IdIndex
from proofsite.model.report import JudgedItem, Source
from proofsite.model.verdicts import RANK


class Checks:
    """The items of some sources of results, by the names and tags that lead to them."""

    def __init__(self, sources: Sequence[Source], tagged: Tagged, project_files: ProjectFiles) -> None:
        self._sources = sources
        self._kinds = {source.name: kind_named(source.kind) for source in sources}
        self.whole_skips = WholeSkips(sources, project_files)
        self._tagged = tagged
        self._project_files = project_files
        self._found: dict[tuple[str, Key | None], Found] = {}

    def of(self, link: Link) -> Found:
        """Return what a link stands for, worst first."""
        key = link.private_name, link.owner
        if key not in self._found:
            found = self._by_tag(link) if link.owner else self._by_name(link.private_name)
            carried = self._by_link_key.get(link.key, ()) if self._by_link_key else ()
            items = {item.key: item for item in (*found.items, *carried)}
            if items:
                worst_first = sorted(items.values(), key=lambda item: (RANK[item.verdict], item.status, item.key))
                found = Found(self.whole_skips.without_answered(worst_first))
            self._found[key] = found
        return self._found[key]

    def gate_of(self, claim: Item) -> dict[str, list[Key]]:
        """Return the tests of each of a claim's `test_names`, by the key that its records know the name by."""
        named = [link for link in claim.links_of("verified-by") if not link.owner]
        return {link.record_key: [test.key for test in self.of(link).items] for link in named}

    def bad_news_among(self, digests: Iterable[str]) -> list[JudgedItem]:
        """Return the items that failed or are in doubt, of those that a record knows by some digests."""
        return [item for key in digests for item in self._bad_news.get(key, ())]

    @cached_property
    def _bad_news(self) -> dict[str, list[JudgedItem]]:
        items = [item for source in self._sources for item in source.items if item.is_bad_news]
        return grouped(items, lambda item: digest(item.check_name))

    @cached_property
    def unloaded(self) -> list[JudgedItem]:
        """The failures of whole files, classes or packages, whose tests may not have reported."""
        failed = [item for source in self._sources for item in source.items if item.verdict == "failed"]
        return [item for item in failed if self._kinds[item.source].stands_for(item)]

    def _by_tag(self, link: Link) -> Found:
        items = self._tagged.checks_of(link)
        around = [failure for item in items for failure in self._failures_around.get(item.key, ())]
        return Found([*items, *around])

    def _by_name(self, name: str) -> Found:
        findings = [self._by_id(name), *[find(name) for find in self._finders]]
        if items := [item for found in findings for item in found.items]:
            return Found(items)
        may_have_failed = any(found.may_have_failed for found in findings)
        if "/" in name and len(keys := self._test_ids.in_its_source(name)) == 1:
            return Found([self._tests[keys[0]], *self._failures_around.get(self._tests[keys[0]].key, ())])
        return Found((), may_have_failed, next(filter(None, (found.hint for found in findings)), ""))

    def _by_id(self, name: str) -> Found:
        """Return the row of a ledger or validation that has an id or, if several have it, those that failed."""
        meant = self._row_ids.exactly(name)
        rows = [self._rows[key] for key in meant.keys]
        if meant.is_sure:
            return Found(rows)
        near = meant.keys or self._row_ids.spelt_like(name)
        hint = self._row_ids.name_of(near[0]) if near else ""
        return Found([row for row in rows if row.verdict == "failed"], hint=hint)

    @cached_property
    def _rows(self) -> dict[Key, JudgedItem]:
        return _by_identity([source for source in self._sources if not source.has_tests])

    @cached_property
    def _row_ids(self) -> IdIndex:
        return IdIndex(self._rows)

    @cached_property
    def _tests(self) -> dict[Key, JudgedItem]:
        return _by_identity([source for source in self._sources if source.has_tests])

    @cached_property
    def _test_ids(self) -> IdIndex:
        return IdIndex(self._tests)

    @cached_property
    def _failures_around(self) -> Mapping[Key, Sequence[JudgedItem]]:
        around: dict[Key, Sequence[JudgedItem]] = {}
        for kind in {self._kinds[item.source].name for item in self.unloaded}:
            around |= kind_named(kind).failures_around(self._items_of(kind))
        return around

    @cached_property
    def _by_link_key(self) -> dict[str, list[JudgedItem]]:
        """The carried items that a link stood for, where the fields that told so were hidden and are not kept."""
        items: dict[str, list[JudgedItem]] = {}
        for source in self._sources:
            for item in source.items:
                for key in item.link_keys:
                    items.setdefault(key, []).append(item)
        return items

    @cached_property
    def _finders(self) -> list[Finder]:
        """One finder for each kind with a way of its own to be named, over the items of all its sources."""
        finders = []
        for kind in KINDS:
            if kind.index and (items := self._items_of(kind.name)):
                finders.append(kind.index(items, self._project_files))
        return finders

    def _items_of(self, kind: str) -> list[JudgedItem]:
        return [item for source in self._sources if source.kind == kind for item in source.items]


def _by_identity(sources: Sequence[Source]) -> dict[Key, JudgedItem]:
    return {identity_in(item, source.ids_span_groups): item for source in sources for item in source.items}
