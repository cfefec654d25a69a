"""A small kind, as a new one would be written: a pass counts only once enough inspectors have seen it."""

from msgspec.structs import replace

from proofsite.config.sections import Count
from proofsite.config.sources import StatusOptions
from proofsite.kinds import statuses
from proofsite.kinds.kind import Kind
from proofsite.kinds.reader import SourceReader
from proofsite.kinds.scope import Scope
from proofsite.kinds.view import View
from proofsite.model.facts import Item, SourceFacts
from proofsite.model.findings import Findings, Rule, about
from proofsite.model.report import Ruling

TOO_FEW = "too few inspectors"


class InspectionOptions(StatusOptions, frozen=True, kw_only=True):
    built_in_fields = ("notes", "inspectors")

    quorum: Count = 1


class InspectionView(View):
    noun = "inspection"
    proof_part = "inspections/proof.md"


def finish(reader: SourceReader, source: SourceFacts) -> SourceFacts:
    quorum = reader.options.of_kind(InspectionOptions).quorum
    items = []
    for item in source.items:
        if len(item.private("inspectors").split(";")) < quorum:
            item = replace(item, flags=frozenset([TOO_FEW]))
        items.append(item)
    return replace(source, items=tuple(items))


def ruling_for(item: Item, source: SourceFacts) -> Ruling:
    ruling = statuses.ruling_for(item, source)
    if ruling.verdict == "verified" and TOO_FEW in item.flags:
        return replace(ruling, verdict="partial", reason="Too few have seen it.")
    return ruling


def second_look(scope: Scope) -> Findings:
    for item in scope.items():
        if item.verdict == "partial":
            yield about(item, "It awaits a second look. Ask for one.")


KIND = Kind(
    name="inspections",
    options=InspectionOptions,
    finish=finish,
    ruling_for=ruling_for,
    rules=(Rule("second-look", "warning", position=650, check=second_look, summary="It awaits a second look."),),
    view=InspectionView,
    templates=__name__,
)
