import pytest

from support import case, junit, proof
from support.receipts import run
from support.records import cases, claim


@pytest.mark.verifies("P-18")
@pytest.mark.parametrize("edits", [{"title": "Other"}, {"test_names": ["tests/test_a.py"]}, {"test_names": []}])
def test_a_recorded_failure_outlasts_any_edit(rig, edits):
    rig.recorded(one="fail").plan(claim(evidence=[proof()], **edits)).write("src/door.py", "2")
    assert rig.standing() == "failed"
    assert rig.ran().standing().startswith("verified")


@pytest.mark.verifies("P-18")
def test_only_a_pass_in_its_own_environment_mends_it(rig):
    run(rig, "--env", "cold", rig=cases(one="fail"))
    rig.ok("record")
    assert rig.forget().ran().standing() == "failed"
    for environment, standing in (("warm", "failed"), ("cold", "verified record")):
        run(rig.forget(), "--env", environment, rig=cases(one="pass"))
        rig.ok("record")
        assert rig.forget().standing() == standing


def test_a_pass_that_is_older_or_from_a_broken_run_does_not(rig):
    rig.recorded(one="fail")
    rig.write("results/rig.xml", f'<testsuite timestamp="2020-01-01T10:00:00">{cases(one="pass")}</testsuite>')
    assert rig.standing() == "failed"
    run(rig, code=3, rig=cases(one="pass"))
    assert rig.standing() == "failed"


def test_a_module_that_could_not_be_loaded_is_mended_by_its_tests(rig):
    unloaded = '<testcase classname="" name="tests.test_a"><error message="collection failure"/></testcase>'
    rig.write("results/rig.xml", junit(unloaded)).ok("record")
    assert rig.forget().ran(one="skip").standing() == "failed"
    assert rig.ran().standing() == "verified run"
    assert rig.recorded().standing() == "verified record"


def test_a_namesake_outside_the_gate_does_not(rig):
    def jest(file, child=""):
        return junit(case("the latch", "opens", child, f'file="{file}"'))

    rig.write("rig/latch.test.js", "").write("unit/latch.test.js", "").plan(
        claim(test_names=["rig/latch.test.js"], evidence=[proof()])
    )
    rig.write("results/rig.xml", jest("rig/latch.test.js", "failure")).ok("record")
    assert rig.write("results/rig.xml", jest("unit/latch.test.js")).standing() == "failed"


def test_nor_does_another_module_once_the_gate_has_dropped_the_one_that_did_not_load(rig):
    unloaded = '<testcase classname="" name="tests.test_b"><error message="collection failure"/></testcase>'
    rig.plan(claim(test_names=["test_a.py", "test_b.py"])).write("results/rig.xml", junit(unloaded)).ok("record")
    assert rig.plan(claim()).recorded().standing() == "failed"
    assert rig.ran("test_b").standing() == "verified record"


@pytest.mark.parametrize("is_sign_off", [False, True])
def test_nor_does_a_pass_that_another_branch_recorded(rig, is_sign_off, monkeypatch):
    rig.plan(claim(verification="review")).in_git()
    for branch, outcome in (("left", "fail"), ("right", "pass")):
        rig.git("switch", "--create", branch, "main")
        if is_sign_off:
            rig.sign(*["--fail"] * (outcome == "fail"))
        else:
            rig.recorded(one=outcome)
        rig.commit()
        monkeypatch.setenv("SOURCE_DATE_EPOCH", "1900000000")
    rig.git("merge", "left")
    assert rig.standing() == "failed"


def test_nor_does_a_later_run_of_an_earlier_commit(rig, tmp_path):
    older = rig.in_git().git("rev-parse", "HEAD")
    rig.write("src/other.py", "2").commit()
    rig.recorded(one="fail").commit()
    rig.git("checkout", older)
    run(rig, rig=cases(one="pass"))
    rig.git("checkout", "main")
    assert rig.standing() == "failed"


def test_nor_does_another_module_of_the_same_gate(rig):
    unloaded = '<testcase classname="" name="tests.test_b"><error message="collection failure"/></testcase>'
    rig.plan(claim(test_names=["pytest"])).write("results/rig.xml", junit(unloaded)).ok("record")
    assert rig.recorded().standing() == "failed"
    assert rig.ran("test_b").standing() == "verified record"
