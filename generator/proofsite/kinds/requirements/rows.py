"""Rows to requirements, and what the facts about one come to."""

from collections.abc import Iterable

from msgspec.structs import replace

from proofsite.config.words import WordMap
from proofsite.kinds.claims import wording
from proofsite.kinds.claims.reading import ClaimReader
from proofsite.kinds.claims.repeats import LISTS, with_what_all_need
from proofsite.kinds.reader import Contents, MappedRow, SourceReader
from proofsite.kinds.requirements.options import TEXT_KEYS, RequirementsOptions
from proofsite.model.claims import Claim
from proofsite.model.facts import TWO_MEANINGS, Fields, Item
from proofsite.model.grouping import grouped

# The flag of a requirement whose status is one of those under `excluded`.
EXCLUDED = "excluded"
# The flags by which a format excludes one, whatever its status, each with the reason.
INACTIVE, NOT_NORMATIVE, SKIPPED = "inactive", "not normative", "skipped document"
REASONS_TO_EXCLUDE = {
    INACTIVE: "It is not active, which takes it out of the count.",
    NOT_NORMATIVE: "It is not normative, which takes it out of the count.",
    SKIPPED: "Its document is marked to be skipped, which takes it out of the count.",
}
# The flags by which a format says that a requirement's children are not all of it.
CHILD_LEFT_OUT, PART_WITHOUT_CHILD = "child left out", "part without child"


def from_rows(reader: SourceReader, rows: Iterable[MappedRow]) -> Contents:
    """Make a requirement of each row. An id means the same one in every group."""
    options = reader.options.of_kind(RequirementsOptions)
    words = WordMap(options.meanings)
    claims = ClaimReader(reader, options.mapped_fields)
    items = []
    for row in rows:
        status = row.record.text(options.status)
        item = claims.claim(row, status, (*TEXT_KEYS, "notes"))
        for field in row.record.unread_links:
            item = replace(item, links=item.links + claims.links(row.record, field, "may-refine"))
        if words.get(status) == "excluded" or REASONS_TO_EXCLUDE.keys() & row.record.flags:
            item = replace(item, flags=frozenset([EXCLUDED, *row.record.flags]))
        elif gaps := {CHILD_LEFT_OUT, PART_WITHOUT_CHILD}.intersection(row.record.flags):
            item = replace(item, flags=item.flags | gaps)
        items.append(item)
    return Contents(_with_links_joined(items), ids_span_groups=True)


def claim_of(requirement: Item) -> Claim:
    """Return what a proof of a requirement vouches for."""
    counts = EXCLUDED not in requirement.flags
    return wording.claim_of(requirement, is_started=counts, is_due=counts)


def own_values(requirement: Item) -> Fields:
    """Return a requirement's own fields as text."""
    return {"text": requirement.shown("text"), **wording.own_values(requirement)}


def _with_links_joined(items: list[Item]) -> list[Item]:
    joined = []
    for rows in grouped(items, lambda item: item.id).values():
        joined += _of_one_requirement(rows) if len(rows) > 1 else rows
    return joined


def _of_one_requirement(rows: list[Item]) -> list[Item]:
    """Join the rows if they differ only in their links, as in a sheet with a row for each link."""
    if _differ_only_in_links(rows):
        return [with_what_all_need(_filled_in(rows), rows)]
    if any(len({row.shown(part) for row in rows} - {""}) > 1 for part in ("title", "text")):
        rows = [replace(row, flags=row.flags | {TWO_MEANINGS}) for row in rows]
    counted = [row for row in rows if EXCLUDED not in row.flags] or rows
    return [with_what_all_need(row, counted) for row in rows]


def _differ_only_in_links(rows: list[Item]) -> bool:
    """Tell whether the rows have different links, and no other cell with two values. A blank is no value."""
    first = rows[0]
    if all(row.links == first.links for row in rows) or any(row.results or row.flags != first.flags for row in rows):
        return False
    cells = {cell for row in rows for cell in _cells_of(row).items() if cell[1]}
    return len(cells) == len({name for name, _ in cells})


def _cells_of(row: Item) -> dict[tuple[str, str], str]:
    cells = {("own", name): value for name, value in row.known.items() if name not in LISTS}
    cells |= {("other", name): value for name, value in row.fields.items()}
    return cells | {("own", "status"): row.status, ("own", "group"): row.group}


def _filled_in(rows: list[Item]) -> Item:
    """Return the first row, with the values of the others where it has none."""
    return replace(
        rows[0],
        status=max(row.status for row in rows),
        group=max(row.group for row in rows),
        known={**rows[0].known, **{name: value for row in rows for name, value in row.known.items() if value}},
        fields={name: value for row in rows for name, value in row.fields.items() if value},
    )
