"""What pages are rendered from: a report, for the files in git or for the built site, and look-ups into it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

import jinja2

from proofsite.config.project import Project
from proofsite.kinds.catalog import kind_named
from proofsite.kinds.figures import Figures
from proofsite.kinds.view import View
from proofsite.model import addresses
from proofsite.model.branch_files import Release
from proofsite.model.documents import Document
from proofsite.model.facts import Key
from proofsite.model.findings import Finding
from proofsite.model.grouping import grouped
from proofsite.model.published import History, Timeline
from proofsite.model.report import Group, JudgedItem, Report, Source
from proofsite.pages.list_order import ListOrder
from proofsite.pages.onsets import Onsets
from proofsite.pages.pieces import Pieces
from proofsite.pages.ranges import Span, span_of
from proofsite.pages.repository import Repository
from proofsite.pages.stating import has_links
from proofsite.pages.templates import Templates
from proofsite.rules.item_index import ItemIndex, indexes_of


@dataclass(frozen=True)
class Site:
    """What only the built site may show."""

    history: History
    documents: Sequence[Document] = ()
    directory_urls: bool = True
    repository: Repository | None = None
    releases: Sequence[Release] | None = None
    compiled: jinja2.BytecodeCache | None = None
    # Filled as MkDocs renders the docs, since only it knows which are published, and where.
    doc_urls: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Renderer:
    """A report with its templates. With no `site`, its pages are the Markdown that goes into git."""

    project: Project
    report: Report
    site: Site | None = None
    # Its pages must merge as the data does, so none may sum over items or tell of another item than its own.
    merges: bool = False
    pieces: Pieces = field(default_factory=Pieces, compare=False)

    @cached_property
    def templates(self) -> Templates:
        """The project's templates."""
        return Templates(self.project, self.site.compiled if self.site else None)

    @cached_property
    def views(self) -> dict[str, View]:
        """How each source is shown, by its name."""
        return {source.name: kind_named(source.kind).view(self.report, source) for source in self.report.sources}

    @cached_property
    def indexes(self) -> dict[str, ItemIndex]:
        """What finds the items of each source for live regions, by the fields that are not hidden."""
        return indexes_of(self.report, sees_hidden=False)

    @cached_property
    def summary_lines(self) -> dict[str, str]:
        """One line of plain text for each source, by its name."""
        return {name: view.summary_line() for name, view in self.views.items()}

    def figures_of(self, source: Source, group: Group | None) -> Figures:
        """Return the figures of a source or one of its groups, which any number of live regions may show."""
        key = source.name, group.name if group else None
        if key not in self._figures:
            self._figures[key] = self.views[source.name].figures(group)
        return self._figures[key]

    def states_verdict(self, item: JudgedItem) -> bool:
        """Tell whether pages may state an item's verdict. One that a run or other items decide is left to the site."""
        if self.site or item.verdict == "excluded":
            return True
        view = self.views[item.source]
        return not (view.is_provisional(item) or (self.merges and view.source.has_claims and self._has_links))

    def order_of(self, source: Source) -> ListOrder:
        """Return what orders a source's lists so that they merge."""
        return self._orders[source.name]

    def has_totals(self, source: Source) -> bool:
        """Tell whether pages may count the verdicts of a source."""
        return not (self.merges or source.provisional)

    @property
    def history(self) -> History:
        """The site's history. Only pages of the site may ask for it."""
        assert self.site
        return self.site.history

    @property
    def repository(self) -> Repository | None:
        """Where links to files and commits lead. Generated Markdown has none."""
        return self.site.repository if self.site else None

    @cached_property
    def stated_findings(self) -> Sequence[Finding]:
        """The findings that pages show. Any rule may look at other items, and at verdicts that a run will change."""
        if self.merges:
            return ()
        undecided = {source.name for source in self.report.sources if source.provisional}
        return [finding for finding in self.report.findings if finding.source not in undecided]

    @cached_property
    def findings(self) -> dict[Key, list[Finding]]:
        """The findings about each item."""
        return grouped(self.stated_findings, lambda finding: finding.key)

    def findings_about(self, group: Group) -> list[Finding]:
        """Return the findings about a group itself, and not about an item in it."""
        return self._group_findings.get((group.source, group.name.casefold()), [])

    @cached_property
    def timelines(self) -> dict[Key, Timeline]:
        """The timeline of each item that has one."""
        if self.site is None:
            return {}
        return {(timeline.source, timeline.group, timeline.id): timeline for timeline in self.history.timelines}

    @cached_property
    def onsets(self) -> Onsets:
        """What tells since when an item fails."""
        return Onsets(self.report, self.timelines)

    def span(self, number: int, source: str = "") -> Span:
        """Return a run of the history, with the commits that its changes may be from."""
        if (number, source) not in self._spans:
            self._spans[number, source] = span_of(self.history, number, source)
        return self._spans[number, source]

    def page_of(self, key: Key) -> str:
        """Return the page of an item that has a timeline, whether or not the report still holds it."""
        if last := self.timelines[key].last:
            return addresses.item_page_of(last.url)
        return self.report.by_key[key].page

    def docs_that_mention(self, id: str) -> list[tuple[str, str]]:
        """Return the title and address of each published doc that names an id."""
        if self.site is None or id not in self._mentions:
            return []
        urls = self.site.doc_urls
        return [(document.title, urls[document.page]) for document in self._mentions[id] if document.page in urls]

    @cached_property
    def _orders(self) -> dict[str, ListOrder]:
        return {source.name: ListOrder(self.project, source) for source in self.report.sources}

    @cached_property
    def _has_links(self) -> bool:
        return has_links(self.report)

    @cached_property
    def _figures(self) -> dict[tuple[str, str | None], Figures]:
        return {}

    @cached_property
    def _spans(self) -> dict[tuple[int, str], Span]:
        return {}

    @cached_property
    def _group_findings(self) -> dict[tuple[str, str], list[Finding]]:
        findings = []
        for finding in self.stated_findings:
            if finding.id in ("", finding.group) and finding.key not in self.report.by_key:
                findings.append(finding)
        return grouped(findings, lambda finding: (finding.source, finding.group.casefold()))

    @cached_property
    def _mentions(self) -> dict[str, list[Document]]:
        assert self.site
        documents: dict[str, list[Document]] = {}
        for document in self.site.documents:
            for name in _ids_in(document):
                documents.setdefault(name, []).append(document)
        return documents


def _ids_in(document: Document) -> set[str]:
    names = {mention.text for mention in document.mentions}
    for region in document.regions:
        if region.name in ("link", "assert") and len(region.arguments) > 1 and not region.floors:
            names.add(region.arguments[1])
    return names
