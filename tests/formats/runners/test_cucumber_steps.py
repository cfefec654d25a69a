import pytest

from support.cucumber import RESULTS, scenario, step, with_feature

FAILED = {"result": {"status": "failed"}}


@pytest.mark.parametrize(
    ("statuses", "status", "reason"),
    [
        (["passed", "PASSED"], "passed", "It ran and passed"),
        (["passed", "skipped"], "skipped", "It was skipped"),
        (["untested"], "skipped", "It was skipped"),
        (["skipped", "undefined"], "skipped", "undefined or pending"),
        (["pending", "passed"], "skipped", "undefined or pending"),
        ([None, "passed"], "skipped", "gave no result"),
        ([None], "skipped", "gave no result"),
        (["xfailed"], "skipped", "expected failure"),
        (["passed", "ambiguous"], "error", "It broke"),
        (["undefined", "failed", None], "failed", "It ran and failed"),
    ],
)
def test_the_worst_step_counts(project, statuses, status, reason):
    item = with_feature(project, scenario("opens", *statuses)).items()["opens"]
    assert item["status"] == status
    assert reason in item["reason"]
    assert not project.findings("broken-run")


@pytest.mark.parametrize(
    "keys",
    [
        {"before": [FAILED]},
        {"After": [FAILED]},
        {"around": [FAILED]},
        {"steps": [{**step(), "before": [FAILED]}]},
        {"steps": [{**step(), "after": [FAILED]}]},
        {"steps": [step(), {"keyword": "After", "hidden": True, **FAILED}]},
        {"status": "hook_error"},
    ],
)
def test_a_failed_hook_is_an_error(project, keys):
    assert with_feature(project, scenario(**keys)).items()["opens"]["status"] == "error"


def test_an_unknown_status_is_refused(project):
    message = with_feature(project, scenario("opens", "pased")).refused()
    assert 'cucumber.json:10: unknown status "pased"' in message
    assert 'did you mean "passed"?' in message


def test_two_spellings_of_a_status_must_agree(project):
    assert "are one key" in with_feature(project, scenario(steps=[step(Status="failed")])).refused()


@pytest.mark.parametrize(("times", "verdict"), [([9, 0], "unverified"), ([0, 9], "verified")])
def test_a_last_step_of_pytest_bdd_that_took_no_time_was_skipped(project, times, verdict):
    steps = [{**step(duration=time), "match": {"location": ""}} for time in times]
    assert with_feature(project, scenario(steps=steps)).verdicts() == {"opens": verdict}


@pytest.mark.parametrize(
    "error",
    [
        "it froze\n    at World.<anonymous> (PRIVATE.js:2:66)",
        "it froze\n\tat ex.PRIVATE.run(Steps.java:9)",
        "it froze\n./features/PRIVATE.rb:2:in `/it freezes/'",
        ["it froze", "Captured stdout:", "PRIVATE"],
        ["Traceback (most recent call last):", '  File "PRIVATE.py", line 1, in run', "    PRIVATE()", "it froze"],
        "key = 'PRIVATE'\n\n>       assert PRIVATE\nE       it froze\n\nconftest.py:7: AssertionError",
    ],
)
def test_a_message_has_no_stack_and_no_output(project, error):
    failed = {**step("failed", error_message=error), "output": ["PRIVATE"], "embeddings": [{"data": "PRIVATE"}]}
    shown = with_feature(project, scenario(steps=[failed])).ok("show", "opens").out
    assert "it froze" in shown
    assert "PRIVATE" not in shown


def test_with_no_message_the_step_is_named(project):
    with_feature(project, scenario(steps=[step("undefined", "a cold night")]))
    assert "Given a cold night: undefined" in project.ok("show", "opens").out


@pytest.mark.parametrize(("location", "verdict"), [("", "partial"), ("steps.js:3", "verified")])
def test_a_failure_in_the_file_of_pytest_bdd_does_not_explain_its_exit_code(project, location, verdict):
    # A scenario whose second step is undefined is written just like `opens`.
    opens, shuts = ([{**step(status, duration=9), "match": {"location": location}}] for status in ("passed", "failed"))
    with_feature(project, scenario(steps=opens), scenario("shuts", steps=shuts))
    project.run("run", "--", "sh", "-c", f"touch -t 203001010000 {RESULTS}; exit 1")
    assert project.verdicts() == {"opens": verdict, "shuts": "failed"}
    assert ("--junitxml" in str(project.findings("broken-run"))) == (verdict == "partial")
