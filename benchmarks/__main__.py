"""Runs the benchmarks."""

import argparse
import os
import platform
import tempfile
from pathlib import Path

from benchmarks.covers import covers
from benchmarks.daily import daily
from benchmarks.data import SHAPES
from benchmarks.history import history
from benchmarks.search import search
from benchmarks.shapes import shapes
from benchmarks.speed import peers, scale
from benchmarks.trace import trace
from proofsite.files.removal import remove_folder

PARTS = {part.__name__: part for part in (peers, daily, scale, search, history, covers, trace, shapes)}

parser = argparse.ArgumentParser(prog="python -m benchmarks", description="Prints its results as Markdown.")
parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS))
parser.add_argument("--sizes", nargs="+", type=int, default=[10_000, 100_000])
parser.add_argument("--shapes", nargs="+", choices=SHAPES, default=list(SHAPES), help="the data that `scale` uses")
options = parser.parse_args()

print(f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}")
scratch = Path(tempfile.mkdtemp())
try:
    for name in options.only:
        folder = scratch / name / "work"
        folder.mkdir(parents=True)
        if name == "scale":
            scale(folder, options.sizes, options.shapes)
        else:
            PARTS[name](folder, options.sizes)
finally:
    remove_folder(scratch)
