"""The report as CSV that is safe to open in a spreadsheet."""

import csv
import io
import re

from proofsite.model.published import Published
from proofsite.model.wording import visible

_COLUMNS = ("source", "group", "id", "title", "status", "verdict", "reason", "url")
# Where the list separator is `;`, a spreadsheet starts a new cell there too.
_FORMULA_START = re.compile(r'(^|;)(?=[\s"]*[=+\-@＝＋－＠])')


def to_csv(published: Published) -> str:
    text = io.StringIO()
    writer = csv.writer(text)
    layers = list(dict.fromkeys(name for source in published.sources for name in source.layers))
    writer.writerow(map(_inert, (*_COLUMNS, "notes", *layers)))
    for item in published.items:
        words = {layer.name: layer.word for layer in item.layers}
        cells = [*(getattr(item, column) for column in _COLUMNS), item.fields.get("notes", "")]
        writer.writerow(map(_inert, (*cells, *(words.get(name, "") for name in layers))))
    return text.getvalue()


def _inert(cell: str) -> str:
    return _FORMULA_START.sub(r"\1'", visible(re.sub(r"\r?\n|\t", " ", cell)))
