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
