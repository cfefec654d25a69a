"""The trace matrix and the layer matrices. Columns that would not fit on paper go into further tables."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from proofsite.kinds.view import View
from proofsite.model.addresses import natural_order
from proofsite.model.environments import outcome_word
from proofsite.model.report import JudgedItem, Report
from proofsite.model.verdicts import Verdict
from proofsite.pages.trace_page import Node, nodes_of

# Widths are in `em` of a table's text. A4 has room for about 58.
_ROOM_BESIDE_CHECKS = 17
_ROOM = 34
_PADDING = 1.0
_LETTER_WIDTH = 0.7
_LINE_WIDTH = 1.3
# A heading that is turned on its side wraps after about this many letters.
_LETTERS_IN_A_LINE = 16

# A verdict, and the word that it stands for.
Cell = tuple[Verdict, str]


class Column(NamedTuple):
    """One environment or layer."""

    name: str
    label: str
    width: float


class Band(NamedTuple):
    """As many columns as fit side by side, and the items that have something in one of them."""

    columns: list[Column]
    # Its headings are turned on their side.
    is_turned: bool
    rows: list[tuple[JudgedItem, Mapping[str, Cell]]]


class Trace(NamedTuple):
    """Every claim under its parents. The environments are beside them if they fit, and else in bands."""

    rows: Sequence[tuple[Node, Mapping[str, Cell]]]
    beside: Band
    bands: list[Band]


def trace_of(report: Report) -> Trace:
    """Return the trace matrix."""
    rows = [(node, _environment_cells(node.claim)) for node in nodes_of(report)]
    names = sorted({name for _, cells in rows for name in cells}, key=natural_order)
    labels = {name: name for name in names}
    beside = _empty_bands(labels, _ROOM_BESIDE_CHECKS)
    if len(beside) == 1:
        return Trace(rows, beside[0], [])
    once_each = [(node.claim, cells) for node, cells in rows if not node.is_repeat]
    return Trace(rows, Band([], False, []), _bands(labels, once_each))


def layer_bands(view: View) -> list[Band]:
    """Return the matrix of a source's items by layer, or nothing if it has no two layers."""
    source = view.source
    if len(source.layers) < 2 or not source.items:
        return []
    labels = {name: view.layer_label(name) for name in source.layers}
    if source.vocabulary.decisive in labels:
        labels[source.vocabulary.decisive] += " (decides)"
    return _bands(labels, [(item, _layer_cells(item)) for item in view.order.all_items])


def _environment_cells(claim: JudgedItem) -> dict[str, Cell]:
    cells = {}
    for each in claim.standings:
        cells[each.environment] = (
            each.verdict,
            "needed, and no result" if each.is_missing else outcome_word(each.verdict),
        )
    return cells


def _layer_cells(item: JudgedItem) -> dict[str, Cell]:
    return {layer.name: (layer.verdict, layer.word or outcome_word(None)) for layer in item.layers}


def _bands(labels: Mapping[str, str], rows: Sequence[tuple[JudgedItem, Mapping[str, Cell]]]) -> list[Band]:
    """Return the bands of some columns. A row stands only in those that it has a cell in, so few results stay few."""
    bands = _empty_bands(labels, _ROOM)
    positions = {column.name: position for position, band in enumerate(bands) for column in band.columns}
    for item, cells in rows:
        for position in {positions[name] for name in cells}:
            bands[position].rows.append((item, cells))
    return bands


def _empty_bands(labels: Mapping[str, str], room: float) -> list[Band]:
    """Return one band with level headings if that fits, and else as many with turned headings as it takes."""
    level = [Column(name, label, _level_width(label)) for name, label in labels.items()]
    if sum(column.width for column in level) <= room:
        return [Band(level, False, [])]
    bands: list[Band] = []
    left = 0.0
    for name, label in labels.items():
        width = min(_PADDING + _LINE_WIDTH * math.ceil(len(label) / _LETTERS_IN_A_LINE), room)
        if width > left:
            bands.append(Band([], True, []))
            left = room
        bands[-1].columns.append(Column(name, label, round(width, 1)))
        left -= width
    return bands


def _level_width(label: str) -> float:
    """Return the width of a level heading, which wraps between its words."""
    longest = max(map(len, label.split()), default=0)
    return round(_PADDING + _LETTER_WIDTH * max(longest, len(label) / 3, 3), 1)
