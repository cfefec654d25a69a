"""Writing so that a kill, a full disk or a second run never leaves anything half done."""

import ctypes
import hashlib
import os
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

TEMPORARY = ".proofsite-tmp"

_AT_FDCWD, _RENAME_EXCHANGE = -100, 2


@contextmanager
def exclusively(folder: Path) -> Iterator[None]:
    """Wait for any other run that writes to this folder. The system drops the lock if its holder is killed."""
    from filelock import FileLock

    key = hashlib.sha256(os.fsencode(f"{Path.home()} {folder.resolve()}")).hexdigest()[:16]
    with FileLock(Path(tempfile.gettempdir(), f"proofsite-{key}.lock")):
        yield


def replace_file(path: str, content: bytes, durable: bool = False) -> None:
    """`durable` is for a file that a person wrote: it keeps its mode, and reaches the disk before it takes over."""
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
    """Yields an empty folder, which takes the place of `folder` if the block ends well. The caller holds the lock."""
    new, old = (folder.with_name(f".{folder.name}.proofsite-{age}") for age in ("new", "old"))
    if old.is_dir() and not old.is_symlink() and not folder.exists():
        old.rename(folder)
    _remove(new, old)
    new.mkdir(parents=True)
    try:
        yield new
        if not folder.exists():
            new.rename(folder)
        elif not _exchange(new, folder):
            folder.rename(old)
            new.rename(folder)
    finally:
        _remove(new, *[old] * folder.exists())


def _remove(*paths: Path) -> None:
    for path in paths:
        if path.is_symlink():
            path.unlink()
        elif path.exists():
            shutil.rmtree(path)


def _exchange(first: Path, second: Path) -> bool:
    """Swap two folders in one step, where the system can. Two renames leave a moment with no site."""
    swap = getattr(ctypes.CDLL(None), "renameat2", None) if sys.platform == "linux" else None
    return bool(swap and swap(_AT_FDCWD, os.fsencode(first), _AT_FDCWD, os.fsencode(second), _RENAME_EXCHANGE) == 0)
