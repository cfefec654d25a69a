import pytest

from support.xml_results import FILE, nunit, nunit_case, nunit_suite, outcomes

WORDS = {
    "passed verified": ['result="Passed"', 'result="Success" success="True"', 'executed="true" success="true"'],
    "passed unverified": ['result="Warning"', 'result="Success" success="False"'],
    "failed failed": ['result="Failed" site="Parent"', 'result="Failure"', 'executed="True" success="False"'],
    "error failed": [
        'result="Error"',
        'result="Failed" label="Error"',
        'result="Failed:Error"',
        'result="Skipped" label="Invalid"',
        'result="NotRunnable" executed="False"',
    ],
    "skipped unverified": [
        'result="Skipped" label="Explicit"',
        'result="Skipped:Ignored"',
        'result="Warning" label="Ignored"',
        'result="Ignored" success="True"',
        'result="Inconclusive" success="False"',
        'result="Success" executed="False"',
        'executed="False"',
        'runstate="Runnable"',
    ],
}


@pytest.mark.parametrize("expected", WORDS)
def test_the_words_of_each_version(project, expected):
    cases = [nunit_case(f"T{index}", attributes) for index, attributes in enumerate(WORDS[expected])]
    tests, breaks = outcomes(project, nunit(nunit_suite("Latch", *cases)))
    assert (list(tests.values()), breaks) == ([expected] * len(cases), "")


@pytest.mark.parametrize("attributes", ['result="Fine" success="True"', 'success="maybe"', ""])
def test_an_unknown_or_missing_result_is_refused(project, attributes):
    project.write(FILE, nunit(nunit_case("Holds", attributes)))
    assert "unknown status" in project.refused()


def test_a_pass_with_a_failure_inside_is_in_doubt(project):
    text = nunit(nunit_case(inside="<failure><message>it froze</message></failure>"))
    assert outcomes(project, text)[0] == {"Holds": "passed unverified"}
