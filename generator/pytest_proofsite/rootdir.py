"""Noting pytest's rootdir where the names of its tests would pass for those of other files in the project."""

from collections.abc import Iterable
from pathlib import Path

ROOTDIR_PROPERTY = "proofsite.rootdir"

_SIGNS_OF_PROJECT = ("proofsite.yml", "site_data")


def misleading_rootdir(rootdir: Path, node_ids: Iterable[str]) -> str:
    """Return the rootdir from the project's folder, if the path of some test also names a file from there."""
    for project in (rootdir, *rootdir.parents):
        if any((project / name).exists() for name in _SIGNS_OF_PROJECT):
            files = (node_id.partition("::")[0] for node_id in node_ids)
            if project != rootdir and any((project / file).is_file() for file in set(files)):
                return rootdir.relative_to(project).as_posix()
            break
    return ""
