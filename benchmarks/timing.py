"""Timing one command from cold."""

import os
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

TOOLS = Path(sys.executable).parent
PROOFSITE = str(TOOLS / "proofsite")

# A small process of its own, since a child's peak memory starts from that of its parent.
_STOPWATCH = """
import os, subprocess, sys, time
start = time.perf_counter()
child = subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
_, status, usage = os.wait4(child.pid, 0)
print(time.perf_counter() - start, usage.ru_maxrss, os.waitstatus_to_exitcode(status))
"""


class Timing(NamedTuple):
    """Wall time and peak memory."""

    seconds: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s, {self.megabytes:.0f} MB"


def timed(folder: Path, command: Sequence[str], outputs: Sequence[str] = (), repeats: int = 1) -> Timing:
    """The median wall time, and the peak memory of the largest process. `outputs` are moved away first."""
    runs = []
    for _ in range(repeats):
        for output in outputs:
            if (folder / output).exists():
                # Deleting them would slow the disk for the run that follows.
                (folder / output).rename(Path(tempfile.mkdtemp(dir=folder.parent), output))
        os.sync()
        seconds, kilobytes, code = subprocess.check_output(
            [sys.executable, "-Sc", _STOPWATCH, *command], cwd=folder
        ).split()
        runs.append(Timing(float(seconds), int(kilobytes) / 1024))
        # The data has failures in it on purpose, so `check` exits 1.
        if int(code) not in ((0, 1) if "check" in command else (0,)):
            sys.exit(f"{' '.join(command)} failed in {folder}")
    return Timing(statistics.median(run.seconds for run in runs), max(run.megabytes for run in runs))


def git(folder: Path, *arguments: str) -> str:
    """Run git in a folder, and return what it prints."""
    settings = ["-c", "gc.auto=0", "-c", "user.name=Benchmark", "-c", "user.email=benchmark@example.com"]
    return subprocess.run(["git", *settings, *arguments], cwd=folder, check=True, capture_output=True, text=True).stdout


def print_row(*cells: object) -> None:
    """Print a row of a Markdown table."""
    print("|", " | ".join(f"{cell:,}" if isinstance(cell, int) else str(cell) for cell in cells), "|", flush=True)


def print_header(*titles: str) -> None:
    """Start a Markdown table."""
    print()
    print_row(*titles)
    print("|" + "---|" * len(titles))
