import pytest

from support.xml_results import keyword, outcomes, robot, robot_suite, robot_test, status

RAN, NOT_RUN = keyword("PASS"), keyword("NOT RUN")


def branch(word, inside):
    return f"<branch>{inside}{status(word)}</branch>"


def verdicts_with(project, steps):
    tests, _ = outcomes(project, robot(robot_suite(robot_test(inside=steps), robot_test("Bare"))))
    return set(tests.values())


@pytest.mark.parametrize(
    "steps",
    [
        NOT_RUN,
        keyword("NOT_RUN"),
        keyword("PASS", keyword("PASS", f"<arg>a</arg>{NOT_RUN}")),
        keyword("PASS", name="Set Tags") + f"<variable>{status('PASS')}</variable>" + NOT_RUN,
        f"<if>{branch('PASS', NOT_RUN)}{status('PASS')}</if>",
    ],
)
def test_no_pass_of_a_dry_run_counts(project, steps):
    assert verdicts_with(project, steps) == {"passed unverified"}
    assert "dry run" in project.ok("show", "Holds").out


@pytest.mark.parametrize(
    "steps",
    [
        keyword("PASS", name="Pass Execution") + NOT_RUN,
        keyword("PASS", f"<return>{status('PASS')}</return>{NOT_RUN}"),
        f"<if>{branch('NOT RUN', NOT_RUN)}{branch('PASS', RAN)}{status('PASS')}</if>{NOT_RUN}",
        keyword("PASS", keyword("FAIL", keyword("FAIL") + NOT_RUN)),
    ],
)
def test_keywords_that_a_real_run_passes_over_are_no_sign_of_one(project, steps):
    assert verdicts_with(project, steps) == {"passed verified"}


def test_keywords_may_nest_to_any_depth(project):
    assert verdicts_with(project, "<kw>" * 5000 + "</kw>" * 5000) == {"passed verified"}
