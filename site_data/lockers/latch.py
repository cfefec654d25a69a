"""The example's latch, which task 1.R1 covers."""

from collections.abc import Callable

RETRIES = 2


def open_latch(pulse: Callable[[], bool]) -> bool:
    """Pulse the solenoid until the latch gives, and tell whether it did."""
    return any(pulse() for _ in range(1 + RETRIES))
