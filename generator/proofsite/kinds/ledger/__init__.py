"""Ledgers: one row for each id, with how far the last run exercised it."""

from proofsite.config.sources import StatusOptions
from proofsite.kinds.kind import Kind
from proofsite.kinds.ledger import rows, rules, verdicts, view, words


class LedgerOptions(StatusOptions, frozen=True, kw_only=True):
    """The keys of a ledger."""

    always_shown = ("domain", "live_level", "camera", "inject")


KIND = Kind(
    name="ledger",
    options=LedgerOptions,
    legend=words.LEGEND,
    ladder=words.LADDER,
    field_names=("pipeline", "shared"),
    aliases={"domain": "group", "live_level": "status"},
    own_values=rows.own_values,
    ruling_for=verdicts.ruling_for,
    remember=rows.remember,
    rules=rules.RULES,
    view=view.view_of,
    templates=__name__,
)
