import pytest

from support import case, proof, task

FAILURE = {**proof("2026-01-01"), "result": "fail"}


@pytest.mark.parametrize(
    ("state", "child", "evidence", "weight"),
    [
        ("done", "skipped", [proof()], "proof"),
        ("done", "", [proof()], "not needed"),
        ("done", "failure", [proof()], "outweighed by the failure"),
        ("open", "", [proof()], "not enough"),
        ("cancelled", "", [proof()], "not counted"),
        ("done", "", [FAILURE], "a failure"),
        ("done", "", [FAILURE, proof()], "a mended failure"),
    ],
)
def test_typed_evidence_reads_as_proof_only_where_it_verifies(project, state, child, evidence, weight):
    project.plan(task("t", state, *evidence, test_names=["test_a.py"])).junit(case(child=child))
    assert f"hermetic-green ({weight})" in project.ok("show", "t").out


def test_a_page_that_leaves_the_verdict_to_the_site_weighs_nothing(project):
    project.plan(task("t", "done", proof(), test_names=["test_a.py"])).junit(case(child="failure"))
    project.config("commit_pages: true").ok("generate")
    assert "hermetic-green (offered as proof)" in project.read("docs_src/report/plan/s1/index.md")
