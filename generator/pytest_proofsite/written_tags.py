"""The tags in files that pytest did not collect, as far as the project's source code tells them."""

import ast
import re
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

from pytest_proofsite import MARKER, tags_in
from pytest_proofsite.definitions import Definition, Module, Modules

_Marker = tuple[list[object], dict[str, object]]

_CALL = re.compile(rf"{MARKER}\s*\(".encode())
# How many imports away a marker is looked for, and through how many names an id is followed.
_MOST_IMPORTS, _MOST_NAMES = 3, 8


class WrittenTags:
    """Reads the markers that test modules have, inherit or import."""

    def __init__(self, root: Path) -> None:
        self._modules = Modules(root)
        self._is_near_marker = cache(self._leads_to_marker)

    def of_files(self, paths: Iterable[Path]) -> dict[str, str]:
        """Return the properties for all the markers of some modules."""
        modules = (module for module in map(self._modules.read, paths) if self._leads_to_marker(module, _MOST_IMPORTS))
        return tags_in(marker for module in modules for marker in _markers_of(module))

    def _leads_to_marker(self, module: Module, steps: int) -> bool:
        if _CALL.search(module.source):
            return True
        return steps > 0 and any(self._is_near_marker(other, steps - 1) for other in module.imported_modules())


def _markers_of(module: Module) -> Iterator[_Marker]:
    """Yield the markers in a module, and in the base classes, decorators and tests that it takes from others."""
    tests = [module.look_up(name) for name in module.imported_names() if name.lower().startswith("test")]
    waiting = [Definition(module, module.tree), *filter(None, tests)]
    seen = set(waiting)
    while waiting:
        home, definition = waiting.pop()
        for call in _marker_calls_in(home, definition):
            keywords: dict[str, object] = {each.arg or "": _values_in(home, each.value) for each in call.keywords}
            yield [_values_in(home, argument) for argument in call.args], keywords
        for name in _names_outside_functions(definition):
            used = home.meaning_of(name)
            if used and used.module is not module and used not in seen:
                seen.add(used)
                waiting.append(used)


def _marker_calls_in(module: Module, definition: ast.AST) -> Iterator[ast.Call]:
    """Yield the markers in a definition. Most of a file is statements without one, which are passed over whole."""
    lines = {number for number, line in enumerate(module.source.splitlines(), 1) if MARKER.encode() in line}
    waiting = [definition] if lines else []
    while waiting:
        node = waiting.pop()
        if isinstance(node, ast.Call) and _is_marker(node):
            yield node
        elif isinstance(node, ast.stmt) and lines.isdisjoint(range(node.lineno, (node.end_lineno or 0) + 1)):
            waiting += getattr(node, "decorator_list", ())
        else:
            waiting += reversed(list(ast.iter_child_nodes(node)))


def _is_marker(call: ast.Call) -> bool:
    if isinstance(call.func, ast.Attribute):
        return call.func.attr == MARKER
    return isinstance(call.func, ast.Name) and call.func.id == MARKER


def _names_outside_functions(definition: ast.AST) -> Iterator[ast.AST]:
    """Yield the names that may bring markers. A test that only calls on a tagged class does not get its tags."""
    waiting = [definition]
    while waiting:
        node = waiting.pop()
        if isinstance(node, ast.Name | ast.Attribute):
            yield node
        elif isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
            waiting += node.decorator_list
        else:
            waiting += ast.iter_child_nodes(node)


def _values_in(module: Module, node: ast.AST, steps: int = _MOST_NAMES) -> list[object]:
    """Return the constants that an argument comes to. The pieces of an f-string are no ids."""
    if isinstance(node, ast.Constant):
        return [node.value] if node.value else []
    if isinstance(node, ast.JoinedStr) or not steps:
        return []
    if meaning := module.meaning_of(node) or _entry_of(module, node):
        return _values_in(*meaning, steps - 1)
    return [value for child in ast.iter_child_nodes(node) for value in _values_in(module, child, steps)]


def _entry_of(module: Module, node: ast.AST) -> Definition | None:
    """Return the value that `IDS["lock"]` picks."""
    if not isinstance(node, ast.Subscript):
        return None
    table = module.meaning_of(node.value)
    if table and isinstance(table.node, ast.Dict):
        for key, value in zip(table.node.keys, table.node.values, strict=True):
            if key and ast.dump(key) == ast.dump(node.slice):
                return Definition(table.module, value)
    return None
