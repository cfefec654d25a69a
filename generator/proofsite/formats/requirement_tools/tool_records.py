"""The records of a requirements tool: the built-in fields that its format makes, beside a team's own."""

from functools import lru_cache

from proofsite.files.tree import Tree, entries, name_key
from proofsite.kinds.claims.words import OWN
from proofsite.kinds.reader import SourceReader
from proofsite.kinds.requirements.options import RequirementsOptions
from proofsite.model.problems import closest
from proofsite.model.tags import names_in


def parents_column(reader: SourceReader) -> str:
    """Return the field that a source reads its parents from."""
    return reader.options.of_kind(RequirementsOptions).fields.get("parents") or "parents"


def as_list(value: Tree) -> list[Tree]:
    """Return the entries of a field of links, which a team's own may hold as one text with commas."""
    if isinstance(value, str):
        return list(names_in(value))
    return entries(value)


def with_own_fields(built_in: dict[str, Tree], own: dict[str, Tree]) -> dict[str, Tree]:
    """Return some built-in fields, and a team's own. One that would pass for a built-in one is named `own.NAME`."""
    taken = set(map(name_key, built_in))
    values = dict(built_in)
    for name, value in own.items():
        if name_key(name) in taken or is_like_parents(name):
            values[OWN + name] = value
        else:
            values[name] = value
    return values


@lru_cache(maxsize=1024)
def is_like_parents(name: str) -> bool:
    """Tell whether a mapping would refuse a name as a slip. Its remedy would stop the tool's links from being read."""
    return closest(name, ["parents"], cutoff=0.8) is not None
