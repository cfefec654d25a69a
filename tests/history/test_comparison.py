import pytest

from support import case, task
from support.runs import GATED, remember, weakened


def test_a_task_is_not_weakened_because_its_optional_suite_did_not_run(project):
    project.config(
        "sources: {p: {kind: plan, path: '*/plan.json'}, t: {kind: tests, path: '*/junit.xml', optional: true}}"
    )
    remember(project.plan(task(test_names=["test_a.py"])).junit(case()))
    (project.path / "site_data/junit.xml").unlink()
    assert weakened(project) == []


def test_dropping_a_gate_is_a_loss_even_while_its_suite_is_absent(project):
    remember(project.config(GATED).plan(task(test_names=["test_a.py"])).junit(case())).plan(task())
    (project.path / "site_data/junit.xml").unlink()
    assert len(weakened(project)) == 1


@pytest.mark.parametrize(("after", "losses"), [(case("tests.test_a.TestX"), 0), (case("tests.test_ab"), 1)])
def test_a_mended_import_is_no_loss(project, after, losses):
    assert len(weakened(remember(project.junit(case("", "tests.test_a", "error"))).junit(after))) == losses
