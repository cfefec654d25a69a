import pytest

from support import case, task


def only_item(project, attributes="", inside=""):
    return project.junit(f'<testcase classname="tests.test_a" name="a" {attributes}>{inside}</testcase>').items(
        "tests"
    )["a"]


@pytest.mark.parametrize(
    ("attributes", "inside", "status", "verdict"),
    [
        ("", "<warning>Risky</warning>", "passed", "unverified"),
        ("", "<skip/>", "passed", "unverified"),
        ('failure="it froze"', "", "passed", "unverified"),
        ('error="true"', "", "passed", "unverified"),
        ('failure="false" errors="0"', "<properties><property name='a'/></properties><system-out/>", "passed", "verified"),
        ("", "<failure/><rerunError/>", "failed", "failed"),
        ("", "<rerunError/><failure/>", "failed", "failed"),
        ('status="failed"', "<skipped/>", "failed", "failed"),
        ('status="notrun"', '<skipped message="Unable to find executable"/>', "error", "failed"),
        ('status="notrun"', '<skipped message="SKIP_RETURN_CODE=77"/>', "skipped", "unverified"),
        ("", '<properties><property name="fail" value=""/></properties><failure/>', "failed", "failed"),
    ],
)  # fmt: skip
def test_a_pass_needs_a_plain_sign(project, attributes, inside, status, verdict):
    item = only_item(project, attributes, inside)
    assert (item["status"], item["verdict"]) == (status, verdict)


@pytest.mark.parametrize(
    "inside",
    [
        '<skipped type="pytest.xfail" message="bug 12"/>',
        '<skipped type="XFAIL"/>',
        '<properties><property name="fail" value="bug 3"/></properties>',
    ],
)
def test_an_expected_failure_is_a_skip_that_holds_its_task_back(project, inside):
    project.plan(
        task("typed", "done", "hermetic-green", test_names=["test_a.py"]), task("bare", test_names=["test_a.py"])
    )
    item = only_item(project, inside=inside)
    assert (item["status"], item["verdict"]) == ("skipped", "unverified")
    assert "expected failure" in item["reason"]
    assert project.verdicts("plan") == {"typed": "partial", "bare": "unverified"}
    assert project.findings("gate-not-run") == []


@pytest.mark.parametrize("mark", ['<testcase time="0.000"/>', case("pytest", "internal", "error")])
def test_a_mark_of_being_cut_short_breaks_the_run(project, mark):
    project.junit(case(), mark)
    assert [verdict for name, verdict in project.verdicts().items() if name != "internal"] == ["partial"]
    assert len(project.findings("broken-run")) == 1


@pytest.mark.parametrize(
    ("message", "text", "shown"),
    [
        ("collection failure", "Traceback:\n  x\nE   ImportError: no pay\n", "collection failure: ImportError: no pay"),
        ("Failed", "=== RUN T\n  a_test.go:6: it froze\n--- FAIL: T (0.00s)\n", "Failed: a_test.go:6: it froze"),
        ("collection failure", "a line\n" * 50_000 + "the end", "collection failure: the end"),
        ("Failed", "", "Failed"),
        ("1 is not 2", "a trace", "1 is not 2"),
    ],
    ids=range(5),
)
def test_a_generic_message_gets_the_last_line_of_its_text(project, message, text, shown):
    only_item(project, inside=f'<failure message="{message}">{text}</failure>')
    assert f"failed in site_data/junit.xml: {shown}\n" in project.ok("show", "a").out


@pytest.mark.parametrize(
    "failure",
    [
        '<failure message="Failed">--- FAIL: TestB (0.00s)&#xA;panic: nil pointer [recovered]&#xA;more</failure>',
        """<error message="failed on setup with &quot;worker 'gw0' crashed while running 't.py::b'&quot;"/>""",
    ],
)
def test_a_test_that_took_its_process_with_it_breaks_the_run(project, failure):
    project.junit(case(), f'<testcase classname="ex" name="TestB">{failure}</testcase>')
    assert project.verdicts() == {"test_one": "partial", "TestB": "failed"}
