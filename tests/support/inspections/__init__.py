"""A small kind, as a new one would be written: a pass counts only once enough inspectors have seen it."""

from msgspec.structs import replace

from proofsite.config.sections import Count
from proofsite.config.sources import StatusOptions
from proofsite.kinds import statuses
from proofsite.kinds.kind import Kind
from proofsite.kinds.view import View
from proofsite.model.findings import Rule, about

TOO_FEW = "too few inspectors"


class InspectionOptions(StatusOptions, frozen=True, kw_only=True):
    quorum: Count = 1


class InspectionView(View):
    noun = "inspection"
    proof_part = "inspections/proof.md"


def finish(reader, source):
    items = []
    for item in source.items:
        if len(item.fields["inspectors"].split(";")) < reader.options.quorum:
            item = replace(item, flags=frozenset([TOO_FEW]))
        items.append(item)
    return replace(source, items=tuple(items))


def rule_on(item, source):
    ruling = statuses.rule_on(item, source)
    if ruling.verdict == "verified" and TOO_FEW in item.flags:
        return replace(ruling, verdict="partial", reason="Too few have seen it.", next_step="Have it seen again.")
    return ruling


def second_look(scope):
    for item in scope.items():
        if item.verdict == "partial":
            yield about(item, "It awaits a second look. Ask for one.")


KIND = Kind(
    name="inspections",
    options=InspectionOptions,
    finish=finish,
    rule_on=rule_on,
    rules=(Rule("second-look", "warning", 650, second_look, "An inspection awaits a second look."),),
    view=InspectionView,
    templates=__name__,
)
