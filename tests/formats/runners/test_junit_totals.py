import pytest

from support import case


def read(project, header, *cases, closing="", root=""):
    text = f"<testsuites {root}><testsuite {header}>{''.join(cases)}</testsuite>{closing}</testsuites>"
    verdicts = project.write("site_data/junit.xml", text).verdicts()
    return list(verdicts.values()), len(project.findings("broken-run"))


A, B = case(name="a"), case(name="b")
RED = case(name="c", child="failure")


def test_a_failure_that_only_a_header_counts_breaks_the_run(project):
    assert read(project, 'errors="2"', A, B, root='errors="2"') == (["partial", "partial"], 1)
    assert read(project, 'errors="0"', A, root='failures="1"') == (["partial"], 1)
    assert read(project, 'failures="1"', A, closing=f"<testsuite>{RED}</testsuite>") == (["partial", "failed"], 1)
    assert read(project, 'failures="3"', A, RED) == (["verified", "failed"], 0)
    assert read(project, "", A, RED, root='failures="0" errors="1"') == (["verified", "failed"], 0)
    assert read(project, "", A, RED, root='failures="1" errors="1"') == (["partial", "failed"], 1)
    assert read(project, 'name="unit" tests="1" hostname="h"', A, B, root='name="pytest tests"')[1] == 1
    assert read(project, 'failures="1"', case(child="flakyFailure")) == (["verified"], 0)
    assert read(project, 'tests="50" failures="" errors="NaN"', A) == (["verified"], 0)


def test_a_skip_that_only_a_header_counts_may_be_any_case(project):
    assert read(project, 'skipped="1"', A, B) == (["unverified", "unverified"], 0)
    assert read(project, 'skipped="1"', A, case(name="b", child="skipped")) == (["verified", "unverified"], 0)


def test_a_case_that_its_suite_does_not_count_is_no_pass(project):
    assert read(project, 'tests="0"', A) == (["unverified"], 0)
    ran, todo = case(name="a", attributes='time="0.002"'), case(name="b", attributes='time="0"')
    assert read(project, 'tests="1"', ran, todo) == (["verified", "unverified"], 0)
    assert read(project, 'tests="2"', ran, todo) == (["verified", "verified"], 0)


def test_nodes_summary_may_count_a_parent_for_each_failure_and_no_more(project):
    assert read(project, "", A, closing="<!-- fail 1 -->") == (["partial"], 1)
    assert read(project, "", A, closing="<!-- fail 0 --><!-- cancelled 1 -->") == (["partial"], 1)
    assert read(project, "", A, RED, closing="<!-- fail 2 -->") == (["verified", "failed"], 0)
    assert read(project, "", A, RED, closing="<!-- fail 3 -->") == (["partial", "failed"], 1)


@pytest.mark.parametrize(("tests", "flaky", "passes"), [(1, 1, 1), (2, 0, 2)])
def test_a_repeat_that_the_header_does_not_count_is_a_try_that_failed(project, tests, flaky, passes):
    assert read(project, f'tests="{tests}"', A, A) == (["verified"], 0)
    assert len(project.findings("flaky")) == flaky
    assert project.export()["sources"][0]["statuses"] == {"passed": passes}


def test_two_tests_of_one_name_do_not_account_for_a_todo(project):
    ran, todo = case(name="a", attributes='time="0.002"'), case(name="b", attributes='time="0"')
    assert read(project, 'tests="2"', ran, ran, todo) == (["verified", "unverified"], 0)
    assert project.findings("flaky") == []


@pytest.mark.parametrize(("seconds", "is_broken"), [("0.021310789", True), ("0.021", False)])
def test_vitest_writes_a_test_that_bail_never_reached_as_a_pass_that_took_no_time(project, seconds, is_broken):
    suite = f'<testsuite name="a.js" failures="1" time="{seconds}">{RED}<testcase name="late" time="0"/></testsuite>'
    project.write("site_data/j.xml", f'<testsuites name="vitest tests">{suite}</testsuites>')
    assert bool(project.findings("broken-run")) == is_broken
