"""What the pages of a coverage ledger add: levels, pipelines and their witnesses."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from proofsite.kinds.ledger.rows import SHARED, is_witness, own_values
from proofsite.kinds.ledger.words import RUNG_OF_LEVEL, TERMS
from proofsite.kinds.view import Aside, Terms, Variables, View
from proofsite.model.facts import Fields
from proofsite.model.grouping import grouped
from proofsite.model.report import Group, JudgedItem, Report, Source


class Pipeline(NamedTuple):
    """One pipeline, as a domain's page lists it."""

    name: str
    witnesses: list[JudgedItem]
    failed: list[JudgedItem]
    relying: int
    # A page in git does not name these: one new row in another domain would change it too.
    witnesses_elsewhere: list[JudgedItem]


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

    @cached_property
    def terms(self) -> Terms:
        """The columns of a coverage ledger."""
        return TERMS

    def claimed_rung(self, item: JudgedItem) -> str:
        """Return the rung that a row's level claims."""
        return RUNG_OF_LEVEL.get(item.status, item.status)

    def remarks(self, item: JudgedItem) -> list[str]:
        """Return a row's level and pipeline."""
        pipeline = item.shown("pipeline")
        level, *places = super().remarks(item)
        return [f"level {level}", f"through {pipeline}" if pipeline else "", *places]

    def columns(self, item: JudgedItem) -> tuple[str, str]:
        """Return what a domain's table says of a row besides its verdict."""
        return item.status, item.shown("pipeline")

    def own_details(self, item: JudgedItem) -> Fields:
        """Return a row's camera, inject and pipeline."""
        return own_values(item)

    def asides(self, item: JudgedItem) -> Sequence[Aside]:
        """Return the witnesses of the pipeline that a row rests on, and the ids that failed in it."""
        if item.ruling.rung != "pipeline":
            return ()
        pipeline = item.private(SHARED).casefold()
        witnesses, failed = self._witnesses.get(pipeline, []), self._failed.get(pipeline, [])
        if not witnesses:
            asides = [
                Aside("Witness", "None. No verified id went through that pipeline, so nothing shows that it works.")
            ]
        elif _may_be_named(item, witnesses):
            asides = [Aside("Witness", "Fired for real through that pipeline, with a pass:", witnesses)]
        else:
            asides = [Aside("Witness", "Another id was fired for real through that pipeline, and passed.")]
        if failed and _may_be_named(item, failed):
            asides.append(Aside("Against it", "On that pipeline, and failed:", failed))
        elif failed:
            asides.append(Aside("Against it", "Another id on that pipeline failed."))
        return asides

    def group_context(self, group: Group) -> Variables:
        """Add the pipelines that a domain's rows went through or share."""
        if any(item.is_hidden("pipeline") for item in group.items):
            return {"pipelines": []}
        members = grouped(group.items, lambda item: item.shown("pipeline").casefold())
        sharing_rows = [item for item in group.items if item.status == "pipeline"]
        relying = grouped(sharing_rows, lambda item: item.shown(SHARED).casefold())
        pipelines = []
        for key, name in sorted(_pipeline_names(group).items()):
            own = members.get(key, [])
            witnesses = [item for item in own if is_witness(item)]
            failed = [item for item in own if item.verdict == "failed"]
            elsewhere = [] if witnesses else self._witnesses.get(key, [])
            pipelines.append(Pipeline(name, witnesses, failed, len(relying.get(key, [])), elsewhere))
        return {"pipelines": pipelines}

    @cached_property
    def _witnesses(self) -> dict[str, list[JudgedItem]]:
        return grouped(filter(is_witness, self.source.items), _pipeline_of)

    @cached_property
    def _failed(self) -> dict[str, list[JudgedItem]]:
        return grouped([item for item in self.source.items if item.verdict == "failed"], _pipeline_of)


def _pipeline_of(item: JudgedItem) -> str:
    return item.private("pipeline").casefold()


def _may_be_named(item: JudgedItem, others: Sequence[JudgedItem]) -> bool:
    """Tell whether the ids on a row's pipeline may be named beside it. That would give a hidden pipeline away."""
    return not (item.is_hidden(SHARED) or others[0].is_hidden("pipeline"))


def _pipeline_names(group: Group) -> dict[str, str]:
    """Return the first spelling of each pipeline that a domain names."""
    names: dict[str, str] = {}
    for item in group.items:
        for name in (item.shown("pipeline"), item.shown(SHARED)):
            if name:
                names.setdefault(name.casefold(), name)
    return names
