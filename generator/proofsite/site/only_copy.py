"""Keeping a build from replacing the only copy of a history."""

from datetime import datetime
from pathlib import Path

import msgspec

from proofsite.history.report_parts import whole_report
from proofsite.model import addresses
from proofsite.model.problems import refusal
from proofsite.model.published import Published

# In a site that went on from a git ref, which still has the history.
COPY_MARK = ".proofsite-copy"


class _Run(msgspec.Struct):
    time: datetime


class _History(msgspec.Struct):
    runs: tuple[_Run, ...] = ()


class _Report(msgspec.Struct):
    history: _History = msgspec.field(default_factory=_History)


def refuse_to_lose_history(folder: Path, name: str, previous: Published | None) -> None:
    """Refuse to replace a site that has several runs with one that goes on from none, or from an older state of it."""
    if (folder / COPY_MARK).exists():
        return
    file = addresses.REPORT_JSON
    try:
        whole = whole_report(lambda ending: (folder / f"{file}{ending}").read_bytes(), f"{name}/{file}")
        runs = msgspec.json.decode(whole.text, type=_Report).history.runs
    except (OSError, UnicodeError, msgspec.MsgspecError):
        return
    if len(runs) < 2 or (previous and _goes_on(previous, runs)):
        return
    problem = f"it may hold the only copy of a history of {len(runs):,} runs, which this build would not go on with"
    raise refusal(name, problem, f"build with `--previous {name}`, or delete the folder to begin a new history")


def _goes_on(previous: Published, runs: tuple[_Run, ...]) -> bool:
    # A report from `export` has no history, so each build on top of it makes up a first run of its own.
    if previous.history is None:
        return len(runs) == 2
    # Building on the same report a second time replaces only the last run.
    earlier = [run.time for run in previous.history.runs]
    return earlier[: len(runs) - 1] == [run.time for run in runs[:-1]]
