"""Deleting a site of many thousand pages."""

import os
import shutil
from concurrent import futures
from contextlib import suppress
from pathlib import Path

# A disk may be told of each block that is freed, and a thread then mostly waits.
_THREADS = 8
_SHARES = 64


def remove_folder(folder: Path) -> None:
    """Delete a folder and all that is in it, several parts at a time."""
    # On Windows a junction passes for a folder, and only `rmtree` knows not to enter it.
    if os.name == "posix" and (parts := _parts_of(str(folder))):
        size = len(parts) // _SHARES
        shares = [parts[start : start + size] for start in range(0, len(parts), size)]
        with futures.ThreadPoolExecutor(_THREADS) as pool:
            list(pool.map(_remove_pages, shares))
    shutil.rmtree(folder)


def _parts_of(folder: str) -> list[str]:
    """Return the folders at the first depth that has enough to share out, or none if no depth has."""
    level = [folder]
    while 0 < len(level) < _SHARES:
        level = [path for parent in level for path in _folders_in(parent)]
    return level


def _folders_in(folder: str) -> list[str]:
    with os.scandir(folder) as entries:
        return [entry.path for entry in entries if entry.is_dir(follow_symlinks=False)]


def _remove_pages(folders: list[str]) -> None:
    """Delete the folders that hold only a page, at any depth. That takes two system calls, and `rmtree` takes ten."""
    for folder in folders:
        with suppress(OSError):
            os.unlink(f"{folder}/index.html")
        try:
            os.rmdir(folder)
        except OSError:
            _remove_pages(_folders_in(folder))
