import pytest

from support import case, junit, row, task
from support.receipts import A, gated, run


def files_found(project, rule):
    return [finding["file"] for finding in project.findings(rule)]


def test_the_overview_the_badges_and_the_check_say_that_a_run_broke(project):
    project.ledger(row()).plan(task(test_names=["test_a.py"])).junit(case(), "<testcase/>").ok("build")
    for page in ("report/", "report/tests/", "report/plan/"):
        assert "A run broke. Any pass of it is only partial" in project.text(page)
    badges = project.files("site/report/-/badges")
    broken = [name.removesuffix(".svg").removeprefix("sources/") for name in badges if b"a run broke" in badges[name]]
    assert sorted(broken) == ["groups/plan/s1", "groups/tests/tests.test_a", "plan", "tests"]
    assert "tests: 0 of 1 verified; passed=1; a run broke" in project.run("check", "--only", "rules").out


def test_a_break_in_a_run_of_many_files_is_found_once(project):
    run(gated(project), code=3, a=A, b=A, c=A)
    assert len(project.findings("broken-run")) == 1


def test_a_file_with_no_results_is_a_warning(project):
    project.junit(case()).write("site_data/none.xml", '<testsuite tests="0"/>')
    assert files_found(project, "empty-file") == ["site_data/none.xml"]
    project.ok("check", "--only", "rules")


@pytest.mark.verifies("P-30")
def test_a_data_file_that_no_source_reads_is_an_error_but_not_on_committed_pages(project):
    project.config("sources: {t: {kind: tests, path: ./site_data/junit.xml}}").junit(case()).ok("generate")
    project.write("site_data/README.md", "Notes.").write("site_data/.gitkeep", "").ok("check")
    project.write("site_data/more/junit.xml", junit(case(child="failure"))).ok("check", "--only", "sync")
    assert files_found(project, "unread-data") == ["site_data/more/junit.xml"]
    assert project.run("check").code == 1


@pytest.mark.verifies("P-30")
def test_a_file_in_which_the_filter_finds_nothing_is_an_error(project):
    project.mapped("r/*.json", "", "records: '.results[]?'")
    (project.path / "r/*.json").unlink()
    project.write("r/1.json", {"results": [{"id": "a", "result": "pass"}]})
    project.write("r/2.json", {"tests": [{"id": "b", "result": "fail"}]})
    assert (files_found(project, "unread-data"), files_found(project, "empty-file")) == (["r/2.json"], [])


def test_a_run_from_another_commit_than_the_latest_is_a_warning(project):
    old = gated(project).commit()
    run(project, "--name", "api", a=A)
    project.commit()
    assert project.findings("older-run") == []
    run(project, "--name", "unit", b=A)
    (finding,) = project.findings("older-run")
    assert (finding["file"], old[:7] in finding["message"]) == ("results/a.xml", True)
