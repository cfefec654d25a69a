import pytest

from support import proof, task


@pytest.mark.parametrize(
    "spelling",
    ["2026-10-17", "2026/10/17", "17 Oct 2026", "October 17, 2026", "17.10.2026", "10/17/2026", "20261017",
     "2026-10-17T23:30:00-05:00", "2026年10月17日"],
)  # fmt: skip
def test_dates_with_one_reading_are_read(project, spelling):
    assert "· 2026-10-17 ·" in project.plan(task("t", "done", proof(spelling))).ok("show", "t").out


@pytest.mark.parametrize(
    ("spelling", "cause"),
    [("01/02/2026", "ambiguous"), ("17/10/26", "ambiguous"), ("Oct 2026", "lacks its day"), ("soon", "not a date")],
)
def test_other_dates_are_refused(project, spelling, cause):
    assert cause in project.plan(task("t", "done", proof(spelling))).refused()
