"""Several rows for one claim. Only the worst is kept, so each must have all that the claim rests on and covers."""

from collections.abc import Sequence

from msgspec.structs import replace

from proofsite.model.facts import Item

# The fields that hold a name on each line.
LISTS = ("covers", "environments")


def with_what_all_need(row: Item, rows: Sequence[Item]) -> Item:
    """Return a row with the links, covers and environments of all the rows of its claim."""
    links = {(link.field, link.name): link for each in rows for link in each.links}
    known = dict(row.known)
    for key in LISTS:
        if names := [name for each in rows for name in each.shown(key).splitlines()]:
            known[key] = "\n".join(dict.fromkeys(names))
    return replace(row, links=tuple(links.values()), known=known)
