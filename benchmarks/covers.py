"""What it costs to hold records against many covered files."""

import json
import random
from collections.abc import Sequence
from pathlib import Path

from benchmarks import data
from benchmarks.timing import PROOFSITE, git, print_header, print_row, timed

FILES, FILE_BYTES, TASKS = 20_000, 8_000, 200
CONFIG = "sources: {plan: {kind: plan, path: plan.json}, rig: {kind: tests, path: rig.xml, optional: true}}"


def covers(scratch: Path, sizes: Sequence[int]) -> None:
    """Print the time of `check` and `record` for tasks that cover nothing, a folder each, and every file."""
    _write_repository(scratch)
    print_header(f"Each of {TASKS} tasks covers", "`record`", "`check --only rules`", "Largest record")
    for label, glob in (("Nothing", ""), (f"{FILES // TASKS} files", "src/{}/*.c"), (f"All {FILES:,}", "src/**")):
        tasks = []
        for number in range(TASKS):
            globs = [glob.format(number)] if glob else []
            tasks.append({"id": f"T{number}", "state": "done", "test_names": [f"test_{number}.py"], "covers": globs})
        data.write(scratch / "plan.json", json.dumps({"systems": [{"id": "S", "tasks": tasks}]}))
        cases = "".join(f'<testcase classname="test_{number}" name="test_it"/>' for number in range(TASKS))
        data.write(scratch / "rig.xml", f'<testsuite name="pytest">{cases}</testsuite>')
        recording = timed(scratch, [PROOFSITE, "record"], ["proof"], repeats=3)
        (scratch / "rig.xml").unlink()
        checking = timed(scratch, [PROOFSITE, "check", "--only", "rules"], repeats=3)
        largest = max(path.stat().st_size for path in scratch.glob("proof/plan/*"))
        print_row(label, f"{recording.seconds:.1f} s", f"{checking.seconds:.1f} s", f"{largest / 1000:.1f} KB")


def _write_repository(folder: Path) -> None:
    pick = random.Random(7)
    for number in range(FILES):
        data.write(folder / f"src/{number % TASKS}/{number}.c", pick.randbytes(FILE_BYTES // 2).hex("\n", 20))
    for number in range(TASKS):
        data.write(folder / f"test_{number}.py", "def test_it(): ...\n")
    data.write(folder / "proofsite.yml", CONFIG)
    for arguments in (["init"], ["add", "."], ["commit", "--message", "Code"]):
        git(folder, *arguments)
