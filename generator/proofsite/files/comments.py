"""Telling a table's comments from its rows, since an id may start with `#` too."""

import re

from proofsite.model.problems import Place, refusal

# `#12` or `#REQ-12`.
_NUMBERED_ID = re.compile(r"#(?=\w)[^\s=:]*\d[^\s=:]*")
_ONE_WORD = re.compile(r"#\w[^\s=:]*")
# What could start a row as well as a comment: alone on its line, and before more cells.
_DOUBTFUL_ALONE = re.compile(r"#(\d.*|\w[^\s=:]*)")
_DOUBTFUL_BEFORE_CELLS = re.compile(r"#(\w.*|\s+\S*\d[^\s=:]*)")


def is_comment(cells: list[str], status: int, place: Place) -> bool:
    """Tell whether a line is a comment, and refuse one in doubt. `status` is the position of the status column."""
    first = cells[0]
    if not first.startswith("#"):
        return False
    is_alone = not any(cells[1:])
    # A spreadsheet pads a comment with empty cells.
    if is_alone and first.startswith("# "):
        return True
    if len(cells) > status or _NUMBERED_ID.fullmatch(first):
        return False
    if not is_alone and _ONE_WORD.fullmatch(first):
        return False
    doubtful = _DOUBTFUL_ALONE if is_alone else _DOUBTFUL_BEFORE_CELLS
    if doubtful.fullmatch(first):
        remedy = 'give a row its status, or start a comment with "# " and a word'
        raise refusal(place, "this line could be a comment or a short row", remedy)
    return True
