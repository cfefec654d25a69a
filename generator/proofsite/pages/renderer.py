"""What pages are rendered from: a report, for the files in git or for the built site, and look-ups into it."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TypeVar

from proofsite.config.project import Project
from proofsite.kinds.dependencies import system_cycles, systems_needed, tasks_needed
from proofsite.model import addresses
from proofsite.model.details import Event, Key, Task
from proofsite.model.documents import Document
from proofsite.model.published import History, Trail
from proofsite.model.report import Finding, Group, Item, Report
from proofsite.pages.repository import Repository
from proofsite.pages.templates import Templates

GroupKey = tuple[str, str]
_K = TypeVar("_K")
_V = TypeVar("_V")


def grouped(pairs: Iterable[tuple[_K, _V]]) -> dict[_K, list[_V]]:
    groups = defaultdict(list)
    for key, value in pairs:
        groups[key].append(value)
    return dict(groups)


@dataclass(frozen=True)
class Site:
    """What only the built site may show."""

    history: History
    documents: Sequence[Document] = ()
    directory_urls: bool = True
    repository: Repository | None = None
    # Filled as MkDocs renders the docs, since only it knows which are published, and where.
    doc_urls: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Edition:
    project: Project
    report: Report
    site: Site | None = None

    @cached_property
    def templates(self) -> Templates:
        return Templates(self.project)

    @cached_property
    def findings(self) -> dict[Key, list[Finding]]:
        return grouped((finding.key, finding) for finding in self.report.findings)

    @cached_property
    def group_findings(self) -> dict[GroupKey, list[Finding]]:
        """Findings about a group itself, such as a system's."""
        own = (
            each for each in self.report.findings if each.id in ("", each.group) and each.key not in self.report.by_key
        )
        return grouped(((finding.source, finding.group.casefold()), finding) for finding in own)

    @cached_property
    def trails(self) -> dict[Key, Trail]:
        trails = self.site.history.trails if self.site else ()
        return {(trail.source, trail.group, trail.id): trail for trail in trails}

    def page_of(self, key: Key) -> str:
        """The page of an item that has a trail, whether or not the report still holds it."""
        last = self.trails[key].last
        return addresses.item_page_of(last.url) if last else self.report.by_key[key].page

    @cached_property
    def mentioned_in(self) -> dict[str, list[Document]]:
        def names(document: Document) -> set[str]:
            naming = (region for region in document.regions if region.name in ("link", "assert"))
            return {mention.text for mention in document.mentions} | {"".join(each.arguments[1:2]) for each in naming}

        documents = self.site.documents if self.site else ()
        return grouped((name, document) for document in documents if document.page for name in names(document))

    @cached_property
    def witnessed(self) -> set[tuple[str, str]]:
        """Each source and pipeline that some verified id went through."""
        return {
            (item.source, item.detail.pipeline.casefold())
            for item in self.report.items
            if isinstance(item.detail, Event) and item.is_witness
        }

    @cached_property
    def _tasks(self) -> list[tuple[Item, Task]]:
        return [(item, item.detail) for item in self.report.items if isinstance(item.detail, Task)]

    @cached_property
    def tasks_of_gate(self) -> dict[str, list[Item]]:
        return grouped((gate.name, item) for item, task in self._tasks for gate in task.gates if gate.cases)

    @cached_property
    def gates_of_case(self) -> dict[Key, list[str]]:
        gates = {gate.name: gate for _, task in self._tasks for gate in task.gates}
        return grouped((case.key, name) for name, gate in gates.items() for case in gate.cases)

    @cached_property
    def tasks_needing(self) -> dict[Key, list[Item]]:
        return grouped((needed.key, item) for item, _ in self._tasks for needed in tasks_needed(self.report, item))

    @cached_property
    def systems_needing(self) -> dict[GroupKey, list[Group]]:
        groups = (group for source in self.report.sources for group in source.groups)
        return grouped(
            ((each.source, each.name), group) for group in groups for each in systems_needed(self.report, group)
        )

    @cached_property
    def cycles(self) -> dict[GroupKey, int]:
        """For each system in a cycle, the number of that cycle."""
        return {
            (group.source, group.name): number
            for source in self.report.sources
            for number, cycle in enumerate(system_cycles(self.report, source), 1)
            for group in cycle
        }
