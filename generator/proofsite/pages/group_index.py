"""The groups of a source, as the data from which a script adds them to the nav."""

from proofsite.kinds.view import View
from proofsite.model import addresses
from proofsite.model.report import Source


def name_of_group_index(source: Source) -> str:
    """Return the name of a source's data, which the script works out from the address of its page."""
    return "groups/" + addresses.folder_of(source.page).removeprefix(f"{addresses.FOLDER}/")


def group_index(view: View) -> list[tuple[str, str, int, int, int]]:
    """Return each group's label and slug, and how many of its items are verified, counted and failed."""
    rows = []
    for group in view.order.groups:
        slug = addresses.folder_of(group.page).rpartition("/")[2]
        rows.append((group.label, slug, group.tally.verified, group.tally.counted, group.tally.failed))
    return rows
