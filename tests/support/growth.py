"""Holds work to linear growth by counting calls, which unlike time is the same on every machine."""

import cProfile
import sys
from collections.abc import Callable

FACTOR = 4
# Four times the input may take this many times the calls. Work that is quadratic takes 16 times.
MOST_GROWTH = 5


def calls_of(work: Callable[[], object]) -> int:
    """Count the calls that some work makes, with those of built-in functions and each step of a generator."""
    with cProfile.Profile() as profile:
        work()
    return sum(entry.callcount for entry in profile.getstats())


def lines_of(work: Callable[[], object]) -> int:
    """Count the lines that some work runs. That is slower, and also sees a loop with no call in it."""
    lines = 0

    def trace(*_):
        nonlocal lines
        lines += 1
        return trace

    before = sys.gettrace()
    sys.settrace(trace)
    try:
        work()
    finally:
        sys.settrace(before)
    return lines


def assert_linear(make_and_run: Callable[[int], object], size: int, count=calls_of) -> None:
    """Fail if the calls that `make_and_run` makes grow faster than the size that it is given.

    It runs at four sizes, of which the first only loads modules and fills caches. What a run costs at any size
    is taken off, so that it cannot hide the growth of a small input.
    """
    make_and_run(2)
    fixed = count(lambda: make_and_run(3))
    small = count(lambda: make_and_run(3 + size)) - fixed
    large = count(lambda: make_and_run(3 + FACTOR * size)) - fixed
    assert large <= MOST_GROWTH * small, f"{FACTOR} times the input took {large / small:.1f} times the work"
