"""Every rule, in one list. The manual's reference is generated from it."""

from collections.abc import Callable
from functools import partial
from typing import Literal, NamedTuple

from proofsite.config.schema import Config
from proofsite.rules import data, docs, ledger, plan, policy, proof_age
from proofsite.rules import history as past
from proofsite.rules.context import Context, Findings

Level = Literal["error", "warning", "off"]
# Only rules that need nothing but `data` may appear in generated pages.
Needs = Literal["data", "docs", "clock", "git", "files", "history"]


class Rule(NamedTuple):
    name: str
    default: Level
    # None for the two that come from applying the waivers.
    check: Callable[[Context], Findings] | None
    summary: str
    needs: Needs = "data"


# fmt: off
RULES = (
    Rule("failed", "error", data.failed, "An item was tried and is broken."),
    Rule("weakened", "error", past.weakened, "An item has less proof than in the earlier report.", "history"),
    Rule("empty-source", "error", data.empty_source, "A source has no items."),
    Rule("count-mismatch", "error", data.count_mismatch, "A source or layer does not have the expected count."),
    Rule("duplicate-conflict", "error", data.duplicate_conflict, "Rows for one item disagree. Not for tests."),
    Rule("pipeline-without-shared", "error", ledger.pipeline_without_shared,
         "A pipeline row does not name the pipeline that it shares."),
    Rule("inject-claimed-live", "error", ledger.inject_claimed_live,
         "A row claims a live level through inject or domain_feed."),
    Rule("unsupported-without-reason", "error", ledger.unsupported_without_reason,
         "An unsupported row of a native ledger has no notes."),
    Rule("unknown-dependency", "error", plan.unknown_dependency, "A dependency names nothing in the plan."),
    Rule("budget", "error", policy.budget, "More items have a status or verdict than a budget allows."),
    Rule("assertion", "error", docs.assertion, "An assert marker in the docs does not hold.", "docs"),
    Rule("waiver-expired", "error", None, "A waiver has ended, and its finding is still there.", "clock"),
    Rule("over-claim", "warning", plan.over_claim, "A task is declared done, but is partial or unverified."),
    Rule("undated-proof", "warning", plan.undated_proof, "A task is verified by undated evidence alone."),
    Rule("done-with-planned-gate", "warning", plan.done_with_planned_gate,
         "A task is declared done while its gate is only planned."),
    Rule("gate-not-run", "warning", plan.gate_not_run,
         "This run has test results, but none for a test that a done task names."),
    Rule("complete-with-work-left", "warning", plan.complete_with_work_left,
         "A system's status starts with \"complete\" while tasks are left."),
    Rule("dependency-cycle", "warning", plan.dependency_cycle, "Systems or tasks depend on one another in a circle."),
    Rule("unknown-evidence-kind", "warning", plan.unknown_evidence_kind,
         "Evidence is of an unknown kind, and so has no weight."),
    Rule("pipeline-without-witness", "warning", ledger.pipeline_without_witness,
         "No id or id_drop row went through the pipeline that a row shares."),
    Rule("not-in-catalog", "warning", ledger.not_in_catalog, "A ledger has an id that its catalog lacks."),
    Rule("duplicate-row", "warning", data.duplicate_row, "An item is repeated with the same result. Not for tests."),
    Rule("ragged-row", "warning", data.ragged_row, "A row has more cells than the header."),
    Rule("layer-order", "warning", data.layer_order, "A later layer passed where an earlier one failed."),
    Rule("flaky", "warning", past.flaky,
         f"A test passed only on a retry, or a verdict changed direction {past.FLAKY_TURNS} times "
         f"in the last {past.FLAKY_RUNS} runs."),
    Rule("unknown-id", "warning", docs.unknown_id,
         "A code span in the docs fits a source's id_pattern, but is no id.", "docs"),
    Rule("waiver-unused", "warning", None, "A waiver matches no finding.", "clock"),
    Rule("stale-proof", "warning", proof_age.stale_proof,
         "The newest proof of a verified task is older than max_proof_age.", "clock"),
    Rule("changed-since-proof", "warning", proof_age.changed_since_proof,
         "A file that a verified task cites was committed after the date of its evidence.", "git"),
    Rule("unexplained-none", "off", ledger.unexplained_none, "A camera row is at level none and has no notes."),
    Rule("evidence-missing", "off", proof_age.evidence_missing,
         "Evidence cites a file, line or symbol that is not in the repository.", "files"),
)
# fmt: on


def rules_of(config: Config) -> tuple[Rule, ...]:
    """The built-in rules, then the team's own."""
    own = (
        Rule(each.name, "error", partial(policy.required, index, each), "One of this project's own rules.")
        for index, each in enumerate(config.require)
    )
    return (*RULES, *own)
