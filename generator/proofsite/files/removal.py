"""Deleting a site of many thousand pages. This also runs as a script, so it imports nothing of ours."""

import os
import shutil
import subprocess
import sys
import tempfile
import threading
from concurrent import futures
from contextlib import suppress
from pathlib import Path

# A disk may be told of each block that is freed, and a thread then mostly waits.
_THREADS = 8
_SHARES = 64
# Fewer folders than this are gone in a tenth of a second.
_TOO_MANY_TO_WAIT_FOR = 2000


def discard_folder(folder: Path) -> None:
    """Take a folder away. A large one is moved to the temporary folder if it can be, and deleted in the background."""
    if _first_depth_with(str(folder), _TOO_MANY_TO_WAIT_FOR):
        trash = tempfile.mkdtemp(prefix="proofsite-old-")
        with suppress(OSError):  # It may be on another disk.
            folder.rename(Path(trash, "site"))
        _remove_in_background(trash)
    if folder.exists():
        remove_folder(folder)


def _remove_in_background(folder: str) -> None:
    """Start a process that deletes a folder. It holds none of our output open, and Ctrl-C does not reach it."""
    command = [sys.executable, "-I", __file__, folder]
    nowhere = subprocess.DEVNULL
    process = subprocess.Popen(
        command, cwd=os.sep, stdin=nowhere, stdout=nowhere, stderr=nowhere, start_new_session=True
    )
    threading.Thread(target=process.wait, daemon=True).start()


def remove_folder(folder: Path) -> None:
    """Delete a folder and all that is in it, several parts at a time."""
    # On Windows a junction passes for a folder, and only `rmtree` knows not to enter it.
    if os.name == "posix" and (parts := _first_depth_with(str(folder), _SHARES)):
        size = len(parts) // _SHARES
        shares = [parts[start : start + size] for start in range(0, len(parts), size)]
        with futures.ThreadPoolExecutor(_THREADS) as pool:
            list(pool.map(_remove_pages, shares))
    shutil.rmtree(folder)


def _first_depth_with(folder: str, count: int) -> list[str]:
    """Return the folders at the first depth that has so many, or none if no depth has."""
    level = [folder]
    while 0 < len(level) < count:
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


if __name__ == "__main__":
    remove_folder(Path(sys.argv[1]))
