"""The gate of task 1.R1. A stand-in plays the climate chamber."""

import os

import pytest
from latch import open_latch


def test_retries_twice():
    """The third pulse is the last."""
    assert open_latch(iter([False, False, True]).__next__)
    assert not open_latch(iter([False, False, False, True]).__next__)


@pytest.mark.skipif("CHAMBER" not in os.environ, reason="No chamber is attached.")
def test_in_climate_chamber():
    """A frozen latch gives at the second pulse."""
    assert open_latch(iter([False, True]).__next__)
