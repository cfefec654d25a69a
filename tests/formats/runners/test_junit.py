import pytest

from support import case
from support.findings import statuses


@pytest.mark.parametrize(
    ("inside", "attributes", "status"),
    [
        ("", "", "passed"),
        ("<failure/>", 'status="run"', "failed"),
        ("<skipped/><failure/>", "", "failed"),
        ("<failure/><error/><skipped/>", "", "error"),
        ("<rerunFailure/>", "", "failed"),
        ("<rerunError/>", "", "error"),
        ("<flakyFailure><stackTrace>x</stackTrace></flakyFailure>", "", "passed"),
        ("<system-out>error failure</system-out>", "", "passed"),
        ("", 'status="notrun"', "skipped"),
        ("", 'status="disabled"', "skipped"),
        ("", 'status="run" result="suppressed"', "skipped"),
        ("", 'status="FAILED"', "failed"),
        ("", 'status="fail" result="completed"', "failed"),
    ],
)
def test_outcomes(project, inside, attributes, status):
    assert statuses(project.junit(f'<testcase name="a" {attributes}>{inside}</testcase>')) == {status: 1}


def test_an_unknown_status_is_not_a_pass(project):
    assert 'unknown status "exploded"' in project.junit(case(attributes='status="exploded"')).refused()


def test_every_case_counts_whatever_the_headers_say(project):
    project.write(
        "site_data/junit.xml",
        '<testsuite tests="1" failures="0"><testcase name=""/><error message="no class"/>'
        '<testsuite name="chrome"><testsuite name="login"><testcase name="a"/></testsuite></testsuite>'
        '<testsuite name="safari"><testsuite name="login"><testcase name="a"><failure/></testcase></testsuite></testsuite>'
        "</testsuite>",
    )
    assert project.verdicts() == {
        "(unnamed)": "verified",
        "(suite error)": "failed",
        "chrome::login::a": "verified",
        "safari::login::a": "failed",
    }
