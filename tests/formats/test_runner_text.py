import pytest

from proofsite.formats.runner_text import duration


@pytest.mark.parametrize(
    ("text", "seconds"), [("1,200.5", 1200.5), ("0,25", 0.25), ("2s", 2), ("", None), ("NaN", None), ("-1", None)]
)
def test_durations(text, seconds):
    assert duration(text) == seconds
