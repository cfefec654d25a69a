"""`build`, `generate` and `check` at each size, and other tools on the same items."""

from collections.abc import Sequence
from pathlib import Path

from benchmarks import data
from benchmarks.peers import PEERS
from benchmarks.timing import PROOFSITE, print_header, print_row, timed

LARGEST_FOR_PEERS = 10_000


def scale(scratch: Path, sizes: Sequence[int], shapes: Sequence[str]) -> None:
    """Print the time and memory of each command, for each shape and size of data."""
    print_header("Data", "Items", "build", "generate", "check", "build / that of the size before")
    for name in shapes:
        before = None
        for size in sizes:
            folder, repeats = scratch / f"{name}-{size}", 3 if size <= 10_000 else 1
            data.SHAPES[name](folder, size)
            build = timed(folder, [PROOFSITE, "build"], ["site"], repeats)
            generate = timed(folder, [PROOFSITE, "generate"], ["docs_src"])
            check = timed(folder, [PROOFSITE, "check"], [], repeats)
            print_row(name, size, build, generate, check, f"{build.seconds / before.seconds:.1f}" if before else "")
            before = build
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
