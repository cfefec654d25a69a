"""What the history of 500 publishes costs."""

import random
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from pathlib import Path

import msgspec

from benchmarks import data
from benchmarks.timing import PROOFSITE, timed
from proofsite.history.comparison import Comparison
from proofsite.history.recording import begin_history, extend_history
from proofsite.history.snapshot import snapshot
from proofsite.model.published import Published, PublishedRun
from proofsite.pipeline import open_project, read_inputs

PUBLISHES, CHANGES, SIZE = 500, 10, 10_000
LEVELS = ("none", "feed", "pipeline", "id", "id_drop")


def history(scratch: Path, sizes: Sequence[int]) -> None:
    """Print the size of a long history, and what it adds to a build."""
    size, folder = min(SIZE, max(sizes)), scratch / "history"
    published = _after_many_publishes(folder, data.rows(size))
    (folder / "previous.json").write_bytes(msgspec.json.encode(published))
    # Taken in turns, so that a slow spell of the machine falls on both.
    builds = [[PROOFSITE, "build"], [PROOFSITE, "build", "--previous", "previous.json"]]
    rounds = [[timed(folder, command, ["site"]).seconds for command in builds] for _ in range(5)]
    plain, carried = (sorted(times)[2] for times in zip(*rounds, strict=True))
    megabytes = len(msgspec.json.encode(published.history)) / 1e6
    print(f"\nAfter {PUBLISHES} publishes of {size:,} ids with {CHANGES} changes each, history is {megabytes:.1f} MB.")
    print(f"The build takes {carried:.2f} s with it and {plain:.2f} s without: {carried / plain - 1:+.0%}.")


def _published(folder: Path, rows: list[data.Row]) -> Published:
    data.write_ledger(folder, rows)
    project = open_project(folder)
    return snapshot(project, read_inputs(project).judged)


def _after_many_publishes(folder: Path, rows: list[data.Row]) -> Published:
    """Each publish goes through the code that extends the history, but writes no pages."""
    pick, start = random.Random(7), datetime(2025, 1, 1, tzinfo=UTC)
    at_level = {level: _published(folder, [row._replace(level=level) for row in rows]).items for level in LEVELS}
    old = _published(folder, rows)
    old = msgspec.structs.replace(old, history=begin_history(old, PublishedRun(start, "0" * 40)))
    for number in range(1, PUBLISHES):
        items = list(old.items)
        for index in pick.sample(range(len(rows)), CHANGES):
            level = pick.choice([level for level in LEVELS if level != rows[index].level])
            rows[index], items[index] = rows[index]._replace(level=level), at_level[level][index]
        new, run = (
            msgspec.structs.replace(old, items=tuple(items)),
            PublishedRun(start + timedelta(days=number), f"{number:040x}"),
        )
        old = msgspec.structs.replace(new, history=extend_history(Comparison(old, new), run))
    return msgspec.structs.replace(_published(folder, rows), history=old.history)
