"""Requirements: claims with no state, which are proven by their children, their tests and their evidence."""

from proofsite.kinds.claims import cited_files, typed_proof
from proofsite.kinds.claims.words import PROOF_FIELDS, WORDS_OF_A_CLAIM
from proofsite.kinds.kind import Kind
from proofsite.kinds.requirements import options, rows, verdicts, view

KIND = Kind(
    name="requirements",
    options=options.RequirementsOptions,
    from_rows=rows.from_rows,
    legend=verdicts.LEGEND,
    field_names=(*options.FIELDS, *PROOF_FIELDS),
    claim_fields=("evidence", "test_names"),
    vouched_fields=(*WORDS_OF_A_CLAIM, "test_names"),
    reviewed_fields=("parents", "environments"),
    own_values=rows.own_values,
    claim_of=rows.claim_of,
    checked=cited_files.checked,
    ruling_for=verdicts.ruling_for,
    keeps_order=True,
    remember=typed_proof.remember,
    view=view.RequirementsView,
    templates=__name__,
)
