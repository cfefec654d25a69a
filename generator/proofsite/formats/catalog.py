"""Every format, in one list."""

from proofsite.config.sources import SourceType, SourceTypes
from proofsite.files.data_file import SYNTAX_NAMES
from proofsite.formats import coverage_ledger, mapped_tests, requirement_table, scenes, systems_plan
from proofsite.formats.format import Format
from proofsite.formats.markdown import requirements as markdown_requirements
from proofsite.formats.markdown import task_list
from proofsite.formats.requirement_tools import doorstop, sphinx_needs
from proofsite.formats.runners import ctrf, cucumber, go_json, junit, nunit, robot, tap, trx, wpt
from proofsite.kinds.catalog import KINDS
from proofsite.kinds.kind import FromRows, Kind

# A file is of the first format that recognises it.
FORMATS: list[Format] = [
    junit.FORMAT,
    robot.FORMAT,
    trx.FORMAT,
    nunit.FORMAT,
    # These three come before those that parse JSON, as their files need not be valid JSON.
    wpt.FORMAT,
    go_json.FORMAT,
    tap.FORMAT,
    doorstop.FORMAT,
    sphinx_needs.FORMAT,
    systems_plan.FORMAT,
    ctrf.FORMAT,
    scenes.FORMAT,
    cucumber.FORMAT,  # Both take `[]`, which with no config is an empty validation.
    coverage_ledger.FORMAT,
    requirement_table.FORMAT,
    task_list.FORMAT,
    markdown_requirements.FORMAT,
]
_ROW_READERS: dict[str, FromRows] = {"tests": mapped_tests.from_rows}


def formats_of(kind: str) -> list[Format]:
    """Return the formats that give facts to one kind of source."""
    return [format for format in FORMATS if format.kind == kind]


def format_named(name: str, kind: str) -> Format | None:
    """Return the format that a source's `format` names. It may name a mere syntax instead, or be empty."""
    return next((format for format in formats_of(kind) if format.name == name.lower()), None)


def row_reader(kind: Kind) -> FromRows:
    """Return what makes facts of the rows that a mapping selects. A test's row is read as any runner's case is."""
    return _ROW_READERS.get(kind.name, kind.from_rows)


def source_types() -> SourceTypes:
    """Return the keys that a source of each kind may have: the kind's own, and those that its formats add."""
    types = {}
    for kind in KINDS:
        formats = formats_of(kind.name)
        added = dict.fromkeys(format.options for format in formats if format.options)
        names = dict.fromkeys([*(format.name for format in formats), *SYNTAX_NAMES])
        mapped_names = dict.fromkeys([*(format.name for format in formats if format.gives_records), *SYNTAX_NAMES])
        types[kind.name] = SourceType(kind.options, tuple(added), tuple(names), tuple(mapped_names))
    return types
