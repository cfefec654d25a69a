"""Plans: tasks whose state is a claim, and whose evidence and tests are the proof."""

from proofsite.kinds.claims import cited_files, typed_proof
from proofsite.kinds.claims.words import LEGEND, PROOF_FIELDS, WORDS_OF_A_CLAIM
from proofsite.kinds.kind import Kind
from proofsite.kinds.plan import options, records, rules, tasks, verdicts, view, words

KIND = Kind(
    name="plan",
    options=options.PlanOptions,
    from_rows=records.from_rows,
    finish=records.finished,
    legend=LEGEND,
    ladder=words.LADDER,
    field_names=(*words.TASK_KEYS, *PROOF_FIELDS, "status_evidence", "wave", "dark_blocker"),
    aliases={"system": "group"},
    state_fields=("state",),
    claim_fields=("evidence", "test_names"),
    vouched_fields=(*WORDS_OF_A_CLAIM, "test_names"),
    reviewed_fields=("tier", "dependencies", "parents", "environments"),
    own_values=tasks.own_values,
    claim_of=tasks.claim_of,
    checked=cited_files.checked,
    ruling_for=verdicts.ruling_for,
    keeps_order=True,
    remember=typed_proof.remember,
    rules=rules.RULES,
    view=view.PlanView,
    templates=__name__,
)
