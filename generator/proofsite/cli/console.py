"""Talking to the user. Results go to standard output; messages and progress to standard error."""

import sys
import time

from proofsite.model.wording import log_line

_PATIENCE = 0.5
_CI_INTERVAL = 10
_BAR_CELLS = 30


def emit(result: str) -> None:
    """As UTF-8 whatever the locale, since results are piped to files and programs."""
    remaining = memoryview(result.encode(errors="replace"))
    while remaining:
        remaining = remaining[sys.stdout.buffer.write(remaining) :]
    sys.stdout.buffer.flush()


def say(message: str) -> None:
    print(log_line(message), file=sys.stderr, flush=True)


class ProgressBar:
    """A bar in a terminal, and a line every few seconds in a log. A short job shows neither.

    It needs no thread, as rich's does: one would keep the build from forking its workers.
    """

    def __init__(self, label: str) -> None:
        self._label, self._is_terminal, self._drawn = label, sys.stderr.isatty(), False
        self._quiet_until = time.monotonic() + (_PATIENCE if self._is_terminal else _CI_INTERVAL)

    def __call__(self, done: int, total: int) -> None:
        if done >= total:
            print("\r\x1b[K" * self._drawn, end="", file=sys.stderr, flush=True)
            self._drawn = False
        elif time.monotonic() >= self._quiet_until:
            self._quiet_until = time.monotonic() + (0.1 if self._is_terminal else _CI_INTERVAL)
            if self._is_terminal:
                bar = ("#" * (_BAR_CELLS * done // total)).ljust(_BAR_CELLS, "-")
                print(f"\r{self._label} [{bar}] {done:,}/{total:,}", end="", file=sys.stderr, flush=True)
                self._drawn = True
            else:
                say(f"{self._label}: {done:,} of {total:,}")
