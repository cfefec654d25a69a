import pytest

from support.findings import statuses


@pytest.mark.parametrize("suite", ["Shop > Cart", ["Shop", "Cart"]])
def test_ctrf_of_both_generations(project, suite):
    words = ("passed", "failed", "skipped", "pending", "other")
    tests = [{"name": word, "status": word, "suite": suite, "stdout": ["SECRET"]} for word in words]
    project.write("site_data/ctrf.json", {"results": {"summary": {"passed": 5}, "tests": tests}})
    assert statuses(project) == {"passed": 1, "failed": 1, "skipped": 3}
    assert {item["group"] for item in project.items().values()} == {"Shop > Cart"}
    assert "SECRET" not in project.ok("export").out


def verdicts_with(project, summary, **keys):
    tests = [{"name": "a", "status": "passed", **keys}]
    project.write("site_data/r.json", {"results": {"summary": summary, "tests": tests}})
    return project.verdicts()["a"], len(project.findings("broken-run"))


def test_the_summary_and_the_runners_own_word_are_heeded(project):
    assert verdicts_with(project, {"failed": 0, "skipped": 0}) == ("verified", 0)
    assert verdicts_with(project, {"failed": 1}) == ("partial", 1)
    assert verdicts_with(project, {"failed": 1}, retries=1) == ("verified", 0)
    assert verdicts_with(project, {"pending": 1}) == ("unverified", 0)
    assert verdicts_with(project, {}, rawStatus="failed") == ("unverified", 0)
    assert verdicts_with(project, {}, status="skipped", rawStatus="interrupted") == ("unverified", 1)


def test_a_result_has_the_day_of_its_run(project):
    verdicts_with(project, {"start": 1546300800000})
    assert "site_data/r.json, 2019-01-01" in project.ok("show", "a").out
    verdicts_with(project, {"start": 1})
    assert "1970" not in project.ok("show", "a").out
