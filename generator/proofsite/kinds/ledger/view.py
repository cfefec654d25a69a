"""What the pages of a coverage ledger add: levels, pipelines and their witnesses."""

from functools import cached_property
from typing import NamedTuple

from proofsite.kinds.ledger.rows import SHARED, is_witness, own_values
from proofsite.kinds.ledger.words import RUNG_OF_LEVEL
from proofsite.kinds.view import Variables, View
from proofsite.model.facts import Fields
from proofsite.model.grouping import grouped
from proofsite.model.report import Group, JudgedItem, Report, Source


class Pipeline(NamedTuple):
    """One pipeline, as a domain's page lists it."""

    name: str
    witnesses: list[JudgedItem]
    relying: int
    # Witnesses in other domains are not listed: one new row there would change this page too.
    witnessed_elsewhere: bool


def view_of(report: Report, source: Source) -> View:
    """Return the view of a ledger. One with only mapped statuses adds nothing to the general pages."""
    if source.vocabulary.levels:
        return CoverageView(report, source)
    return View(report, source)


class CoverageView(View):
    """A coverage ledger."""

    noun = "id"
    group_noun = "domain"
    status_noun = "level"
    status_separator = " "
    items_part = "ledger/items.md"
    group_part = "ledger/pipelines.md"

    def claimed_rung(self, item: JudgedItem) -> str:
        """Return the rung that a row's level claims."""
        return RUNG_OF_LEVEL.get(item.status, item.status)

    def remarks(self, item: JudgedItem) -> list[str]:
        """Return a row's level and pipeline."""
        pipeline = item.shown("pipeline")
        level, *places = super().remarks(item)
        return [f"level {level}", f"through {pipeline}" if pipeline else "", *places]

    def own_details(self, item: JudgedItem) -> Fields:
        """Return a row's camera, inject and pipeline."""
        return own_values(item)

    def group_context(self, group: Group) -> Variables:
        """Add the pipelines that a domain's rows went through or share."""
        witnesses = grouped(filter(is_witness, group.items), _pipeline_of)
        sharing_rows = [item for item in group.items if item.status == "pipeline"]
        relying = grouped(sharing_rows, lambda item: item.shown(SHARED).casefold())
        pipelines = []
        for key, name in sorted(_pipeline_names(group).items()):
            is_witnessed = key in relying and key in self._witnessed
            pipelines.append(Pipeline(name, witnesses.get(key, []), len(relying.get(key, [])), is_witnessed))
        return {"pipelines": pipelines}

    @cached_property
    def _witnessed(self) -> set[str]:
        return {_pipeline_of(item) for item in self.source.items if is_witness(item)}


def _pipeline_of(item: JudgedItem) -> str:
    return item.shown("pipeline").casefold()


def _pipeline_names(group: Group) -> dict[str, str]:
    """Return the first spelling of each pipeline that a domain names."""
    names: dict[str, str] = {}
    for item in group.items:
        for name in (item.shown("pipeline"), item.shown(SHARED)):
            if name:
                names.setdefault(name.casefold(), name)
    return names
