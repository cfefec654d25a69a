"""The files that pytest would collect if its command named none."""

import glob
import os
from collections.abc import Iterator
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
    def is_ignored(path: Path) -> bool:
        return bool(config.hook.pytest_ignore_collect(collection_path=path, config=config))

    patterns = config.getini("python_files")
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in sorted(folders) if not is_ignored(Path(parent, name))]
        for name in sorted(names):
            path = Path(parent, name)
            if path.suffix == ".py" and any(map(path.match, patterns)) and not is_ignored(path):
                yield path
