"""The report as CSV that is safe to open in a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterable
from functools import lru_cache

from proofsite.model.published import Published, PublishedItem
from proofsite.model.wording import visible

_COLUMNS = ("source", "group", "id", "title", "status", "verdict", "reason", "url")
# Where the list separator is `;`, a spreadsheet starts a new cell there too.
_FORMULA_START = re.compile(r'(^|;)(?=[\s"]*[=+\-@＝＋－＠])')


def to_csv(published: Published) -> str:
    """Return a row for each item, with a column for each layer of any source, and last the basis."""
    layers: dict[str, object] = {}
    for source in published.sources:
        layers.update(source.layers)
    header = [*_COLUMNS, "notes", *layers, "basis"]
    return csv_text([header, *[_cells(item, list(layers)) for item in published.items]])


def csv_text(rows: Iterable[Iterable[str]]) -> str:
    """Return rows as CSV in which no cell can run as a formula."""
    text = io.StringIO()
    csv.writer(text).writerows(map(_inert, row) for row in rows)
    return text.getvalue()


def _cells(item: PublishedItem, layers: list[str]) -> list[str]:
    words = {layer.name: layer.word for layer in item.layers}
    cells = [getattr(item, column) for column in _COLUMNS]
    cells.append(item.fields.get("notes", ""))
    return [*cells, *[words.get(name, "") for name in layers], item.basis or ""]


@lru_cache(maxsize=256)  # The rows of one claim repeat most of their cells.
def _inert(cell: str) -> str:
    one_line = visible(re.sub(r"\r?\n|\t", " ", cell))
    return _FORMULA_START.sub(r"\1'", one_line)
