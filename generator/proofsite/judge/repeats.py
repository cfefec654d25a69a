"""Several rows for one item. Each is judged alone. In one environment the worst counts, and all those must hold."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from proofsite.kinds.kind import Kind
from proofsite.model.environments import UNNAMED, together
from proofsite.model.facts import DEFAULT_GROUP, Item, Result, SourceFacts, identity_in
from proofsite.model.grouping import grouped
from proofsite.model.report import Ruling, as_result
from proofsite.model.verdicts import RANK
from proofsite.model.wording import listed


class Row(NamedTuple):
    """An item as one row lists it, with its ruling."""

    item: Item
    ruling: Ruling

    @classmethod
    def of(cls, item: Item, ruling: Ruling) -> "Row":
        """Return a row, with the status and place that its ruling gives it, if any."""
        if ruling.status not in (None, item.status):
            item = replace(item, status=ruling.status)
        if ruling.place is not None:
            item = replace(item, place=ruling.place)
        return cls(item, ruling)

    @property
    def group(self) -> str:
        """The name of its group, as this row spells it."""
        return self.item.group or DEFAULT_GROUP


def merge_repeats(rows: Sequence[Row], source: SourceFacts, kind: Kind) -> list[Row]:
    """Return one row for each item, in the order that the items first appear."""
    by_item = grouped(rows, lambda row: identity_in(row.item, source.ids_span_groups)).values()
    if kind.has_claims or kind.joined or not any(run.environment for run in source.runs):
        return [merged(repeats, kind) for repeats in by_item]
    return [_across_environments(own, kind) for own in by_item]


def merged(rows: list[Row], kind: Kind) -> Row:
    """Return the worst of some rows for one item, which tells of them all."""
    if len(rows) == 1:
        return rows[0]
    worst = _worst(rows, kind)
    ruling = replace(
        worst.ruling,
        reason=f"{worst.ruling.reason} It has {len(rows)} rows, and the worst one counts.",
        repeats=tuple(_as_result(row, kind) for row in rows),
    )
    return Row(_in_all_files(worst.item, rows), ruling)


def _across_environments(rows: list[Row], kind: Kind) -> Row:
    """Return an item that is verified only if it is in all its environments. Rows of different ones are no repeats."""
    by_environment = {name: merged(own, kind) for name, own in sorted(grouped(rows, _environment_of).items())}
    parts = list(by_environment.values())
    worst = _worst(parts, kind)
    ruling = replace(
        worst.ruling,
        verdict=together(part.ruling.verdict for part in parts),
        repeats=tuple(repeat for part in parts for repeat in part.ruling.repeats),
        by_environment=tuple(_as_result(part, kind) for part in parts) if any(by_environment) else (),
    )
    if len(parts) == 1:
        return Row(worst.item, ruling)
    names = grouped(by_environment, lambda name: by_environment[name].ruling.verdict)
    where = [
        f"{verdict} on {listed([name or UNNAMED for name in names[verdict]])}" for verdict in RANK if verdict in names
    ]
    item = replace(
        _in_all_files(worst.item, parts), results=tuple(each for part in parts for each in part.item.results)
    )
    return Row(item, replace(ruling, reason=f"It is {'; '.join(where)}."))


def _environment_of(row: Row) -> str:
    return row.item.results[0].run.environment if row.item.results else ""


def _worst(rows: Sequence[Row], kind: Kind) -> Row:
    return min(rows, key=lambda row: (RANK[row.ruling.verdict], kind.height_of(row.ruling.rung)))


def _in_all_files(item: Item, rows: Sequence[Row]) -> Item:
    files: list[str] = []
    for row in rows:
        files += [row.item.place.file, *row.item.other_files]
    return replace(item, other_files=tuple(files))


def _as_result(row: Row, kind: Kind) -> Result:
    return as_result(row.item, row.ruling, kind.values_of(row.item, row.ruling.layers))
