import pytest

from proofsite.formats.runner_text import duration, short_message


@pytest.mark.parametrize(
    ("text", "seconds"), [("1,200.5", 1200.5), ("0,25", 0.25), ("2s", 2), ("", None), ("NaN", None), ("-1", None)]
)
def test_durations(text, seconds):
    assert duration(text) == seconds


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a\nb\nc\nd\ne\n\n", "a\nb\nc\nd\ne"),
        ("a\nb\nc\nd\ne\nf", "a\nb\nc\nd\ne …"),
        ("a [+3 more lines; full report in element text]", "a …"),
        ("a " * 400, "a " * 249 + "a…"),
    ],
)
def test_a_message_that_is_cut_says_so(text, message):
    assert short_message(text) == message
