from datetime import UTC, datetime

import time_machine

from support import case, task

NOT_LOADED = '<testcase classname="" name="tests.test_a"><error message="collection failure"/></testcase>'


def publish(project, day, *cases):
    with time_machine.travel(datetime(2026, 3, day, tzinfo=UTC)):
        project.junit(*cases).ok("build", *(["--previous", "site"] if project.has("site") else []))


def test_a_run_in_which_no_test_started_neither_begins_nor_ends_a_failure(project):
    old, fresh = case(name="test_old", child='failure message="stuck"'), case(name="test_fresh", child="failure")
    project.plan(task("T", test_names=["test_old"]))
    publish(project, 1, case(name="test_old"), case(name="test_fresh"))
    publish(project, 10, old, case(name="test_fresh"))
    publish(project, 11, NOT_LOADED)
    publish(project, 12, old, fresh)
    overview = project.page("report/")
    assert [tag.parent.a.get_text() for tag in overview.select(".ps-status .ps-tag")] == ["test_fresh"]
    rows = overview.select_one("#got-worse").find_next("tbody").select("tr")
    dates = [(each.a.get_text(), each.select("td")[-1].get_text()) for each in rows]
    assert dates == [("test_fresh", "2026-03-12"), ("test_old", "2026-03-10"), ("T", "2026-03-10")]
    page = project.text("report/plan/s1/t/")
    assert ("first seen on 2026-03-10" in page, "Message: stuck" in page) == (True, True)


def test_a_pass_ends_a_failure(project):
    for day, child in enumerate(["failure", "", "failure"], 1):
        publish(project, day, case(child=child))
    assert "first seen on 2026-03-03" in project.text("report/tests/tests.test_a/test_one/")
    assert "new failure" in project.text("report/")


def test_a_long_list_of_older_changes_is_folded(project):
    for day, child in enumerate(["", "failure", ""], 1):
        publish(project, day, *[case(name=f"t{number}", child=child) for number in range(9)])
    page = project.page("report/-/changes/")
    assert ([each.get_text() for each in page.select("summary")], len(page.select("table"))) == (["9 changes"], 2)


def test_a_pass_of_its_checks_ends_the_failure_of_a_claim_that_stays_unverified(project):
    unfinished = task("T", "in-progress", test_names=["test_one"], parents=["P"])
    half_run = task("U", test_names=["test_one", "test_unwritten"])
    project.plan(unfinished, half_run, task("P", "open"))
    for day, child in enumerate(["failure", "", "failure"], 1):
        publish(project, day, case(child=child))
    for name in "tup":
        assert "first seen on 2026-03-03" in project.text(f"report/plan/s1/{name}/")
    assert "4 got worse" in project.text("report/")


def test_a_parent_fails_for_as_long_as_a_check_below_it(project):
    project.plan(task("T", test_names=["test_one"], parents=["P"]), task("P"))
    for day, child in enumerate(["failure", "skipped", "failure"], 1):
        publish(project, day, case(child=child))
    assert "first seen on 2026-03-01" in project.text("report/plan/s1/p/")
    assert project.page("report/").select("#got-worse, .ps-status .ps-tag") == []
