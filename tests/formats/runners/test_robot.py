import pytest

from support.runners import CAPTURED
from support.xml_results import (
    FILE,
    claims,
    gates,
    is_empty_file,
    keyword,
    outcomes,
    robot,
    robot_suite,
    robot_test,
    seconds,
    with_environment,
)

PASSED, PARTIAL, FAILED, SKIPPED = "passed verified", "passed partial", "failed failed", "skipped unverified"


def teardown(word, sort="TEARDOWN"):
    return keyword(word, attributes=f'type="{sort}"')


def test_only_a_tests_own_status_counts(project):
    caught = keyword("PASS", keyword("FAIL", "<msg>SECRET</msg><tag>SRS-1</tag>"))
    tests = [robot_test(word, word, caught) for word in ("PASS", "FAIL", "SKIP", "NOT RUN")]
    expected = {"PASS": PASSED, "FAIL": FAILED, "SKIP": SKIPPED, "NOT RUN": SKIPPED}
    assert outcomes(project, robot(robot_suite(*tests, word="FAIL"))) == (expected, "")
    assert "SECRET" not in project.ok("export").out
    assert claims(project, project.read(FILE), "SRS-1") == ["unverified"]


def test_an_unknown_status_is_refused(project):
    project.write(FILE, robot(robot_suite("\n", robot_test(word="PASSED?"))))
    assert f"{FILE}:2" in project.refused()
    assert "unknown status" in project.refused()


@pytest.mark.parametrize("sort", ["teardown", "TEARDOWN"])
def test_a_suites_teardown_fails_the_tests_at_any_depth_and_no_others(project, sort):
    inner = robot_suite(robot_test("Deep"), robot_test("Left", "SKIP"), name="Inner")
    latch = robot_suite(inner, teardown("FAIL", sort), word="FAIL")
    text = robot(robot_suite(latch, robot_suite(robot_test("Opens"), name="Door"), name="Tests", word="FAIL"))
    assert outcomes(project, text) == ({"Deep": FAILED, "Left": SKIPPED, "Opens": PASSED}, "")


def test_a_skip_in_a_suites_teardown_skips_its_tests_and_hides_no_failure(project):
    text = robot(robot_suite(robot_test(), robot_test("Frost", "FAIL"), teardown("SKIP"), word="SKIP"))
    assert outcomes(project, text) == ({"Holds": SKIPPED, "Frost": SKIPPED}, "")
    assert "expected failure" in project.ok("show", "Frost").out


def test_in_a_merged_file_a_teardown_fails_only_the_tests_that_ran_with_it(project):
    merged = robot_suite(robot_test(), robot_test("Frost", "FAIL"), teardown("FAIL"), word="FAIL")
    assert outcomes(project, robot(merged, generator="Rebot 7.3"))[0] == {"Holds": PASSED, "Frost": FAILED}
    unexplained = robot_suite(robot_test(), teardown("FAIL"), word="FAIL")
    assert outcomes(project, robot(unexplained, generator="Rebot 7.3"))[0] == {"Holds": FAILED}


def test_a_merged_test_is_flaky_or_has_the_message_of_its_last_try(project):
    before = '<hr><span class="old-status">Old status:</span> <span class="fail">FAIL</span><br>too cold'
    again = f'*HTML* <span class="new-message">New message:</span> 1 &lt; 2<br>{before}'
    tests = robot_test(message=f"*HTML* {before}"), robot_test("Frost", "FAIL", message=again)
    project.write(FILE, robot(robot_suite(*tests), generator="Rebot 7.3"))
    assert "It is flaky" in project.ok("show", "Holds").out
    shown = project.ok("show", "Frost").out
    assert ("1 < 2" in shown, "too cold" in shown, "span" in shown) == (True, False, False)


@pytest.mark.parametrize(("inside", "message"), [("", "Skipped.\n\nOriginal failure:\nno rig"), (keyword("FAIL"), "")])
def test_a_failure_that_became_a_skip_is_an_expected_one(project, inside, message):
    project.write(FILE, robot(robot_suite(robot_test("Frost", "SKIP", inside, message))))
    assert "expected failure" in project.ok("show", "Frost").out


@pytest.mark.parametrize(
    ("rest", "sentence"),
    [
        ('<statistics><total><stat pass="1" fail="1"/></total></statistics>', "A header counts a failure"),
        (robot_suite(name="Door", word="FAIL"), "A header counts a failure"),
        (robot_suite('<test name="Frost"/>', name="Door"), "never ended"),
        ('<suite name="Door"/>', "stopped before its end"),
        (robot_suite(robot_test("Frost", "FAIL", "<tag>robot:exit</tag>")), "stopped before its end"),
        (robot_suite(robot_test("Frost", "FAIL", message="Execution terminated by signal")), "stopped before its end"),
        ('<errors><msg level="ERROR">Error: Unrecognized section header</msg></errors>', "could not load"),
        ("<errors><msg level=\"ERROR\">Parsing 'a.robot' failed: no</msg></errors>", "could not load"),
    ],
)
def test_signs_of_a_broken_run(project, rest, sentence):
    tests, breaks = outcomes(project, robot(robot_suite(robot_test()), rest))
    assert (tests["Holds"], sentence in breaks) == (PARTIAL, True)


def test_an_error_that_a_keyword_logged_breaks_nothing_and_a_skip_in_the_statistics_is_a_doubt(project):
    logged = '<errors><msg level="ERROR">the fan is loud</msg></errors>'
    assert outcomes(project, robot(robot_suite(robot_test()), logged)) == ({"Holds": PASSED}, "")
    counted = '<statistics><total><stat skip="1"/></total></statistics>'
    assert outcomes(project, robot(robot_suite(robot_test()), counted)) == ({"Holds": "passed unverified"}, "")


@pytest.mark.parametrize("tags", ["<tag>SRS-1</tag>", "<tags><tag>@SRS-1</tag></tags>"])
def test_tags_and_a_suites_metadata_link_to_claims(project, tags):
    latch = robot_suite(robot_test(inside=tags), '<meta name="Verifies">SRS-2</meta>')
    door = robot_suite(robot_test(inside="<tag>SRS-3</tag>"), teardown("FAIL"), name="Door")
    assert claims(project, robot(latch, door), "SRS-1", "SRS-2", "SRS-3") == ["verified", "verified", "failed"]


@pytest.mark.parametrize("source", ["/opt/ci/job/acceptance/tests/latch.robot", "D:\\ci\\tests\\latch.robot"])
def test_gates_name_a_file_a_suite_or_a_test(project, source):
    latch = robot_suite(robot_test("Holds Fast"), source=source)
    door = robot_suite(robot_test("Opens", "FAIL"), name="eDoor", source="/opt/ci/tests/eDoor.robot")
    text = robot(robot_suite(robot_suite(latch, door, name="Rig"), name="Tests"))
    passing = ("tests/latch.robot", "latch.robot::Holds Fast", "Tests.Rig.Latch.Holds Fast", "Latch", "Holds Fast")
    assert gates(project, text, *passing) == ["verified"] * len(passing)
    assert gates(project, text, "Tests", "Tests.Rig", "Rig", "eDoor.robot") == ["failed"] * 4
    assert "/opt/ci/job" not in project.ok("export").out


def test_tests_of_one_name_are_apart_in_two_suites_and_the_worst_counts_in_one(project):
    door = robot_suite(robot_test(word="SKIP"), robot_test(), name="Door")
    items = project.write(FILE, robot(robot_suite(robot_suite(robot_test()), door, name="Tests"))).export()["items"]
    assert {item["group"]: item["status"] for item in items} == {"Tests.Latch": "passed", "Tests.Door": "skipped"}


@pytest.mark.parametrize(
    "times",
    [
        'start="2019-01-01T10:00:00.5" elapsed="2.5"',
        'starttime="20190101 10:00:00.000" endtime="20190101 10:00:02.500"',
    ],
)
def test_a_test_has_its_own_day_and_time(project, times):
    project.write(FILE, robot(robot_suite(f'<test name="Holds"><status status="PASS" {times}/></test>')))
    assert "2019-01-01" in project.ok("show", "Holds").out
    assert seconds(project) == 2.5


def test_metadata_may_name_the_environment(project):
    cold = robot_suite(robot_test(), '<metadata><item name="Rig">cold</item></metadata>')
    warm = robot_suite(robot_test(word="SKIP"), '<meta name="Rig">warm</meta>')
    with_environment(project, robot(cold, warm), "rig")
    assert "was skipped on warm; it passed on cold" in project.ok("show", "Holds").out


def test_the_description_of_a_robot_is_not_taken_for_results(project):
    project.write(FILE, '<robot name="arm"><link name="base"/></robot>')
    assert "not a native" in project.refused()


def test_a_run_with_no_tests_is_an_empty_file(project):
    assert is_empty_file(project, robot(robot_suite(word="SKIP")))


def test_a_real_file_in_utf_16_under_another_name(project):
    text = (CAPTURED / "robot/teardown.xml").read_text(encoding="utf-8").replace("\n", "\r\n")
    project.write("site_data/output.txt", text.encode("utf-16"))
    assert project.verdicts() == {"Opens": "verified", "Holds": "failed", "Frost": "failed"}


def test_a_title_is_not_a_shorter_one_with_parameters(project):
    text = robot(robot_suite(robot_test("Open/Close"), robot_test("Lock(s)"), source="tests/latch.robot"))
    assert gates(project, text, "Latch.Open", "Lock", "Latch.Open/Close") == ["unverified", "unverified", "verified"]


@pytest.mark.parametrize("ran", ["tests/latch.robot", "old/tests/latch.robot"])
def test_the_projects_files_settle_which_of_two_namesakes_ran(project, ran):
    project.write("tests/latch.robot", "").write("old/tests/latch.robot", "")
    text = robot(robot_suite(robot_test(), source=f"/opt/ci/{ran}"))
    verdicts = gates(project, text, "tests/latch.robot", "latch.robot")
    assert verdicts == ["verified" if ran == "tests/latch.robot" else "unverified", "unverified"]
