"""The top-level keys of proofsite.yml. Checking and the JSON Schema both come from these types."""

from datetime import date
from typing import Annotated, Literal

from msgspec import Meta

from proofsite.config.renames import Rename, final_ids, of_ids
from proofsite.config.sections import NEEDS_VALUE, Count, EvidenceKinds, Name, Section, Texts, Word, Words
from proofsite.config.sources import SourceOptions
from proofsite.model.claims import Basis
from proofsite.model.facts import Renames
from proofsite.model.findings import RuleSetting
from proofsite.model.verdicts import Verdict

Verdicts = Annotated[tuple[Verdict, ...], NEEDS_VALUE]


class Budget(Section, frozen=True, kw_only=True):
    """The most items that may have these statuses or verdicts."""

    source: Name
    max: Count
    group: Word = ""
    status: Words = ()
    verdict: Verdicts = ()


class Waiver(Section, frozen=True, kw_only=True):
    """Lets findings through until a date. It never changes a verdict."""

    rule: Name
    reason: Name
    until: date
    source: Name = ""
    group: Name = ""
    id: Name = ""


class OwnRule(Section, frozen=True, kw_only=True):
    """A team's own rule: items that match `where` must have a `verdict`, a `basis`, or `fields` that match."""

    name: Name
    source: Name
    where: dict[str, Annotated[Words, Meta(min_length=1)]] = {}
    verdict: Verdicts = ()
    basis: Annotated[tuple[Basis, ...], NEEDS_VALUE] = ()
    fields: dict[str, Words] = {}
    remedy: str = ""


class Config(Section, frozen=True, kw_only=True):
    """The whole of proofsite.yml."""

    title: str = ""
    docs_dir: str = ""
    templates: str = ""
    site_url: str = ""
    repo_url: str = ""
    audience: Literal["internal", "public"] = "internal"
    commit_pages: bool | Literal["all"] = True
    sync: Texts = ()
    hide_fields: Texts = ()
    evidence_kinds: EvidenceKinds = EvidenceKinds()
    max_proof_age: Count = 90
    sources: dict[str, SourceOptions] = {}
    rules: dict[str, RuleSetting] = {}
    require: tuple[OwnRule, ...] = ()
    budgets: tuple[Budget, ...] = ()
    waivers: tuple[Waiver, ...] = ()
    renamed: tuple[Rename, ...] = ()

    @property
    def renamed_ids(self) -> dict[int, Rename]:
        """The entries under `renamed` that are about ids, by their position."""
        return of_ids(self.renamed, self.sources)

    @property
    def final_ids(self) -> Renames:
        """The id that each one under `renamed` has after all its renames, by its source and that old id."""
        return final_ids(self.renamed_ids.values())
