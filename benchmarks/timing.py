"""Timing one command from cold."""

import os
import shutil
import statistics
import subprocess
import sys
import time
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

TOOLS = Path(sys.executable).parent
PROOFSITE = str(TOOLS / "proofsite")


class Timing(NamedTuple):
    seconds: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s, {self.megabytes:.0f} MB"


def timed(folder: Path, command: Sequence[str], outputs: Sequence[str] = (), repeats: int = 1) -> Timing:
    """The median wall time, and the peak memory of the largest process. `outputs` are deleted before each run."""
    runs = []
    for _ in range(repeats):
        for output in outputs:
            shutil.rmtree(folder / output, ignore_errors=True)
        os.sync()
        start = time.perf_counter()
        child = subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        _, status, usage = os.wait4(child.pid, 0)
        runs.append(Timing(time.perf_counter() - start, usage.ru_maxrss / 1024))
        # The data has failures in it on purpose, so `check` exits 1.
        if os.waitstatus_to_exitcode(status) not in ((0, 1) if "check" in command else (0,)):
            sys.exit(f"{' '.join(command)} failed in {folder}")
    return Timing(statistics.median(run.seconds for run in runs), max(run.megabytes for run in runs))


def print_row(*cells: object) -> None:
    print("|", " | ".join(f"{cell:,}" if isinstance(cell, int) else str(cell) for cell in cells), "|", flush=True)


def print_header(*titles: str) -> None:
    print()
    print_row(*titles)
    print("|" + "---|" * len(titles))
