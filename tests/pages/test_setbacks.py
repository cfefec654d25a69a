from datetime import UTC, datetime

import time_machine

from support import row


def publish(project, day, **levels):
    rows = [row(name, camera="no") if level == "excluded" else row(name, level) for name, level in levels.items()]
    with time_machine.travel(datetime(2026, 3, day, tzinfo=UTC)):
        project.ledger(row("steady"), *rows).ok("build", *(["--previous", "site"] if project.has("site") else []))


def setbacks(project):
    heading = project.page("report/").select_one("#got-worse")
    rows = heading.find_next("tbody").select("tr") if heading else []
    return [
        (cells[0], cells[2], cells[3]) for cells in ([cell.get_text() for cell in each.select("td")] for each in rows)
    ]


def test_what_fell_in_the_last_week_and_has_not_recovered(project):
    publish(project, 1, old="id", fell="id", mended="id", halfway="id", gone="fail", hidden="none", red="fail")
    assert "First run on record" in project.text("report/")
    publish(project, 2, old="none", fell="id", mended="id", halfway="id", gone="fail", hidden="none", red="fail")
    publish(project, 18, old="none", fell="fail", mended="fail", halfway="fail", gone="fail", hidden="none", red="fail")
    publish(
        project,
        20,
        old="none",
        fell="fail",
        mended="id",
        halfway="feed",
        hidden="excluded",
        red="fail",
        new="fail",
        fine="none",
    )
    assert setbacks(project) == [
        ("new", "Added as ✗ failed", "2026-03-20"),
        ("fell", "✓ verified → ✗ failed", "2026-03-18"),
        ("hidden", "○ unverified → – excluded", "2026-03-20"),
        ("halfway", "✓ verified → ◐ partial", "2026-03-18"),
        ("gone", "Removed while ✗ failed", "2026-03-20"),
    ]
    assert "5 got worse since 2026-03-02" in project.text("report/")


def test_a_rise_that_was_lost_again_is_a_setback(project):
    for day, level in enumerate(["none", "id", "none"], 1):
        publish(project, day, a=level)
    assert setbacks(project) == [("a", "✓ verified → ○ unverified", "2026-03-03")]


def test_good_news_is_none(project):
    publish(project, 1, a="fail")
    publish(project, 25, a="id")
    assert (setbacks(project), "No verdict is worse than on 2026-03-01" in project.text("report/")) == ([], True)


def test_each_row_tells_of_the_run_that_brought_it_where_it_is(project):
    publish(project, 1, slid="id", dropped="id", hidden="id")
    publish(project, 2, slid="feed", dropped="fail", hidden="none")
    publish(project, 3, slid="fail", hidden="excluded")
    assert setbacks(project) == [
        ("slid", "✓ verified → ✗ failed", "2026-03-03"),
        ("hidden", "○ unverified → – excluded", "2026-03-03"),
        ("dropped", "Removed while ✗ failed", "2026-03-03"),
    ]


def test_it_speaks_only_for_verdicts(project):
    source = {"kind": "validation", "path": "r.csv", "id": "id", "layers": ["unit", "real"], "decisive": "real"}
    project.config({"sources": {"v": source | {"verdicts": {"verified": ["pass"]}}}})
    project.write("r.csv", "id,unit,real\na,pass,pass\n").ok("build")
    project.write("r.csv", "id,unit,real\na,,pass\n").ok("build", "--previous", "site")
    text = project.text("report/")
    assert ("went from pass to no result" in text, "No verdict is worse than on" in text) == (True, True)
