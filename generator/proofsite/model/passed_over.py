"""What a file has that looks like an item, and was not read as one."""

from typing import Literal

from msgspec import Struct

from proofsite.model.problems import Place

Sort = Literal["row", "table", "html", "box", "heading", "line"]

_SENTENCES: dict[Sort, str] = {
    "row": "This row has a dash for its id, so it is not counted. Give it an id, or remove it.",
    "table": "This table seems to hold items, and lacks the id column, so it is not counted. Rename its column.",
    "html": "This table is HTML, so it is not counted. Write it as a Markdown table.",
    "heading": "This heading starts with no id, so it is not counted. Put its id first, or set `id_pattern`.",
    "line": "This line looks like a requirement, and is not counted. Write it as the others, or set `id_pattern`.",
    "box": "This task has no id, so it is not counted. Give it one, or say what an id is with `id_pattern`.",
}


class PassedOver(Struct, frozen=True):
    """One row, table, heading, line or task that is not counted."""

    sort: Sort
    place: Place

    @property
    def sentence(self) -> str:
        """What is wrong and how to mend it, for a message."""
        return _SENTENCES[self.sort]
