"""The keys of proofsite.yml. Checking and the JSON Schema both come from these types."""

from datetime import date
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct, field

from proofsite.model.details import TaskState
from proofsite.model.report import Kind
from proofsite.model.verdicts import Verdict

Name = Annotated[str, Meta(min_length=1)]
Texts = tuple[str, ...]
Verdicts = tuple[Verdict, ...]
Count = Annotated[int, Meta(ge=0)]


class _Section(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    pass


class EvidenceKinds(_Section, frozen=True, kw_only=True):
    """A team's own words for evidence."""

    proof: Texts = ()
    note: Texts = ()


class SourceConfig(_Section, frozen=True, kw_only=True):
    """One source of items. Its name is part of every address."""

    kind: Kind
    path: Texts
    per_run: bool | None = None
    optional: bool = False
    expect: Count | dict[str, Count] | None = None
    catalog: Texts = ()
    id_pattern: str = ""
    evidence_kinds: EvidenceKinds = EvidenceKinds()
    max_proof_age: Count | None = None
    hide_fields: Texts = ()
    delimiter: str = ""
    columns: Texts = ()
    sheet: str = ""
    records: str = ""
    id: Texts = ()
    group: str = ""
    title: str = ""
    status: str = ""
    layers: Texts = ()
    decisive: str = ""
    verdicts: dict[Verdict, Texts] = {}
    states: dict[TaskState, Texts] = {}

    @property
    def mapped(self) -> bool:
        return bool(self.id or self.group or self.title or self.status or self.layers or self.verdicts or self.states)

    @property
    def is_per_run(self) -> bool:
        return self.kind == "tests" if self.per_run is None else self.per_run


class Budget(_Section, frozen=True, kw_only=True):
    """The most items that may have these statuses or verdicts."""

    source: Name
    max: Count
    group: str = ""
    status: Texts = ()
    verdict: Verdicts = ()


class Waiver(_Section, frozen=True, kw_only=True):
    """Lets findings through until a date. It never changes a verdict."""

    rule: Name
    reason: Name
    until: date
    source: str = ""
    group: str = ""
    id: str = ""


class Rename(_Section, frozen=True, kw_only=True):
    """An id that changed, so that its address redirects and its history goes on."""

    source: Name
    old: Name = field(name="from")
    to: Name
    group: str = ""
    to_group: str = ""


class Requirement(_Section, frozen=True, kw_only=True):
    """A team's own rule: items that match `where` must have a `verdict`, or `fields` that match."""

    name: Name
    source: Name
    where: dict[str, Texts] = {}
    verdict: Verdicts = ()
    fields: dict[str, Texts] = {}
    remedy: str = ""


class Config(_Section, frozen=True, kw_only=True):
    """proofsite.yml"""

    title: str = ""
    docs_dir: str = ""
    templates: str = ""
    site_url: str = ""
    repo_url: str = ""
    audience: Literal["internal", "public"] = "internal"
    commit_pages: bool = True
    sync: Texts = ()
    hide_fields: Texts = ()
    evidence_kinds: EvidenceKinds = EvidenceKinds()
    max_proof_age: Count = 90
    sources: dict[str, SourceConfig] = {}
    rules: dict[str, Literal["error", "warning", "off"]] = {}
    require: tuple[Requirement, ...] = ()
    budgets: tuple[Budget, ...] = ()
    waivers: tuple[Waiver, ...] = ()
    renamed: tuple[Rename, ...] = ()


def json_schema() -> dict[str, Any]:
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **_widened(msgspec.json.schema(Config))}


def _widened(schema: Any) -> Any:
    """An editor reads `1.10` and `true` as a number and a boolean, and one value may stand for a list of one."""
    if not isinstance(schema, dict):
        return list(map(_widened, schema)) if isinstance(schema, list) else schema
    schema = {key: _widened(value) for key, value in schema.items()}
    if schema.get("type") == "array":
        return {"anyOf": [schema, schema["items"]]}
    return schema | {"type": ["string", "number", "boolean", "null"]} if schema.get("type") == "string" else schema
