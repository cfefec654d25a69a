"""What the names in a project's Python files stand for, as far as their source tells. Nothing is imported."""

import ast
import re
from collections.abc import Iterator
from functools import cache, cached_property
from pathlib import Path
from typing import NamedTuple

_IMPORTED_MODULE = re.compile(r"^(?:from|import) +([\w.]+)(?: +import[ (\n]+(\w[\w, ]*))?", re.MULTILINE)
# Modules may import each other.
_MOST_STEPS = 8


class Definition(NamedTuple):
    """A node, and the module whose names it uses."""

    module: "Module"
    node: ast.AST


class Modules:
    """The Python files in and below one folder."""

    def __init__(self, root: Path) -> None:
        self._root = root
        self._at = cache(self.read)
        self.named = cache(self._find)

    def read(self, path: Path) -> "Module":
        """Return the module in a file. Only imported ones are kept, since the syntax of a whole suite is large."""
        try:
            return Module(self, path, path.read_bytes())
        except OSError:
            return Module(self, path, b"")

    def _find(self, name: str, folder: Path) -> "Module | None":
        """Return the module that an import in a folder means. pytest puts that or a folder above it on the path."""
        dotted = name.lstrip(".")
        folders = [folder, *folder.parents]
        if dots := len(name) - len(dotted):
            starts = folders[dots - 1 : dots]
        else:
            starts = [start for start in folders if start.is_relative_to(self._root)]
        for start in starts:
            path = start.joinpath(*dotted.split("."))
            for file in (path / "__init__.py", Path(f"{path}.py")):
                if file.is_file():
                    return self._at(file)
        return None


class Module:
    """One file. It is parsed only when its names are asked for."""

    def __init__(self, modules: Modules, path: Path, source: bytes) -> None:
        self._modules = modules
        self._folder = path.parent
        self.source = source

    @cached_property
    def tree(self) -> ast.Module:
        """Its syntax, which is empty if it has an error."""
        try:
            return ast.parse(self.source)
        except (SyntaxError, ValueError):
            return ast.Module([], [])

    def imported_modules(self) -> Iterator["Module"]:
        """Yield the project's modules that it imports. This goes by the text, which is far quicker than parsing."""
        for origin, names in _IMPORTED_MODULE.findall(self.source.decode(errors="replace")):
            for name in (origin, *[_joined(origin, inner) for inner in re.findall(r"\w+", names)]):
                if module := self._modules.named(name, self._folder):
                    yield module

    def imported_names(self) -> Iterator[str]:
        """Yield the names that it imports, with those that a `*` brings."""
        yield from self._imports
        for module in self._starred:
            yield from module.own_names

    def meaning_of(self, expression: ast.AST) -> Definition | None:
        """Return what a name or a dotted name was defined as."""
        if isinstance(expression, ast.Name):
            return self.look_up(expression.id)
        if not isinstance(expression, ast.Attribute):
            return None
        if module := self._module_named(expression.value):
            return module.look_up(expression.attr)
        owner = self.meaning_of(expression.value)
        if owner and isinstance(owner.node, ast.ClassDef) and (member := _names_in(owner.node).get(expression.attr)):
            return Definition(owner.module, member)
        return None

    def look_up(self, name: str, steps: int = _MOST_STEPS) -> Definition | None:
        """Return the definition of a name, here or where it is imported from."""
        if name in self.own_names:
            return Definition(self, self.own_names[name])
        origins = [(module, name) for module in self._starred]
        if name in self._imports:
            origin, inner = self._imports[name]
            imported = self._modules.named(origin, self._folder)
            origins = [(imported, inner)] if imported else []
        for module, inner in origins if steps else ():
            if found := module.look_up(inner, steps - 1):
                return found
        return None

    @cached_property
    def own_names(self) -> dict[str, ast.AST]:
        """Its classes, functions and constants."""
        return _names_in(self.tree)

    def _module_named(self, expression: ast.expr) -> "Module | None":
        attributes: list[str] = []
        while isinstance(expression, ast.Attribute):
            attributes.insert(0, expression.attr)
            expression = expression.value
        if not isinstance(expression, ast.Name) or expression.id not in self._imports:
            return None
        return self._modules.named(_joined(*self._imports[expression.id], *attributes), self._folder)

    @cached_property
    def _imports(self) -> dict[str, tuple[str, str]]:
        """For each imported name, its module and its name there. A module itself has no name there."""
        imports: dict[str, tuple[str, str]] = {}
        for node in self.tree.body:
            if isinstance(node, ast.ImportFrom):
                imports |= {alias.asname or alias.name: (_origin_of(node), alias.name) for alias in node.names}
            elif isinstance(node, ast.Import):
                for alias in node.names:
                    origin = alias.name if alias.asname else alias.name.partition(".")[0]
                    imports[alias.asname or origin] = origin, ""
        return imports

    @cached_property
    def _starred(self) -> list["Module"]:
        nodes = [node for node in self.tree.body if isinstance(node, ast.ImportFrom) and node.names[0].name == "*"]
        return [module for node in nodes if (module := self._modules.named(_origin_of(node), self._folder))]


def _names_in(scope: ast.Module | ast.ClassDef) -> dict[str, ast.AST]:
    names: dict[str, ast.AST] = {}
    for node in scope.body:
        if isinstance(node, ast.ClassDef | ast.FunctionDef | ast.AsyncFunctionDef):
            names[node.name] = node
        elif isinstance(node, ast.Assign | ast.AnnAssign) and node.value:
            targets = node.targets if isinstance(node, ast.Assign) else [node.target]
            names |= {target.id: node.value for target in targets if isinstance(target, ast.Name)}
    return names


def _origin_of(node: ast.ImportFrom) -> str:
    return "." * node.level + (node.module or "")


def _joined(origin: str, *names: str) -> str:
    """Return the dotted name of something in a module, which may be a relative one such as `..`."""
    for name in filter(None, names):
        origin += name if origin.endswith(".") else f".{name}"
    return origin
