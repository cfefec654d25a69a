"""What a live preview watches."""

import glob
from itertools import takewhile
from pathlib import Path

from mkdocs.livereload import LiveReloadServer

from proofsite.config.project import DATA_FOLDER, Project
from proofsite.files import record_files
from proofsite.files.environment_paths import as_glob


def watch(server: LiveReloadServer, project: Project) -> None:
    """Have the server rebuild when a project's config, data, records, docs or templates change."""
    for folder, recursive in _folders(project).items():
        if folder.is_dir():
            server.watch(str(folder), recursive=recursive)
            continue
        # A folder that a run has yet to make shows up as a change in its parent.
        existing = [parent for parent in folder.parents if parent.is_dir()]
        server.watch(str(existing[0]), recursive=False)


def _folders(project: Project) -> dict[Path, bool]:
    """Return each folder to watch, and whether to watch those below it too."""
    config = project.config
    folders = {project.root: False, project.docs_dir: True, project.root / record_files.FOLDER: True}
    if not config.sources:
        folders[project.root / DATA_FOLDER] = True
    if config.templates:
        folders[project.root / config.templates] = True
    for options in config.sources.values():
        for pattern in options.all_paths:
            parts = Path(as_glob(pattern)).parts[:-1]
            fixed_parts = tuple(takewhile(_is_fixed, parts))
            folder = project.root.joinpath(*fixed_parts)
            folders[folder] = folders.get(folder, False) or fixed_parts != parts
    return folders


def _is_fixed(part: str) -> bool:
    return glob.escape(part) == part
