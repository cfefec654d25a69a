"""The tags in files that pytest did not collect, as far as they are written out there."""

import ast
from collections.abc import Iterable, Iterator
from pathlib import Path

from pytest_proofsite import MARKER, tags_in

_Marker = tuple[list[object], dict[str, object]]


def tags_in_files(paths: Iterable[Path]) -> dict[str, str]:
    """Return the properties for all the markers in some modules."""
    return tags_in(marker for path in paths for marker in _markers_in(path))


def _markers_in(path: Path) -> Iterator[_Marker]:
    try:
        source = path.read_bytes()
        if MARKER.encode() not in source:
            return
        module = ast.parse(source)
    except (OSError, SyntaxError, ValueError):
        return
    constants = {ast.unparse(node.targets[0]): node.value for node in module.body if isinstance(node, ast.Assign)}

    def values_in(expression: ast.expr) -> list[object]:
        parts = [constants.get(part.id, part) if isinstance(part, ast.Name) else part for part in ast.walk(expression)]
        found = [each for part in parts for each in ast.walk(part) if isinstance(each, ast.Constant)]
        return [constant.value for constant in found if constant.value]

    for node in ast.walk(module):
        if isinstance(node, ast.Call) and ast.unparse(node.func).rpartition(".")[2] == MARKER:
            yield list(map(values_in, node.args)), {each.arg or "": values_in(each.value) for each in node.keywords}
