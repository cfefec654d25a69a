"""Rules about what a native ledger claims."""

from proofsite.model.problems import quoted
from proofsite.rules.context import Context, Findings, about


def pipeline_without_shared(context: Context) -> Findings:
    for item, event in context.events:
        if item.status == "pipeline" and not event.shared:
            yield about(item, 'It claims "pipeline" and names none. Add shared=<name> to its notes, or record "none".')


def inject_claimed_live(context: Context) -> Findings:
    for item, event in context.events:
        if event.synthetic and item.status in ("id", "id_drop", "pipeline", "feed"):
            claim = f"It claims {quoted(item.status)} through {quoted(event.pipeline)}, which proves wiring only"
            yield about(item, f'{claim}. Fire it for real, or record "none".')


def unsupported_without_reason(context: Context) -> Findings:
    for item, _ in context.events:
        if item.status == "unsupported" and not item.notes:
            yield about(item, 'It is "unsupported" and gives no reason. Say in its notes why it cannot be fired.')


def pipeline_without_witness(context: Context) -> Findings:
    witnessed = {(item.source, event.pipeline.casefold()) for item, event in context.events if item.is_witness}
    for item, event in context.events:
        if item.status == "pipeline" and event.shared and (item.source, event.shared.casefold()) not in witnessed:
            lack = f'No "id" or "id_drop" row went through the pipeline {quoted(event.shared)} that it shares'
            yield about(item, f"{lack}. Fire one id through it, or correct the name.")


def not_in_catalog(context: Context) -> Findings:
    for item, event in context.events:
        if not event.in_catalog:
            yield about(item, "It is not in the catalog. Add it there, or remove its row.")


def unexplained_none(context: Context) -> Findings:
    for item, event in context.events:
        if event.camera and item.status == "none" and not item.notes:
            yield about(item, 'It is a goal, its level is "none", and nothing says why. Fire it, or add a note.')
