"""`build`, `generate` and `check` at each size, and other tools on the same items."""

import shutil
from collections.abc import Sequence
from pathlib import Path

from benchmarks import data
from benchmarks.peers import PEERS
from benchmarks.timing import PROOFSITE, print_header, print_row, timed

LARGEST_FOR_PEERS = 10_000


def scale(scratch: Path, sizes: Sequence[int], shapes: Sequence[str]) -> None:
    """Print the time and memory of each command, for each shape and size of data."""
    print_header("Data", "Items", "build", "generate", "check", "check / build")
    for name, make in ((name, data.SHAPES[name]) for name in shapes):
        for size in sizes:
            folder, repeats = scratch / name, 3 if size <= 10_000 else 1
            count = size // 10 if make is data.plan_with_tests else size
            make(folder, count)
            build = timed(folder, [PROOFSITE, "build"], ["site"], repeats)
            generate = timed(folder, [PROOFSITE, "generate"], ["docs_src"])
            check = timed(folder, [PROOFSITE, "check"], [], repeats)
            items = f"{count:,} + {5 * count:,}" if make is data.plan_with_tests else count
            print_row(name, items, build, generate, check, f"{check.seconds / build.seconds:.2f}")
            shutil.rmtree(folder)
    print(f"\n`check` on the example: {timed(Path(__file__).parent.parent, [PROOFSITE, 'check'], repeats=9)}")


def peers(scratch: Path, sizes: Sequence[int]) -> None:
    """Print how long other tools take on the same ledger."""
    print_header("Tool", "Items", "Build", "Times as long as proofsite")
    for size in (size for size in sizes if size <= LARGEST_FOR_PEERS):
        rows, ours = data.rows(size), scratch / f"ours-{size}"
        data.write_ledger(ours, rows)
        own = timed(ours, [PROOFSITE, "build"], ["site"], repeats=3)
        print_row("proofsite", size, own, 1)
        for peer in PEERS:
            folder = scratch / f"{peer.name}-{size}"
            timing = timed(folder, peer.prepare(folder, rows))
            print_row(peer.name, size, timing, f"{timing.seconds / own.seconds:.1f}")
