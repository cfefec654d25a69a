"""Writing so that a kill, a full disk or a second run never leaves anything half done."""

import hashlib
import os
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from proofsite.files.removal import discard_folder

TEMPORARY = ".proofsite-tmp"

# From Linux's fcntl.h and fs.h.
_AT_FDCWD = -100
_RENAME_EXCHANGE = 2


def scratch_path(folder: Path, ending: str) -> Path:
    """Return a temporary path that is the same whenever this user asks about this folder."""
    key = hashlib.sha256(os.fsencode(f"{Path.home()} {folder.resolve()}")).hexdigest()[:16]
    return Path(tempfile.gettempdir(), f"proofsite-{key}{ending}")


@contextmanager
def exclusively(folder: Path) -> Iterator[None]:
    """Wait for any other run that writes to this folder. The system drops the lock if its holder is killed."""
    from filelock import FileLock  # Slow to import, and `check` takes no lock.

    with FileLock(scratch_path(folder, ".lock")):
        yield


def write_file(path: str | Path, content: bytes) -> None:
    """Write a file, and any folders above it. This is for a folder that nobody reads until it is whole."""
    make_folder_for(path)
    # With a buffer, each of many thousand files would take two more system calls.
    with open(path, "wb", buffering=0) as stream:
        written = stream.write(content)
        while written < len(content):
            written += stream.write(content[written:])


def make_folder_for(path: str | Path) -> None:
    """Make the folders above a file."""
    folder = os.path.dirname(path)
    # Nearly every page has a folder of its own in a folder that exists, so that case is tried first.
    try:
        os.mkdir(folder)
    except FileNotFoundError:
        os.makedirs(folder, exist_ok=True)
    except FileExistsError:
        pass


def replace_file(path: str, content: bytes, durable: bool = False) -> None:
    """Replace a file in one step.

    `durable` is for a file that a person wrote: it keeps its mode, and reaches the disk before it takes over.
    """
    folder, name = os.path.split(path)
    temporary = os.path.join(folder, f".{name}{TEMPORARY}")
    try:
        with suppress(FileNotFoundError):
            os.unlink(temporary)
        with open(temporary, "xb") as stream:
            stream.write(content)
            if durable:
                stream.flush()
                os.fsync(stream.fileno())
                shutil.copymode(path, temporary)
        os.replace(temporary, path)
    except BaseException:
        with suppress(OSError):
            os.unlink(temporary)
        raise


@contextmanager
def replacing_folder(folder: Path) -> Iterator[Path]:
    """Yield an empty folder, which takes the place of `folder` if the block ends well. The caller holds the lock."""
    new = folder.with_name(f".{folder.name}.proofsite-new")
    old = folder.with_name(f".{folder.name}.proofsite-old")
    was_killed_between_renames = old.is_dir() and not old.is_symlink() and not folder.exists()
    if was_killed_between_renames:
        old.rename(folder)
    _remove(new)
    _remove(old)
    new.mkdir(parents=True)
    try:
        yield new
        if not folder.exists():
            new.rename(folder)
        elif not _exchange(new, folder):
            folder.rename(old)
            new.rename(folder)
    finally:
        _remove(new)
        if folder.exists():
            _remove(old)


def _remove(path: Path) -> None:
    if path.is_symlink():
        path.unlink()
    elif path.exists():
        discard_folder(path)


def _exchange(first: Path, second: Path) -> bool:
    """Swap two folders in one step, and tell whether the system could. Two renames leave a moment with no site."""
    if sys.platform != "linux":
        return False
    import ctypes  # Slow to import, and a first build has no use for it.

    renameat2 = getattr(ctypes.CDLL(None), "renameat2", None)
    if renameat2 is None:
        return False
    status: int = renameat2(_AT_FDCWD, os.fsencode(first), _AT_FDCWD, os.fsencode(second), _RENAME_EXCHANGE)
    return status == 0
