import pytest

from support import case, proof, row, task
from support.runs import remember, weakened

SHARED = row(level="pipeline", notes="shared=p")


def assert_only_loss(project, loss):
    messages = weakened(project)
    if loss:
        (message,) = messages
        assert loss in message
    else:
        assert messages == []


@pytest.mark.parametrize(
    ("before", "after", "loss"),
    [
        (row(), row(level="feed"), "from verified (id) to partial (feed)"),
        (row(level="unsupported"), row(level="none"), "from unsupported"),
        (row(level="none"), row(level="fail"), "to failed"),
        (row(camera="no"), row(level="fail"), "now failed"),
        (SHARED, row(level="feed"), 'from "pipeline" to "feed"'),
        (row(), None, "was verified, and has been removed"),
        (row(level="fail"), None, "was failed, and has been removed"),
        (row(), row(camera="no"), "has been excluded"),
        (row(level="fail"), row(level="none"), "vanished without a pass"),
        (row(level="fail"), row(level="unsupported"), "vanished without a pass"),
        (row(inject="fail"), row(inject="skip"), "vanished without a pass"),
        (row(level="none", inject="fail"), row(level="none"), None),
        (row(level="fail"), row(), None),
        (row(level="fail"), row(level="none", inject="fail"), None),
        (row(), row(level="id_drop"), None),
        (row(), row(domain="moved"), None),
        (row(), row(level="none", domain="moved"), "from verified"),
        (row(level="feed"), SHARED, None),
        (row(level="pipeline"), row(level="feed"), None),
        (row(level="feed"), None, None),
        (row(level="none"), row(camera="no"), None),
        (row(camera="no"), row(level="none"), None),
    ],
)
def test_weakened_rows(project, before, after, loss):
    remember(project.ledger(row("steady"), before)).ledger(row("steady"), *filter(None, [after]))
    assert_only_loss(project, loss)


@pytest.mark.parametrize(
    ("before", "after", "loss"),
    [
        ("ok,ok,", "ok,,", '"y" went from ok to no result'),
        ("ok,ok,ok", "na,ok,ok", '"x" went from ok to na'),
        ("ok,bad,", "ok,,", "vanished without a pass"),
        ("bad,bad,", "bad,na,", "vanished without a pass"),
        ("bad,na,", "bad,bad,", '"y" went from na to bad'),
        ("ok,bad,", "ok,ok,", None),
        ("ok,bad,", "ok,soso,", None),
        ("bad,,", "bad,ok,", None),
        ("ok,na,", "ok,,", None),
        ("ok,,", "ok,na,", None),
    ],
)
def test_weakened_layers(project, before, after, loss):
    words = "{verified: ok, partial: soso, failed: bad, excluded: na}"
    project.config(f"sources: {{v: {{kind: validation, path: v.csv, id: id, layers: [x, y, z], verdicts: {words}}}}}")
    remember(project.write("v.csv", f"id,x,y,z\na,{before}")).write("v.csv", f"id,x,y,z\na,{after}")
    assert_only_loss(project, loss)


@pytest.mark.parametrize(("child", "losses"), [("", 0), ("skipped", 2)])
def test_a_red_gate_must_pass_and_not_be_skipped(project, child, losses):
    project.plan(task("t", "done", proof(), test_names=["test_a.py"])).junit(case(child="failure"))
    assert len(weakened(remember(project).junit(case(child=child)))) == losses


def test_runtime_proof_is_a_higher_rung(project):
    remember(project.plan(task("t", "done", "runtime-verified"))).plan(task("t", "done", "hermetic-green"))
    assert 'from "runtime" to "hermetic"' in weakened(project)[0]


def test_a_fix_beside_a_skipped_test_is_no_loss(project):
    skipped = case(name="off", child="skipped")
    remember(project.plan(task(test_names=["test_a.py"])).junit(case(child="failure"), skipped))
    assert weakened(project.junit(case(), skipped)) == []


def test_a_layer_that_left_the_mapping_is_a_loss(project):
    config = "sources: {v: {kind: validation, path: v.csv, id: id, layers: [%s], verdicts: {verified: ok}}}"
    remember(project.write("v.csv", "id,x,y\na,ok,ok\n").config(config % "x, y")).config(config % "x")
    assert '"y" went from ok to no result' in weakened(project)[0]
