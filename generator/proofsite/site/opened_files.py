"""Which files a build opens. Python reports each one, so no format or other plugin has to list its own."""

import os
import sys
import sysconfig
from contextlib import suppress
from functools import cache
from typing import Any

_WRITING = os.O_WRONLY | os.O_RDWR
# The system's files and Python's are no input, and some of them never stop changing.
_LIBRARIES = [sysconfig.get_path(name) + os.sep for name in ("stdlib", "purelib", "platlib")]
_NO_INPUT = ("/proc/", "/sys/", "/dev/", *_LIBRARIES)

# Those that are listening.
_logs: list["OpenedFiles"] = []


class OpenedFiles:
    """The files that this process tries to read, and those that it writes, from now until `close`."""

    def __init__(self, output_folder: str) -> None:
        self.read: set[str] = set()
        self.written: set[str] = set()
        self._passed_over = (os.path.join(output_folder, ""), *_NO_INPUT)
        _install_hook()
        _logs.append(self)

    def close(self) -> None:
        """Stop listening."""
        if self in _logs:
            _logs.remove(self)

    def note(self, path: str, is_written: bool) -> None:
        """Note a file by its absolute path."""
        if path.startswith(self._passed_over) or "__pycache__" in path:
            return
        if is_written:
            self.written.add(path)
        else:
            self.read.add(path)


@cache
def _install_hook() -> None:
    """Have Python report to `_on_event`. That cannot be undone, so it is done once."""
    sys.addaudithook(_on_event)


def _on_event(event: str, arguments: tuple[Any, ...]) -> None:
    if event == "open":
        path, mode, flags = arguments
        is_written = bool(flags & _WRITING)
        # `os.open` has no mode, and its path may start from any folder.
        if is_written or mode is not None:
            _note(path, is_written)
    elif event == "os.rename":
        _note(arguments[1], is_written=True)


def _note(path: int | str | bytes, is_written: bool) -> None:
    if isinstance(path, int):
        return
    for log in _logs:
        with suppress(OSError):  # The current folder may be gone.
            log.note(os.path.abspath(os.fsdecode(path)), is_written)
