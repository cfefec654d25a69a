"""What a live preview watches."""

import glob
from itertools import takewhile
from pathlib import Path

from mkdocs.livereload import LiveReloadServer

from proofsite.config.project import DATA_FOLDER, Project


def watch(server: LiveReloadServer, project: Project) -> None:
    config = project.config
    patterns = [pattern for source in config.sources.values() for pattern in (*source.path, *source.catalog)]
    trees = [
        project.docs_dir,
        *[project.root / DATA_FOLDER] * (not patterns),
        *[project.root / config.templates] * bool(config.templates),
    ]
    folders = dict.fromkeys([project.root], False) | dict.fromkeys(trees, True)
    for pattern in patterns:
        parts = Path(pattern).parts[:-1]
        fixed = tuple(takewhile(lambda part: not glob.has_magic(part), parts))
        folder = project.root.joinpath(*fixed)
        folders[folder] = folders.get(folder, False) or fixed != parts
    for folder, recursive in folders.items():
        # A folder that a run has yet to make shows up as a change in its parent.
        existing = next(each for each in (folder, *folder.parents) if each.is_dir())
        server.watch(str(existing), recursive=recursive and existing == folder)
