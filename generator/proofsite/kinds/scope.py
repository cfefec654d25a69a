"""What the rules of a kind may look at."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date

from proofsite.config.project import Project
from proofsite.model.report import JudgedItem, Report, Source


@dataclass(frozen=True)
class Scope:
    """The sources of one kind that are present, and the report that they are in."""

    project: Project
    report: Report
    sources: Sequence[Source]
    # None for generated pages, which may depend on nothing but data and config.
    today: date | None

    def items(self) -> Iterator[JudgedItem]:
        """Yield the items of those sources."""
        for source in self.sources:
            yield from source.items
