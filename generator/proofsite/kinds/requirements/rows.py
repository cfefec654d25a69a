"""Rows to requirements, and what the facts about one come to."""

from collections.abc import Iterable

from msgspec.structs import replace

from proofsite.config.words import WordMap
from proofsite.kinds.claims import wording
from proofsite.kinds.claims.reading import ClaimReader
from proofsite.kinds.reader import Contents, MappedRow, SourceReader
from proofsite.kinds.requirements.options import TEXT_KEYS, RequirementsOptions
from proofsite.model.claims import Claim
from proofsite.model.facts import TWO_MEANINGS, Fields, Item
from proofsite.model.grouping import grouped

# The flag of a requirement whose status is one of those under `excluded`.
EXCLUDED = "excluded"


def from_rows(reader: SourceReader, rows: Iterable[MappedRow]) -> Contents:
    """Make a requirement of each row. An id means the same one in every group."""
    options = reader.options.of_kind(RequirementsOptions)
    words = WordMap(options.meanings)
    claims = ClaimReader(reader, options.mapped_fields)
    items = []
    for row in rows:
        status = row.record.text(options.status)
        item = claims.claim(row, status, (*TEXT_KEYS, "notes"))
        items.append(replace(item, flags=frozenset([EXCLUDED])) if words.get(status) == "excluded" else item)
    return Contents(_with_links_joined(items), ids_span_groups=True)


def claim_of(requirement: Item) -> Claim:
    """Return what a proof of a requirement vouches for."""
    counts = EXCLUDED not in requirement.flags
    return wording.claim_of(requirement, is_started=counts, is_due=counts)


def own_values(requirement: Item) -> Fields:
    """Return a requirement's own fields as text."""
    return {"text": requirement.shown("text"), **wording.own_values(requirement)}


def _with_links_joined(items: list[Item]) -> list[Item]:
    """Join the rows of a requirement that differ only in their links, as in a sheet with a row for each link."""
    joined = []
    for rows in grouped(items, lambda item: item.id).values():
        if len(rows) > 1 and _differ_only_in_links(rows):
            links = {(link.field, link.name): link for row in rows for link in row.links}
            rows = [replace(rows[0], links=tuple(links.values()))]
        elif len(rows) > 1 and any(len({row.shown(part) for row in rows} - {""}) > 1 for part in ("title", "text")):
            rows = [replace(row, flags=row.flags | {TWO_MEANINGS}) for row in rows]
        joined += rows
    return joined


def _differ_only_in_links(rows: list[Item]) -> bool:
    first = rows[0]
    if all(row.links == first.links for row in rows) or any(row.results for row in rows):
        return False
    return all(replace(row, links=first.links, place=first.place) == first for row in rows)
