"""What the page says of each item that is not a claim: a test, a ledger's row or a scene."""

from collections.abc import Sequence
from typing import NamedTuple

from markupsafe import Markup

from proofsite.kinds.view import Aside, View
from proofsite.model.facts import Result
from proofsite.model.report import ROW, Group, JudgedItem
from proofsite.model.verdicts import RANK, Verdict
from proofsite.model.wording import joined, word_or_empty
from proofsite.pages.check_outcomes import Outcome, outcome_of
from proofsite.pages.one_file.origins import Origins

# Each row must fit on a page, so that its verdict is beside all of its items.
_MOST_IN_A_ROW = 12
_MOST_MISSING_NAMED = 4


class Details(NamedTuple):
    """All that a row says besides who it is about."""

    verdict: Verdict
    outcomes: Markup
    # A sentence on the environments that have no result.
    missing: str
    # It is empty where the outcomes say the same.
    reason: str
    asides: Sequence[Aside]
    # What its runs or its several rows have to say, each after the environments that say it.
    messages: list[tuple[str, str]]
    fields: dict[str, str]

    @property
    def may_be_shared(self) -> bool:
        """Whether it may stand beside several items. With more lines of outcomes, each would seem to be of one item."""
        return self.verdict != "failed" and "<br>" not in self.outcomes and len(self.messages) < 2


class ItemRow(NamedTuple):
    """One row of a table of items. Neighbours with the very same details share one, as most tests that pass do."""

    items: list[JudgedItem]
    details: Details


def item_rows(view: View, group: Group, origins: Origins) -> list[ItemRow]:
    """Return the rows of a group, in the order of its items."""
    rows: list[ItemRow] = []
    for item in view.order.items(group):
        details = _details(view, item, origins)
        has_room = rows and len(rows[-1].items) < _MOST_IN_A_ROW
        if has_room and details.may_be_shared and rows[-1].details == details:
            rows[-1].items.append(item)
        else:
            rows.append(ItemRow([item], details))
    return rows


def _details(view: View, item: JudgedItem, origins: Origins) -> Details:
    reason = item.reason
    if item.ruling.is_of_runs:
        outcomes = [Outcome(outcome_of(result).verdict, view.outcome_of(result), result) for result in item.results]
        outcomes.sort(key=lambda outcome: RANK[outcome.verdict])
        if item.verdict == "verified":
            reason = ""
    else:
        outcomes = [_outcome_in_own_words(view, item, result) for result in _results_of_row(item)]
    cell = origins.cell(outcomes)
    missing, asides = _missing(view, item), view.asides(item)
    return Details(item.verdict, cell, missing, reason, asides, _messages(item), _fields(view, item))


def _missing(view: View, item: JudgedItem) -> str:
    missing = view.missing_environments(item)
    # With an environment for each rig, naming all the others for every item would be quadratic.
    if len(missing) > max(len(item.standings), _MOST_MISSING_NAMED):
        return f"No result in the {len(missing):,} other environments."
    if missing:
        return f"No result on {', '.join(missing)}."
    return ""


def _results_of_row(item: JudgedItem) -> Sequence[Result]:
    """Return the results of a scene in the order of its layers, or else what each row of an item came to."""
    if item.layers:
        positions = {layer.name: position for position, layer in enumerate(item.layers)}
        return sorted(item.results, key=lambda result: positions.get(result.check, 0))
    return _own_rows(item) or item.results


def _own_rows(item: JudgedItem) -> list[Result]:
    """Return the rows of an item that a table lists more than once, or for each environment."""
    if item.layers:
        return []
    repeated = {row.run.environment for row in item.ruling.repeats}
    return [*item.ruling.repeats, *[row for row in item.ruling.by_environment if row.run.environment not in repeated]]


def _outcome_in_own_words(view: View, item: JudgedItem, result: Result) -> Outcome:
    word = word_or_empty(result.word)
    if len(item.layers) > 1 or not (view.source.mapped or result.check == ROW):
        word = f"{view.layer_label(result.check)}: {word}"
    if result.run.is_earlier:
        word += " (carried)"
    verdict = outcome_of(result).verdict
    # A row may claim a pass that its verdict does not bear out, and that must not be green.
    if verdict == "verified" and item.verdict != "verified" and not (item.layers or result.check == ROW):
        verdict = "excluded"
    return Outcome(verdict, word, result)


def _messages(item: JudgedItem) -> list[tuple[str, str]]:
    said = [(result.shown("message"), result.run.environment) for result in item.results]
    for row in _own_rows(item):
        fields = [f"{name}: {value}" for name, value in row.fields.items() if value != _shown_anyway(item, name)]
        said.append((" · ".join(fields), row.run.environment))
    environments: dict[str, dict[str, None]] = {}
    for message, environment in said:
        if message:
            environments.setdefault(message, {})[environment] = None
    return [(joined(", ", *names), message) for message, names in environments.items()]


def _shown_anyway(item: JudgedItem, field: str) -> str:
    return item.fields.get(field) or item.shown(field)


def _fields(view: View, item: JudgedItem) -> dict[str, str]:
    fields = {name: value for name, value in view.own_details(item).items() if value}
    if item.notes:
        fields["notes"] = item.notes
    for name, value in item.fields.items():
        is_a_pair_in_the_notes = name.startswith("notes.") and value in item.notes
        if not is_a_pair_in_the_notes:
            fields[name] = value
    return fields
