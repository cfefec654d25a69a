import pytest

from support import junit, proof
from support.receipts import run
from support.records import cases, claim


@pytest.mark.parametrize("edits", [{"title": "Other"}, {"test_names": ["tests/test_a.py"]}, {"test_names": []}])
def test_a_recorded_failure_outlasts_any_edit(rig, edits):
    rig.recorded(one="fail").plan(claim(evidence=[proof()], **edits)).write("src/door.py", "2")
    assert rig.standing() == "failed"
    assert rig.ran().standing().startswith("verified")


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
