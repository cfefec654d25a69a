"""What the pages of a validation add: a count for each layer, and a matrix."""

from proofsite.kinds.validation.words import label_of
from proofsite.kinds.view import Pairs, Variables, View
from proofsite.model.addresses import natural_order
from proofsite.model.environments import outcome_word
from proofsite.model.facts import Fields
from proofsite.model.report import JudgedItem
from proofsite.model.verdicts import RANK

MOST_MATRIX_ROWS = 120


class ValidationView(View):
    """A validation."""

    rows_noun = ""
    card_part = "validation/card.html"
    source_template = "pages/validation.md"

    def totals_line(self) -> str:
        """Return how many items passed each layer, since a team may be far from its last one."""
        layers = self.figures().layers
        return ", ".join(f"{label_of(layer.name)} {layer.tally.verified} of {layer.tally.counted}" for layer in layers)

    def layer_label(self, layer: str) -> str:
        """Return what pages call a layer."""
        return label_of(layer)

    def fields_of_failure(self, item: JudgedItem) -> Fields:
        """Return an item's fields, which join those of all its rows, without what only the other rows say."""
        failed = [result.fields for result in item.results if result.outcome == "failed"]
        every = [result.fields for result in item.results]
        fields = {}
        for name, value in item.fields.items():
            if own := _lines_in(failed, name):
                others = _lines_in(every, name) - own
                fields[name] = "\n".join(line for line in value.splitlines() if line not in others)
        return fields

    def source_context(self) -> Variables:
        """Add the worst items, for the matrix."""
        worst_first = sorted(self.source.items, key=lambda item: (RANK[item.verdict], natural_order(item.id)))
        return {"matrix": worst_first[:MOST_MATRIX_ROWS]}

    def terminal_rows(self, item: JudgedItem) -> Pairs:
        """Yield how an item stands in each layer."""
        for layer in item.layers:
            yield "Layer", f"{label_of(layer.name)}: {layer.word or 'no result'} ({outcome_word(layer.verdict)})"


def _lines_in(rows: list[Fields], name: str) -> set[str]:
    return {line for row in rows for line in row.get(name, "").splitlines()}
