"""Rules about what a coverage ledger claims."""

from proofsite.kinds.ledger.rows import SHARED, is_coverage_row, is_goal, is_synthetic, is_witness
from proofsite.kinds.ledger.words import NOT_IN_CATALOG, RUNG_OF_LEVEL
from proofsite.kinds.scope import Scope
from proofsite.model.findings import Findings, Rule, about
from proofsite.model.problems import quoted
from proofsite.model.report import JudgedItem


def pipeline_without_shared(scope: Scope) -> Findings:
    """Find the pipeline rows that name no shared pipeline."""
    for item in _rows_at(scope, "pipeline"):
        if not item.private(SHARED):
            yield about(item, 'It claims "pipeline" and names none. Add shared=<name> to its notes, or record "none".')


def inject_claimed_live(scope: Scope) -> Findings:
    """Find the rows that claim a live level through a synthetic pipeline."""
    for item in _rows_at(scope, *RUNG_OF_LEVEL):
        if is_synthetic(item):
            claim = f"It claims {quoted(item.status)} through {item.quote('pipeline')}, which proves wiring only"
            yield about(item, f'{claim}. Fire it for real, or record "none".')


def unsupported_without_reason(scope: Scope) -> Findings:
    """Find the unsupported rows that have no notes."""
    for item in _rows_at(scope, "unsupported"):
        if not item.private("notes"):
            yield about(item, 'It is "unsupported" and gives no reason. Say in its notes why it cannot be fired.')


def pipeline_without_witness(scope: Scope) -> Findings:
    """Find the rows that share a pipeline which no id of their source passed through."""
    witnessed = {(item.source, item.private("pipeline").casefold()) for item in scope.items() if is_witness(item)}
    for item in _rows_at(scope, "pipeline"):
        shared = item.private(SHARED).casefold()
        if shared and (item.source, shared) not in witnessed:
            lack = f"No verified id went through the pipeline {item.quote(SHARED)} that it shares"
            yield about(item, f"{lack}. Fire one id through it, or correct the name.")


def not_in_catalog(scope: Scope) -> Findings:
    """Find the ids that their source's catalog lacks."""
    for item in scope.items():
        if NOT_IN_CATALOG in item.flags:
            yield about(item, "It is not in the catalog. Add it there, or remove its row.")


def unexplained_none(scope: Scope) -> Findings:
    """Find the goals that were not fired and have no notes."""
    for item in _rows_at(scope, "none"):
        if is_goal(item) and not item.private("notes"):
            yield about(item, 'It is a goal, its level is "none", and nothing says why. Fire it, or add a note.')


def _rows_at(scope: Scope, *levels: str) -> list[JudgedItem]:
    return [item for item in scope.items() if item.status in levels and is_coverage_row(item)]


# fmt: off
RULES = (
    Rule("pipeline-without-shared", "error", 200, pipeline_without_shared,
         "A pipeline row does not name the pipeline that it shares."),
    Rule("inject-claimed-live", "error", 210, inject_claimed_live,
         "A row claims a live level, but went through inject or domain_feed, which prove only wiring."),
    Rule("unsupported-without-reason", "error", 220, unsupported_without_reason,
         "An unsupported row of a coverage ledger has no notes."),
    Rule("pipeline-without-witness", "warning", 600, pipeline_without_witness,
         "No verified id went through the pipeline that a row shares."),
    Rule("not-in-catalog", "warning", 610, not_in_catalog,
         "A ledger has an id that its catalog lacks."),
    Rule("unexplained-none", "off", 900, unexplained_none,
         "A ledger row needs live proof, but is at level none and has no notes."),
)
# fmt: on
