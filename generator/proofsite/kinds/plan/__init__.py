"""Plans: tasks whose state is a claim, and whose evidence and tests are the proof."""

from proofsite.kinds.kind import Kind
from proofsite.kinds.plan import cited_files, options, proof_rules, records, rules, tasks, verdicts, view, words

KIND = Kind(
    name="plan",
    options=options.PlanOptions,
    from_rows=records.from_rows,
    finish=records.with_own_words,
    legend=words.LEGEND,
    ladder=words.LADDER,
    field_names=(*words.TASK_KEYS, "note", "date", "by", "status_evidence", "wave", "dark_blocker"),
    aliases={"system": "group"},
    state_fields=("state",),
    claim_fields=("evidence", "test_names"),
    vouched_fields=(*words.WORDS_OF_A_CLAIM, "test_names"),
    reviewed_fields=("tier", "dependencies"),
    own_values=tasks.own_values,
    claim_of=tasks.claim_of,
    checked=cited_files.checked,
    ruling_for=verdicts.ruling_for,
    keeps_order=True,
    remember=tasks.remember,
    rules=(*rules.RULES, *proof_rules.RULES),
    view=view.PlanView,
    templates=__name__,
)
