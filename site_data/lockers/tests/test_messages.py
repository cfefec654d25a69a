"""The gate of task 4.F1."""

from messages import message_for


def test_has_the_code():
    """The recipient is told the code."""
    assert "4711" in message_for("4711")
