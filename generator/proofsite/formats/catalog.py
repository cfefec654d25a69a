"""Every format, in one list."""

from proofsite.config.sources import SourceType, SourceTypes
from proofsite.formats import coverage_ledger, ctrf, junit, requirement_table, scenes, systems_plan
from proofsite.formats.format import Format
from proofsite.kinds.catalog import KINDS

# A file is of the first format that recognises it.
FORMATS: list[Format] = [
    junit.FORMAT,
    systems_plan.FORMAT,
    ctrf.FORMAT,
    scenes.FORMAT,
    coverage_ledger.FORMAT,
    requirement_table.FORMAT,
]


def formats_of(kind: str) -> list[Format]:
    """Return the formats that give facts to one kind of source."""
    return [format for format in FORMATS if format.kind == kind]


def source_types() -> SourceTypes:
    """Return the keys that a source of each kind may have: the kind's own, and those that its formats add."""
    types = {}
    for kind in KINDS:
        added = [format.options for format in formats_of(kind.name) if format.options]
        types[kind.name] = SourceType(kind.options, tuple(dict.fromkeys(added)))
    return types
