"""Several rows for one item. Each is judged alone, and the worst one counts."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from proofsite.kinds.kind import Kind
from proofsite.model.facts import DEFAULT_GROUP, Item, Result, SourceFacts
from proofsite.model.grouping import grouped
from proofsite.model.report import Ruling
from proofsite.model.runs import Run
from proofsite.model.verdicts import RANK


class Row(NamedTuple):
    """An item as one row lists it, with its ruling."""

    item: Item
    ruling: Ruling

    @classmethod
    def of(cls, item: Item, ruling: Ruling) -> "Row":
        """Return a row, with the status and place that its ruling gives it, if any."""
        if ruling.status is not None:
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

    def identity(row: Row) -> tuple[str, str]:
        if source.ids_span_groups:
            return "", row.item.id
        return row.group.casefold(), row.item.id

    return [_merged(repeats, kind) for repeats in grouped(rows, identity).values()]


def _merged(rows: list[Row], kind: Kind) -> Row:
    if len(rows) == 1:
        return rows[0]
    worst = min(rows, key=lambda row: (RANK[row.ruling.verdict], kind.height_of(row.ruling.rung)))
    files: list[str] = []
    for row in rows:
        files += [row.item.place.file, *row.item.other_files]
    ruling = replace(
        worst.ruling,
        reason=f"{worst.ruling.reason} It has {len(rows)} rows, and the worst one counts.",
        repeats=tuple(_as_result(row, kind) for row in rows),
    )
    return Row(replace(worst.item, other_files=tuple(files)), ruling)


def _as_result(row: Row, kind: Kind) -> Result:
    """Return what one row came to, as a result of the item that it repeats."""
    item = row.item
    return Result(
        check="row",
        word=item.status,
        outcome=row.ruling.verdict,
        run=item.results[0].run if item.results else Run(item.source, (item.place.file,)),
        place=item.place,
        fields=kind.values_of(item, row.ruling.layers),
    )
