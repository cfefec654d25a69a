"""Validations: each item goes through several independent layers, and several files may each bring some."""

from proofsite.kinds.kind import Kind
from proofsite.kinds.validation import joining, options, rules, verdicts, view, words

KIND = Kind(
    name="validation",
    options=options.ValidationOptions,
    from_rows=joining.from_rows,
    joined=joining.joined_rows,
    finish=joining.joined_by_id,
    legend=words.LEGEND,
    layer_labels=words.LABELS,
    field_names=words.TITLE_KEYS,
    aliases={"archetype": "group"},
    ruling_for=verdicts.ruling_for,
    rules=rules.RULES,
    view=view.ValidationView,
    templates=__name__,
)
