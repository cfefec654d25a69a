import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from proofsite.model.verdicts import RANK
from support import case, junit
from support.receipts import run
from support.records import RECORD, claim
from support.trace import BENCH, PLATFORMS, REQUIREMENTS, UNIT, Traced, left_out, on_rig, req, tagged


def test_a_run_of_some_tests_renews_only_those(rig):
    rig.recorded(one="pass", two="pass").write("src/door.py", "2")
    assert f"If they are gone, delete {RECORD}" in rig.ran(one="pass").ok("record").err
    assert rig.forget().standing() == 'partial "src/door.py" changed'
    assert rig.recorded(two="pass").standing() == "verified record"


def test_a_test_that_went_with_an_edit_of_its_file_leaves_the_record(rig):
    rig.recorded(one="pass", two="pass").write("tests/test_a.py", "2")
    assert rig.recorded(one="pass").standing() == "verified record"


def test_a_skip_does_not_renew_a_test(rig):
    rig.recorded(one="pass", two="pass").write("tests/test_a.py", "2")
    assert rig.recorded(one="pass", two="skip").standing().startswith("partial")


def test_a_failure_stays_on_record_until_that_test_passes(rig):
    rig.recorded(one="pass", two="fail").write("tests/test_a.py", "2")
    assert rig.recorded(one="pass").standing() == "failed"
    assert rig.recorded(one="pass", two="skip").standing() == "failed"
    assert rig.recorded(one="pass", two="pass").standing() == "verified record"
    assert "failed" not in rig.read(RECORD)


def test_a_check_that_the_gate_no_longer_names_leaves_the_record(rig):
    rig.recorded().plan(claim(test_names=["tests/test_a.py"])).recorded()
    assert rig.read(RECORD).count('"outcome"') == 1
    assert rig.standing() == "verified record"


def test_a_run_of_some_tests_drops_none_whose_file_is_unknown_or_unchanged(rig):
    def results(*cases):
        rig.write("results/rig.xml", junit(*cases)).ok("record")
        return rig.forget()

    rig.write("other/test_a.py", "").plan(claim(test_names=["latch"]), claim("B", test_names=["test_a.py"]))
    results(case("latch", "TestA"), case("latch", "TestB"), case("tests.test_a"), case("other.test_a"))
    rig.write("src/door.py", "2").write("tests/test_a.py", "2").remove("other/test_a.py").write("other/test_a.py", "")
    results(case("latch", "TestA"), case("tests.test_a"))
    assert [rig.standing(id).split()[0] for id in "AB"] == ["partial", "partial"]


def test_an_expected_failure_takes_a_pass_off_the_record(rig):
    expected = '<testcase classname="tests.test_a" name="one"><skipped type="pytest.xfail"/></testcase>'
    rig.recorded().write("results/rig.xml", junit(expected)).ok("record")
    assert rig.forget().standing() == "unverified"


OPTIONAL = UNIT | {"optional": True}
RIG, OWN = tagged("R", name="rig", module="test_rig"), tagged("R", name="unit")


@pytest.fixture
def both(traced):
    return (
        traced.sources(unit=OPTIONAL).write("tests/test_a.py", "1").write("tests/test_rig.py", "1").write("fw.c", "1")
    )


@pytest.mark.parametrize(("unit", "changed"), [(case(), "fw.c"), (OWN, "fw.c"), (OWN, "tests/test_rig.py")])
def test_recording_other_tests_does_not_renew_a_tagged_one_that_has_lapsed(both, unit, changed):
    both.reqs(req("R", test_names=["test_a.py"], covers=["fw.c"])).ran(RIG, case()).ok("record")
    both.write(changed, "2").ran(unit).ok("record")
    assert both.standing("R") == f'partial "{changed}" changed'
    assert both.ran(RIG, case(), unit).ok("record") and both.forget().standing("R") == "verified record"


def test_a_test_that_ran_without_its_tag_or_is_gone_leaves_the_record(both):
    both.reqs(req("R")).ran(RIG, OWN).ok("record")
    both.write("tests/test_rig.py", "2").ran(case("tests.test_rig", "rig"), OWN).ok("record")
    assert both.forget().standing("R") == "verified record"


def test_a_recorded_pass_does_not_outweigh_a_failure_that_lost_its_tag(both):
    both.reqs(req("R")).ran(RIG).ok("record")
    assert both.ran(case("tests.test_rig", "rig", "error")).standing("R") == "failed"
    assert both.ok("record") and both.forget().standing("R") == "failed"


def test_a_tagged_test_that_was_skipped_stays_a_gap_on_record(both):
    both.reqs(req("R", test_names=["test_a.py"])).ran(case(), tagged("R", "skip", "rig", "test_rig")).ok("record")
    assert both.forget().standing("R") == "partial"
    assert both.ran(RIG).ok("record") and both.forget().standing("R") == "verified record"


def test_no_pass_is_recorded_while_tagged_tests_may_be_missing(both):
    both.reqs(req("R")).ran(OWN, '<testcase name="tests.test_b"><error message="collection failure"/></testcase>')
    assert "may be tagged with this id" in both.run("record").err
    run(both.forget(), "--name", "one", one=OWN)
    run(both, "--name", "two", code=2, two=case(name="other"))
    assert (both.run("record").code, both.has("proof/reqs")) == (1, False)


def test_a_row_that_passes_again_mends_its_own_environment(traced):
    traced.sources(bench=BENCH | {"per_run": True, "environment": "rig"}).reqs(req("R"))
    header = "id,rig,result,verifies"
    traced.bench("B,cold,fail,R", "B,wet,todo,R", header=header).ok("record")
    assert traced.bench("B,cold,pass,R", "B,wet,todo,R", header=header).standing("R") == "partial"


def test_a_crash_that_names_no_environment_is_held_against_the_carried_passes_of_each(traced):
    traced.sources(unit=PLATFORMS | {"optional": True}).reqs(req("R", environments=["linux", "windows"]))
    traced.write("old.json", traced.ran(OWN, on="linux").ran(OWN, on="windows").ok("export").out)
    run(traced.forget(), "--name", "windows", code=3)
    traced.write("old.json", traced.ran(OWN, on="linux").ok("export", "--previous", "old.json").out)
    for receipt in (traced.path / ".proofsite").rglob("*.json"):
        receipt.unlink()
    assert traced.standing("R", "--previous", "old.json") == "partial"


RIGS = PLATFORMS | {"optional": True}
OUTCOME = st.sampled_from(["pass", "pass", "pass", "skip", "xfail", "fail", None])


@given(
    outcomes=st.lists(st.tuples(OUTCOME, OUTCOME), min_size=1, max_size=3),
    needed=st.sampled_from([[], ["windows"]]),
)
def test_a_record_says_no_more_than_the_results_that_it_was_made_from(tmp_path_factory, outcomes, needed):
    traced = Traced(tmp_path_factory.mktemp("rigs")).sources(unit=RIGS)
    traced.reqs(req("by-tag", environments=needed), req("by-name", test_names=["test_a.py"], environments=needed))
    for position, environment in enumerate(("linux", "windows")):
        cases = [tagged("by-tag", own[position], f"test_{n}") for n, own in enumerate(outcomes) if own[position]]
        traced.ran(*cases, on=environment)
    before = traced.verdicts("reqs")
    traced.run("record")
    written = traced.files("proof")
    traced.run("record")
    assert traced.files("proof") == written
    after = traced.forget().verdicts("reqs")
    for id, verdict in before.items():
        assert after[id] == verdict if verdict in ("verified", "failed") else RANK[after[id]] <= RANK[verdict]


def test_an_expected_failure_on_record_stands_until_it_passes_in_its_environment(traced):
    def recorded(outcome, on):
        traced.ran(tagged("R", outcome, "one"), tagged("R", name="two"), on=on)
        now = traced.standing("R")
        traced.ok("record")
        return now, traced.forget().standing("R")

    traced.sources(unit=RIGS).reqs(req("R"))
    assert recorded("xfail", "windows") == recorded("pass", "linux") == ("partial", "partial")
    assert recorded("skip", "windows") == ("partial", "partial")
    assert (
        "--env windows`" in traced.ok("show", "R").out and "delete proof/reqs/r@windows" in traced.ok("show", "R").out
    )
    assert recorded("pass", "windows") == ("verified run", "verified record")


def test_a_named_test_that_was_left_out_is_on_record_though_it_told_no_environment(traced):
    traced.sources(unit=OPTIONAL | {"environment": "rig"}).reqs(req("R", test_names=["test_a.py"]))
    traced.ran(on_rig("a", case()), on_rig("b", case()), left_out("test_two")).ok("record")
    assert traced.forget().standing("R") == "partial"


def test_a_carried_test_that_was_left_out_outlasts_a_run_of_another_rig(traced):
    traced.sources(unit=OPTIONAL | {"environment": "rig"}).reqs(req("R")).write("tests/test_a.py", "1")
    traced.ran(on_rig("a", OWN), on_rig("b", OWN), left_out("test_two", "R")).commit()
    traced.ok("build")
    traced.ran(on_rig("c", case("other")), case("other", "x", "skipped"))
    assert traced.standing("R", "--previous", "site") == "partial"
    traced.ran(on_rig("c", tagged("R", name="test_two")))
    assert traced.standing("R", "--previous", "site") == "verified record"


def test_a_claim_covers_what_those_above_it_cover(both):
    both.reqs(req("top", covers=["fw.c", "to-come.c"]), req("middle", "top"), req("R", "middle"), req("other"))
    both.ran(OWN, tagged("other")).ok("record")
    assert both.forget().standing("top") == "verified record"
    assert [finding["id"] for finding in both.findings("empty-covers")] == ["top"]
    both.write("fw.c", "2")
    assert [both.standing("R"), both.standing("other")] == ['partial "fw.c" changed', "verified record"]
    assert both.verdicts()["top"] == "partial"


def test_what_a_parent_covers_stays_hidden_on_the_pages_of_its_children(both):
    both.sources(unit=OPTIONAL, top=REQUIREMENTS | {"path": "top.json", "hide_fields": ["covers"]})
    both.write("top.json", [req("top", covers=["SECRET/*"])]).write("SECRET/a.c", "1")
    both.reqs(req("R", "top")).ran(OWN).ok("record")
    assert both.forget().write("SECRET/a.c", "2").standing("R").startswith("partial")
    both.ok("build")
    assert [name for name, content in both.files("site").items() if b"SECRET" in content] == []


def test_a_carried_expected_failure_outlasts_a_skip(traced):
    traced.sources(unit=RIGS).reqs(req("R")).ran(tagged("R"), on="linux").ran(tagged("R", "xfail"), on="windows")
    traced.write("old.json", traced.ok("export").out).ran(tagged("R", "skip"), on="windows")
    assert traced.standing("R", "--previous", "old.json") == "partial"
    assert traced.ran(tagged("R"), on="windows").standing("R", "--previous", "old.json") == "verified run"


def test_a_pass_that_a_merge_brings_does_not_mend_an_expected_failure_on_record(rig):
    ours = rig.recorded(one="xfail").read(RECORD)
    theirs = rig.remove(RECORD).recorded(one="pass").read(RECORD)
    assert rig.write(RECORD, re.sub(r'"date": ?"\d+', '"date":"2020', ours) + theirs).standing() == "partial"


def test_a_row_on_record_must_be_renewed_in_each_of_its_environments(traced):
    def recorded(*rigs):
        traced.bench(*[f"M,pass,R,{rig}" for rig in rigs], header="id,result,verifies,rig").ok("record")
        (traced.path / "bench.csv").unlink()
        return traced.standing("R")

    traced.sources(bench=BENCH | {"environment": "rig", "per_run": True, "optional": True})
    traced.reqs(req("R", covers=["fw.c"])).write("fw.c", "1")
    assert recorded("a", "b") == "verified record"
    traced.write("fw.c", "2")
    assert (recorded("a"), recorded("b")) == ('partial "fw.c" changed', "verified record")


def test_the_gap_of_a_row_on_record_outlasts_its_pass_in_another_environment(traced):
    def standings(*rows):
        now = traced.bench(*[f"M,{row},R" for row in rows], header="id,rig,result,verifies").standing("R")
        traced.ok("record")
        (traced.path / "bench.csv").unlink()
        return now, traced.standing("R")

    traced.sources(bench=BENCH | {"environment": "rig", "per_run": True, "optional": True}).reqs(req("R"))
    assert standings("a,pass", "b,todo") == ("partial", "partial")
    assert "expected failure" not in traced.reason("R")
    assert standings("a,pass") == ("partial", "partial")
    assert standings("b,pass") == ("verified record", "verified record")


def test_a_failure_on_the_record_of_a_former_link_keeps_its_environment(traced):
    traced.sources(unit=RIGS).reqs(req("R", test_names=["test_a.py"])).ran(tagged("", "fail"), on="rig").ok("record")
    traced.forget().reqs(req("R", test_names=["tests/test_a.py"]))
    assert traced.items()["R"]["environments"] == {"rig": "failed"}
