"""The items that a link stands for, as its claim sees them. A pass in one environment may be for other claims."""

from collections.abc import Sequence

from msgspec.structs import replace

from proofsite.model.facts import Key, Link, Result
from proofsite.model.grouping import grouped
from proofsite.model.report import JudgedItem, Report


def checks_of(report: Report, link: Link) -> list[JudgedItem]:
    """Return the tests and rows of a link that has its targets."""
    return as_linked([report.by_key[key] for key in link.targets.items], link.targets.for_others)


def as_linked(items: Sequence[JudgedItem], for_others: frozenset[tuple[Key, str]]) -> list[JudgedItem]:
    """Return some items without their passes in the environments where those are for other claims."""
    rows = grouped(for_others, lambda row: row[0])
    return [_without_passes(item, {name for _, name in rows[item.key]}) if item.key in rows else item for item in items]


def _without_passes(item: JudgedItem, environments: set[str]) -> JudgedItem:
    ruling = item.ruling
    if ruling.is_of_runs:
        return replace(item, ruling=replace(ruling, results=_but_passes(ruling.results, environments)))
    return replace(item, ruling=replace(ruling, by_environment=_but_passes(ruling.by_environment, environments)))


def _but_passes(results: Sequence[Result], environments: set[str]) -> tuple[Result, ...]:
    return tuple(each for each in results if each.outcome != "verified" or each.run.environment not in environments)
