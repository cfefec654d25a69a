import re

import pytest

from support import row, task


def ids_on(project, url, selector):
    return [link.get_text() for link in project.page(url).select(selector)]


def test_ids_and_groups_sort_as_people_count(project):
    project.ledger(row("12.1.10"), row("12.1.2"), row("2.1"), row("x", domain="d10"), row("y", domain="d9")).ok("build")
    assert ids_on(project, "report/ledger/d/", "table td:first-child a") == ["2.1", "12.1.2", "12.1.10"]
    assert ids_on(project, "report/ledger/d/12.1.2/", ".ps-stepper a") == ["2.1", "12.1.10"]
    assert ids_on(project, "report/ledger/d9/", ".ps-stepper a") == ["d", "d10"]
    assert ids_on(project, "report/ledger/d9/y/", ".ps-stepper a") == ["12.1.10", "x"]


def test_findings_and_changes_sort_so_too(project):
    project.ledger(row("e10"), row("e9")).ok("build")
    project.ledger(row("e10", "fail"), row("e9", "fail")).ok("build", "--previous", "site")
    assert ids_on(project, "report/-/findings/", "#failed + p + div td:first-child a") == ["e9", "e10"]
    assert ids_on(project, "report/-/findings/", ".ps-page a[href='#weakened']") == ["weakened"]
    assert ids_on(project, "report/-/changes/", "td:first-child a") == ["e9", "e10"]


@pytest.mark.parametrize(
    ("written", "listed"),
    [(["T2", "T10", "T1"], ["T2", "T10", "T1"]), (["T1", "T10", "T2"], ["T1", "T2", "T10"])],
)
def test_a_plan_keeps_its_order_unless_that_is_by_letter(project, written, listed):
    project.plan(*[task(name, "open") for name in written]).ok("build")
    assert ids_on(project, "report/plan/s1/", ".ps-task h3 a") == listed
    assert ids_on(project, "report/-/trace/", "tbody th > a") == listed
    assert list(dict.fromkeys(re.findall(r">(T\d+)<", project.ok("export", "--format", "html").out))) == listed
