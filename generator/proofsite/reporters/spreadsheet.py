"""The report as CSV that is safe to open in a spreadsheet."""

import csv
import io
import re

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
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(map(_inert, (*_COLUMNS, "notes", *layers, "basis")))
    for item in published.items:
        writer.writerow(map(_inert, _cells(item, list(layers))))
    return text.getvalue()


def _cells(item: PublishedItem, layers: list[str]) -> list[str]:
    words = {layer.name: layer.word for layer in item.layers}
    cells = [getattr(item, column) for column in _COLUMNS]
    cells.append(item.fields.get("notes", ""))
    return [*cells, *[words.get(name, "") for name in layers], item.basis or ""]


def _inert(cell: str) -> str:
    one_line = visible(re.sub(r"\r?\n|\t", " ", cell))
    return _FORMULA_START.sub(r"\1'", one_line)
