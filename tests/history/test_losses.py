import pytest

from support import case, proof, row, task
from support.runs import rebuild, remember, weakened
from support.trace import PLATFORMS, UNIT, req, tagged

SHARED = row(level="pipeline", notes="shared=p")


def assert_only_loss(project, loss):
    messages = weakened(project)
    if loss:
        (message,) = messages
        assert loss in message
    else:
        assert messages == []


@pytest.mark.verifies("P-20")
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


@pytest.mark.verifies("P-20")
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


@pytest.mark.verifies("P-20")
@pytest.mark.parametrize("linux", ["pass", "fail"])
def test_a_failure_that_vanishes_with_its_environment_is_weakened_even_beside_another(traced, linux):
    traced.sources(unit=PLATFORMS).reqs(req("R")).ran(tagged("R", linux), on="linux")
    remember(traced.ran(tagged("R", "fail"), on="windows"))
    assert [message[:52] for message in weakened(traced.forget("windows"))] == [
        "Its failure on windows vanished without a pass there"
    ] * 2
    assert len(weakened(traced.ran(tagged("R", "skip"), on="windows"))) >= 1
    assert weakened(traced.ran(tagged("R"), on="windows")) == []


def test_an_environment_that_only_passed_or_was_renamed_is_no_loss(traced):
    traced.sources(unit=PLATFORMS).reqs(req("R")).ran(tagged("R"), on="linux").ran(tagged("R"), on="mac")
    remember(traced.ran(tagged("R", "fail"), on="windows"))
    assert weakened(traced.forget("mac").forget("windows").ran(tagged("R", "fail"), on="win11")) == []


@pytest.mark.verifies("P-20")
def test_a_parent_is_mended_with_its_child_and_not_by_losing_it(traced):
    traced.reqs(req("top"), req("A", "top"), req("B", "top")).ran(tagged("A"), tagged("B", "fail"))
    assert weakened(remember(traced).ran(tagged("A"), tagged("B"))) == []
    traced.reqs(req("top"), req("A", "top"), req("B")).ran(tagged("A"), tagged("B", "fail"))
    assert [message[:35] for message in weakened(traced)] == ["Its failure vanished without a pass"]


def test_a_requirement_that_loses_a_tagged_test_or_a_gap_is_found(traced):
    traced.reqs(req("R"), req("top"), req("A", "top"), req("gap", "top"), req("E", environments=["mac"]))
    remember(traced.ran(tagged("R,A,E", name="one"), tagged("R", name="two")))
    traced.reqs(req("R"), req("top"), req("A", "top"), req("gap"), req("E")).ran(
        tagged("R,A,E", name="one"), tagged("", name="two")
    )
    assert [message[:21] for message in weakened(traced)] == ["Its gate lost 1 test."]
    shortcuts = {each["id"]: each["message"] for each in traced.findings("unproven-removed", "--previous", "old.json")}
    assert "with a child gone" in shortcuts["top"] and "with an environment gone" in shortcuts["E"]


def test_history_has_each_environment(traced):
    traced.sources(unit=PLATFORMS).reqs(req("R")).ran(tagged("R"), on="linux")
    rebuild(traced.ran(tagged("R", "skip"), on="windows"))
    remember(traced)
    history = rebuild(traced.ran(tagged("R"), on="windows"))
    assert [run["environments"]["unit"]["windows"]["verified"] for run in history["runs"]] == [0, 1]
    assert "Still ✓ verified (passed)windows: not passed → passed" in traced.text("report/unit/tests.test_a/test_r/")
    assert "Trend on windows Passed went from 0 of 1 to 1 of 1" in traced.text("report/unit/")
    assert "On <code>windows</code>: not passed → passed." in traced.ok("diff", "old.json").out


@pytest.mark.parametrize("other", ["pass", "skip"])
def test_untagging_a_test_that_fails_is_weakened(traced, other):
    remember(traced.reqs(req("R")).ran(tagged("R", "fail", "bad"), tagged("R", name="good"), tagged("", other, "new")))
    traced.ran(tagged("", "fail", "bad"), tagged("R", name="good"), tagged("R", other, "new"))
    assert [message[:21] for message in weakened(traced)] == ["Its gate lost 1 test."]


def test_a_rename_and_a_fix_in_one_change_are_no_loss(traced):
    remember(traced.reqs(req("top"), req("A", "top")).ran(tagged("A", "fail", "t")))
    traced.sources({"renamed": [{"source": "reqs", "from": "A", "to": "B"}]}, unit=UNIT)
    assert weakened(traced.reqs(req("top"), req("B", "top")).ran(tagged("B", name="t"))) == []


def test_a_diff_tells_a_new_parent_from_a_hidden_field(traced):
    remember(traced.reqs(req("P", title="x"), req("Q", title="y"), req("A", "P", text="a\nb")).ran())
    diff = traced.reqs(req("P", title="x"), req("Q", title="y"), req("A", "Q", text="a\nb")).ok("diff", "old.json").out
    assert "Its parents: <code>P</code> → <code>Q</code>." in diff and "hidden" not in diff


@pytest.mark.parametrize(
    ("renamed", "found"), [([], ["top", "gap"]), ([{"source": "reqs", "from": "gap", "to": "B"}], [])]
)
def test_a_gap_that_is_swapped_for_another_child_is_found(traced, renamed, found):
    remember(traced.reqs(req("top"), req("A", "top"), req("gap", "top")).ran(tagged("A")))
    traced.sources({"renamed": renamed}, unit=UNIT).reqs(req("top"), req("A", "top"), req("B", "top"))
    findings = traced.ran(tagged("A"), tagged("B")).findings("unproven-removed", "--previous", "old.json")
    assert sorted(each["id"] for each in findings) == sorted(found)


def test_what_a_parent_covers_is_no_change_to_the_claim_of_its_child(traced):
    remember(traced.reqs(req("top"), req("A", "top")).ran(tagged("A")))
    assert "hidden" not in traced.reqs(req("top", covers=["*.json"]), req("A", "top")).ok("diff", "old.json").out
