"""Talking to the user. Results go to standard output; messages and progress to standard error."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

import click

from proofsite.files.workers import Progress
from proofsite.model.wording import log_line

# Fewer pages than this are done before anyone would look for a bar.
_PAGES_WORTH_A_BAR = 2000


def emit(result: str) -> None:
    """Print a result as UTF-8 whatever the locale, since results are piped to files and programs."""
    remaining = memoryview(result.encode(errors="replace"))
    while remaining:
        written = sys.stdout.buffer.write(remaining)
        remaining = remaining[written:]
    sys.stdout.buffer.flush()


def say(message: str) -> None:
    """Print a message, on one line that no terminal or CI runner obeys."""
    print(log_line(message), file=sys.stderr, flush=True)


def progress_bar(label: str) -> Progress:
    """Return what shows the progress of a long job: a bar in a terminal, and only its label in a log."""
    return partial(_bar, label)


@contextmanager
def _bar(label: str, total: int) -> Iterator[Callable[[int], None]]:
    hidden = total < _PAGES_WORTH_A_BAR
    with click.progressbar(length=total, label=label, hidden=hidden, show_pos=True, file=sys.stderr) as bar:
        yield bar.update
