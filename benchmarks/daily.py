"""How long one edited row takes to reach the site, by each way there."""

import socket
import statistics
import subprocess
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

from benchmarks import data
from benchmarks.timing import PROOFSITE, git, print_header, print_row, timed

LARGEST = 10_000
ROUNDS = 5
# In seconds.
PAUSE, PATIENCE = 2, 120


class Ledger:
    """A project whose first row can be edited."""

    def __init__(self, folder: Path, count: int) -> None:
        self.folder = folder
        self._rows = data.rows(count)
        self._edits = 0
        self.edit()

    def edit(self) -> str:
        """Give the first row new notes, and return them."""
        self._edits += 1
        self._rows[0] = self._rows[0]._replace(notes=f"Edit {self._edits} of this row")
        data.write_ledger(self.folder, self._rows)
        return self._rows[0].notes


def daily(scratch: Path, sizes: Sequence[int]) -> None:
    """Print the time from an edit to its page with `serve`, `build` and `publish`, beside that of a cold build."""
    count = min(LARGEST, max(sizes))
    ledger, unbuilt = Ledger(scratch / "project", count), Ledger(scratch / "cold", count)
    print_header(f"One edit among {count:,} ids", "Time", "A cold build", "In cold builds")
    for name, way in (("serve", _serving), ("build", _building), ("publish", _publishing)):
        with way(ledger) as one_edit:
            # Taken in turns, so that a slow spell of the machine falls on both.
            rounds = [(_build_time(unbuilt, "site"), one_edit()) for _ in range(ROUNDS)]
        cold, edit = map(statistics.median, zip(*rounds, strict=True))
        print_row(name, f"{edit:.2f} s", f"{cold:.2f} s", f"{edit / cold:.2f}")


def _build_time(ledger: Ledger, *outputs: str) -> float:
    return timed(ledger.folder, [PROOFSITE, "build"], outputs).seconds


@contextmanager
def _building(ledger: Ledger) -> Iterator[Callable[[], float]]:
    def one_edit() -> float:
        ledger.edit()
        seconds = _build_time(ledger)
        time.sleep(PAUSE)  # The old site is being deleted.
        return seconds

    _build_time(ledger)
    yield one_edit


@contextmanager
def _publishing(ledger: Ledger) -> Iterator[Callable[[], float]]:
    def one_edit() -> float:
        ledger.edit()
        git(ledger.folder, "add", "site_data")
        git(ledger.folder, "commit", "--message", "Edit")
        return timed(ledger.folder, [PROOFSITE, "publish", "--remote", "../remote.git"]).seconds

    git(ledger.folder, "init")
    git(ledger.folder, "init", "--bare", "../remote.git")
    print_row("The first publish", f"{one_edit():.2f} s", "", "")
    time.sleep(PAUSE)
    yield one_edit
    changed = git(ledger.folder, "-C", "../remote.git", "diff", "--name-only", "proofsite-pages~", "proofsite-pages")
    print_row("Files that a publish changes", len(changed.split()), "", "")


@contextmanager
def _serving(ledger: Ledger) -> Iterator[Callable[[], float]]:
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    url = f"http://127.0.0.1:{port}/report/ledger/d0/ev_0/"

    def one_edit() -> float:
        seconds = _seconds_until_served(url, ledger.edit())
        time.sleep(PAUSE)  # The old report is being freed.
        return seconds

    command = [PROOFSITE, "serve", "--port", str(port)]
    with subprocess.Popen(command, cwd=ledger.folder, stderr=subprocess.DEVNULL) as server:
        try:
            _seconds_until_served(url, "ev_0")
            yield one_edit
        finally:
            server.terminate()


def _seconds_until_served(url: str, words: str) -> float:
    start, opener = time.perf_counter(), build_opener(ProxyHandler({}))
    while time.perf_counter() - start < PATIENCE:
        with suppress(OSError), opener.open(url) as response:
            if words in response.read().decode():
                return time.perf_counter() - start
        time.sleep(0.02)
    raise SystemExit(f"{url} never showed {words!r}")
