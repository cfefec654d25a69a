"""What the rules for every kind may look at."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property

from proofsite.config.project import Project
from proofsite.config.sources import RecordOptions, SourceOptions
from proofsite.formats.hiding import hidden_keys, is_hidden
from proofsite.history.comparison import Comparison
from proofsite.kinds.catalog import kind_named
from proofsite.kinds.scope import Scope
from proofsite.model.claims import Claim
from proofsite.model.documents import Document
from proofsite.model.published import History
from proofsite.model.report import JudgedItem, Report, Source
from proofsite.proof.fingerprints import Fingerprints
from proofsite.rules.item_index import ItemIndex, indexes_of


@dataclass(frozen=True)
class Context:
    """A judged report, with the clock, the docs and earlier runs where they may be used."""

    project: Project
    report: Report
    # None for generated pages, which may depend on nothing but data and config.
    today: date | None = None
    documents: Sequence[Document] = ()
    comparison: Comparison | None = None
    history: History | None = None
    prints: Fingerprints | None = None

    @cached_property
    def sources(self) -> list[Source]:
        """The sources that are present."""
        return [source for source in self.report.sources if source.presence == "present"]

    @cached_property
    def indexes(self) -> dict[str, ItemIndex]:
        """What finds the items of each source, hidden fields and all."""
        return indexes_of(self.report, sees_hidden=True)

    def can_ask(self, source: Source, fields: Iterable[str]) -> bool:
        """Tell whether a source has results with some fields. Carried ones have lost those that are hidden."""
        if source.presence != "carried":
            return source.presence == "present"
        options = self.options_of(source)
        hidden = hidden_keys(self.project, options, (options.title,) if isinstance(options, RecordOptions) else ())
        values = self.indexes[source.name].values
        return not any(is_hidden(hidden, name) or is_hidden(hidden, values.role_of(name)) for name in fields)

    def options_of(self, source: Source) -> SourceOptions:
        """Return a source's keys. One that was discovered has the defaults."""
        return self.project.config.sources.get(source.name) or SourceOptions(kind=source.kind, path=())

    def scope_of(self, kinds: Sequence[str]) -> Scope:
        """Return what the rules of some kinds may look at."""
        sources = [source for source in self.sources if source.kind in kinds]
        return Scope(self.project, self.report, sources, self.today, self._claim_of)

    def _claim_of(self, item: JudgedItem) -> Claim:
        claim_of = kind_named(self.report.by_name[item.source].kind).claim_of
        assert claim_of
        return claim_of(item)
