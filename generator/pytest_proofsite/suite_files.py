"""The files that pytest would collect if its command named none."""

import ast
import fnmatch
import glob
import os
from collections.abc import Iterator
from functools import cache, partial
from pathlib import Path

import pytest


def files_of_whole_suite(config: pytest.Config) -> Iterator[Path]:
    """Yield the test modules under `testpaths`, or else under the rootdir, but for those that pytest ignores."""
    root = config.rootpath
    starts = []
    for pattern in config.getini("testpaths"):
        starts += glob.glob(pattern, root_dir=root, recursive=True)
    for start in sorted(starts) or ["."]:
        path = Path(os.path.normpath(root / start))
        if path.is_file():
            yield path
        else:
            yield from _modules_in(path, config)


def _modules_in(folder: Path, config: pytest.Config) -> Iterator[Path]:
    listed = cache(partial(_listed_around, config.rootpath))

    def is_ignored(path: Path) -> bool:
        # pytest's hook knows a conftest.py only for the folders that the command came to.
        if path in listed("collect_ignore", path.parent):
            return True
        if any(fnmatch.fnmatch(str(path), str(pattern)) for pattern in listed("collect_ignore_glob", path.parent)):
            return True
        return bool(config.hook.pytest_ignore_collect(collection_path=path, config=config))

    patterns = config.getini("python_files")
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in sorted(folders) if not is_ignored(Path(parent, name))]
        for name in sorted(names):
            path = Path(parent, name)
            if path.suffix == ".py" and any(map(path.match, patterns)) and not is_ignored(path):
                yield path


def _listed_around(root: Path, setting: str, folder: Path) -> list[Path]:
    """Return the paths under a setting in the nearest conftest.py that has it."""
    own = _listed_in(folder / "conftest.py", setting)
    if own is None and root in folder.parents:
        return _listed_around(root, setting, folder.parent)
    return own or []


def _listed_in(conftest: Path, setting: str) -> list[Path] | None:
    """Return the paths that a conftest.py writes out under a setting, or None if it lacks that."""
    try:
        source = conftest.read_bytes()
        statements = ast.parse(source).body if setting.encode() in source else []
    except (OSError, SyntaxError, ValueError):
        return None
    for node in reversed(statements):
        if isinstance(node, ast.Assign) and ast.unparse(node.targets[0]) == setting:
            entries = node.value.elts if isinstance(node.value, ast.List | ast.Tuple) else []
            return [conftest.parent / str(entry.value) for entry in entries if isinstance(entry, ast.Constant)]
    return None
