"""Requirements with tagged tests in three environments beside a ledger, the trace page, and the pytest plugin."""

import random
import shutil
import statistics
import subprocess
import sys
import time
from collections.abc import Sequence
from pathlib import Path

from playwright.sync_api import sync_playwright

from benchmarks import data
from benchmarks.timing import PROOFSITE, print_header, print_row, timed

LARGEST = 10_000
ROUNDS = 3
STARTS = 31
ENVIRONMENTS = ("linux", "macos", "windows")
CONFIG = """sources:
  requirements: {kind: requirements, path: requirements.csv}
  unit: {kind: tests, path: "results/{env}/*.xml", environments: [linux, macos, windows]}
"""
# The time from a click to the next frame.
CLICK = """(control) => new Promise((done) => {
  const start = performance.now();
  control.click();
  requestAnimationFrame(() => setTimeout(() => done(performance.now() - start)));
})"""


def write_project(folder: Path, count: int) -> None:
    """Write a tree with ten children to a parent, and five tagged tests for each requirement. A few fail or skip."""
    pick = random.Random(7)
    data.write_requirements(folder, count)
    data.write(folder / "proofsite.yml", CONFIG)
    for environment in ENVIRONMENTS:
        cases = []
        for n in range(5 * count):
            child = pick.choices(("", "<skipped/>", '<failure message="assert 1 == 2"/>'), (979, 20, 1))[0]
            tag = f'<properties><property name="verifies" value="R-{n // 5}"/></properties>'
            names = f'classname="tests.test_t{n // 100}" name="test_{n}"'
            cases.append(f'<testcase {names} time="0.01">{tag}{child}</testcase>\n')
        suite = f'<testsuite name="pytest">\n{"".join(cases)}</testsuite>\n'
        data.write(folder / f"results/{environment}/junit.xml", suite)


def trace(scratch: Path, sizes: Sequence[int]) -> None:
    """Print the time of a traced project's build beside that of a ledger with as many pages. They take turns."""
    count = min(LARGEST, max(sizes))
    traced, ledger = scratch / "traced", scratch / "ledger"
    write_project(traced, count)
    data.ledger(ledger, 6 * count)
    rounds = [[timed(each, [PROOFSITE, "build"], ["site"]) for each in (ledger, traced)] for _ in range(ROUNDS)]
    medians = [sorted(timings)[ROUNDS // 2] for timings in zip(*rounds, strict=True)]
    print_header("Data", "build", "Times as long")
    print_row(f"{6 * count:,} ledger ids", medians[0], 1)
    ratio = medians[1].seconds / medians[0].seconds
    print_row(f"{count:,} requirements, {5 * count:,} tests, 3 environments", medians[1], f"{ratio:.2f}")
    _in_the_browser(traced / "site/report/-/trace/index.html")
    _plugin(scratch / "plugin")


def _in_the_browser(page_file: Path) -> None:
    print_header("The trace page in Chromium", "Seconds")
    with sync_playwright() as tool:
        page = tool.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        start = time.perf_counter()
        page.goto(page_file.as_uri())
        page.wait_for_selector(".ps-fold")
        print_row("Ready to fold", f"{time.perf_counter() - start:.2f}")
        for label in ("Unfold all", "Only gaps"):
            print_row(label, f"{page.get_by_text(label).first.evaluate(CLICK) / 1000:.2f}")


def _plugin(folder: Path) -> None:
    """Print what the plugin adds to a run of one test. Runs with it and without take turns."""
    data.write(folder / "test_one.py", "def test_one(): ...\n")
    print_header("pytest on one test", "Without the plugin", "It adds")
    for options in ([], ["--junitxml=junit.xml"]):
        pairs = [[_seconds(folder, *options, *plugin) for plugin in ([], ["-p", "proofsite"])] for _ in range(STARTS)]
        without = statistics.median(first for first, _ in pairs)
        added = statistics.median(second - first for first, second in pairs)
        print_row(" ".join(["pytest", *options]), f"{1000 * without:.0f} ms", f"{1000 * added:.0f} ms")


def _seconds(folder: Path, *options: str) -> float:
    # Other plugins would only add noise.
    command = [sys.executable, "-m", "pytest", "--disable-plugin-autoload", *options]
    start = time.perf_counter()
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    return time.perf_counter() - start
