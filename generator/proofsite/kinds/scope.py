"""What the rules of a kind may look at."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date

from proofsite.config.project import Project
from proofsite.model.claims import Claim
from proofsite.model.facts import GroupFacts
from proofsite.model.findings import Finding
from proofsite.model.report import Group, JudgedItem, Report, Source


@dataclass(frozen=True)
class Scope:
    """The sources of one kind, or all those of claims, that are present, and the report that they are in."""

    project: Project
    report: Report
    sources: Sequence[Source]
    # None for generated pages, which may depend on nothing but data and config.
    today: date | None
    # Gives what an item of any source of claims says.
    claim_of: Callable[[JudgedItem], Claim]

    def items(self) -> Iterator[JudgedItem]:
        """Yield the items of those sources."""
        for source in self.sources:
            yield from source.items

    def described_groups(self) -> Iterator[tuple[Group, GroupFacts]]:
        """Yield the groups that the data says something about, each with that."""
        for source in self.sources:
            for group in source.groups:
                if group.facts:
                    yield group, group.facts


def about_group(group: Group, message: str, subject: str = "") -> Finding:
    """Return a finding about a group that the data describes."""
    assert group.facts
    name, place = group.name, group.facts.place
    return Finding(source=group.source, group=name, id=name, place=place, message=message, subject=subject)
