import sys

import pytest

from proofsite.cli.console import progress_bar


@pytest.mark.parametrize(
    ("is_terminal", "total", "shown", "has_bar"),
    [(True, 4000, "2000/4000", True), (False, 4000, "Building\n", False), (True, 10, "", False)],
)
def test_a_long_job_has_a_bar_in_a_terminal_and_one_line_in_a_log(
    monkeypatch, capsys, is_terminal, total, shown, has_bar
):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: is_terminal)
    with progress_bar("Building")(total) as advance:
        advance(total // 2)
    out, err = capsys.readouterr()
    assert (out, "\r" in err) == ("", has_bar)
    assert shown in err if has_bar else err == shown
