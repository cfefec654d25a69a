import tempfile
from pathlib import Path

import pytest

from support import case, junit, proof, task
from support.growth import assert_linear
from support.receipts import run
from support.records import Rig, cases, claim
from support.runs import remember, weakened

NOT_LOADED = '<testcase classname="" name="tests.test_a"><error message="collection failure"/></testcase>'


def second(*names):
    return claim("B", test_names=list(names or ["test_a.py"]), evidence=[proof()])


@pytest.mark.parametrize("name", ["test_a.py", "tests/test_a.py::test_one", "test_one"])
def test_a_failure_on_record_fails_a_claim_that_came_later(rig, name):
    rig.write("results/rig.xml", junit(case(child="failure"))).ok("record")
    rig.forget().plan(claim(), second(name))
    assert rig.standing("B") == "failed"
    assert rig.write("results/rig.xml", junit(case(child="skipped"))).standing("B") == "failed"
    assert rig.write("results/rig.xml", junit(case())).standing("B").startswith("verified")


def test_it_leaves_the_claims_of_other_tests_alone(rig):
    rig.recorded(one="fail", two="pass").plan(claim(), second("test_a.py::two", "test_b.py"))
    assert rig.standing("B") == "verified word"


def test_it_outweighs_an_older_pass_from_another_branch(rig, monkeypatch):
    other = task("other", "open")
    rig.plan(claim(test_names=[]), other, second()).in_git().git("switch", "--create", "left")
    rig.recorded(one="pass").commit()
    rig.git("switch", "main")
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "1900000000")
    rig.plan(claim(), other, second()).write("results/rig.xml", failed_at("2029-01-01")).ok("record", "A")
    rig.forget().remove("proof/plan/b.record.jsonl").commit()
    rig.git("merge", "left")
    assert rig.standing("B") == "failed"
    assert "proof/plan/a.record.jsonl" in rig.ok("show", "B").out


def failed_at(day):
    return f'<testsuite name="pytest" timestamp="{day}T10:00:00">{cases(one="fail")}</testsuite>'


def test_a_later_pass_on_the_claims_own_record_answers_it(rig):
    run(rig, code=1, rig=cases(one="fail"))
    rig.ok("record")
    first = rig.read("proof/plan/a.record.jsonl")
    rig.forget().plan(claim(), second()).recorded(one="pass")
    date = first.partition('"date":')[2].split('"')[1]
    rig.write("proof/plan/a.record.jsonl", first.replace(date, "2020-01-01T10:00:00Z"))
    assert (rig.standing("A"), rig.standing("B")) == ("failed", "verified record")


def test_a_pass_in_another_environment_does_not(rig):
    run(rig, "--env", "cold", rig=cases(one="fail"))
    rig.ok("record")
    assert rig.forget().plan(claim(), second("test_a.py::one")).ran().standing("B") == "failed"


def test_a_module_that_did_not_load_fails_the_claims_on_its_tests(rig):
    rig.write("results/rig.xml", junit(NOT_LOADED)).ok("record")
    rig.forget().plan(claim(), second("test_a.py::one"))
    assert rig.standing("B") == "failed"
    assert rig.ran(one="skip").standing("B") == "failed"


def test_an_expected_failure_holds_the_other_claim_back(rig):
    rig.recorded(one="xfail", two="pass").plan(claim(), second())
    assert rig.standing("B") == "partial"


def test_a_namesake_in_another_file_is_another_test(rig):
    def jest(file, child=""):
        return junit(case("the latch", "opens", child, f'file="{file}"'))

    rig.write("rig/latch.test.js", "").write("unit/latch.test.js", "")
    rig.plan(claim(test_names=["rig/latch.test.js"]), second("unit/latch.test.js"))
    rig.write("results/rig.xml", jest("unit/latch.test.js")).ok("record")
    rig.write("results/rig.xml", jest("rig/latch.test.js", "failure")).ok("record")
    assert rig.forget().standing("B") == "verified record"
    assert rig.write("results/rig.xml", jest("unit/latch.test.js")).standing("B") == "verified run"


def test_the_other_claims_committed_page_does_not_change(rig):
    rig.recorded(one="fail").plan(claim(), second()).ok("generate")
    page = rig.read("docs_src/report/plan/s1/b.md")
    rig.remove("proof/plan/a.record.jsonl").ok("generate")
    assert rig.read("docs_src/report/plan/s1/b.md") == page


def test_a_pass_is_no_loss_and_dropping_the_test_is(rig):
    remember(rig.recorded(one="fail").plan(claim(), second()))
    assert "Its failure vanished" in weakened(rig.plan(claim(), second("test_b.py")))[0]
    assert weakened(rig.plan(claim(), second()).ran()) == []
    assert weakened(rig.recorded(one="pass")) == []


def test_a_pass_is_recorded_for_the_first_claim_though_it_was_reopened(rig):
    rig.recorded(one="fail").plan(claim(state="open"), second()).recorded(one="pass")
    assert '"failed"' not in rig.read("proof/plan/a.record.jsonl")
    assert rig.standing("B") == "verified record"


def test_a_claim_with_many_links_and_records_takes_linear_work(tmp_path):
    def judge(size):
        rig = Rig(Path(tempfile.mkdtemp(dir=tmp_path))).start()
        names = [f"test_{number}" for number in range(size)]
        rig.plan(claim(test_names=[f"test_a.py::{name}" for name in names]))
        assert rig.recorded(**dict.fromkeys(names, "fail")).standing() == "failed"

    assert_linear(judge, 25)


@pytest.mark.parametrize("file", ["rig/latch.test.js", "unit/latch.test.js"])
def test_the_failure_of_a_namesake_does_not_take_its_place(rig, file):
    files = ["rig/latch.test.js", "unit/latch.test.js"]
    rig.plan(claim(test_names=files[:1]), claim("C", test_names=files[1:]), second(file))
    rig.write(files[0], "").write(files[1], "")
    rig.write("results/rig.xml", junit(case("the latch", "opens", "", f'file="{file}"'))).ok("record", "B")
    passed = rig.read("proof/plan/b.record.jsonl")
    date = passed.partition('"date":')[2].split('"')[1]
    for id, own in zip("AC", files, strict=True):
        rig.write("results/rig.xml", junit(case("the latch", "opens", "failure", f'file="{own}"'))).ok("record", id)
    rig.forget().write("proof/plan/b.record.jsonl", passed.replace(date, "2020-01-01T10:00:00Z"))
    assert rig.standing("B") == "failed"
