"""What a rule may look at."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import TypeVar

from proofsite.config.project import Project
from proofsite.config.schema import SourceConfig
from proofsite.history.comparison import Comparison
from proofsite.model.details import Event, Scene, Task
from proofsite.model.documents import Document
from proofsite.model.published import History
from proofsite.model.report import Finding, Item, Report, Source

Findings = Iterator[Finding]
Detail = TypeVar("Detail", Event, Task, Scene)


@dataclass(frozen=True)
class Context:
    project: Project
    report: Report
    # None for generated pages, which may depend on nothing but data and config.
    today: date | None = None
    documents: Sequence[Document] = ()
    comparison: Comparison | None = None
    history: History | None = None

    @cached_property
    def sources(self) -> list[Source]:
        return [source for source in self.report.sources if source.presence == "present"]

    @cached_property
    def events(self) -> list[tuple[Item, Event]]:
        return self._with(Event)

    @cached_property
    def tasks(self) -> list[tuple[Item, Task]]:
        return self._with(Task)

    @cached_property
    def scenes(self) -> list[tuple[Item, Scene]]:
        return self._with(Scene)

    def _with(self, kind: type[Detail]) -> list[tuple[Item, Detail]]:
        return [(item, item.detail) for item in self.report.items if isinstance(item.detail, kind)]

    def config_of(self, source: Source) -> SourceConfig:
        return self.project.config.sources.get(source.name) or SourceConfig(kind=source.kind, path=())


def about(item: Item, message: str, subject: str = "") -> Finding:
    return Finding(source=item.source, group=item.group, id=item.id, place=item.place, message=message, subject=subject)
