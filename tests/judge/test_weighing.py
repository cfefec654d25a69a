import pytest

from support import junit, proof
from support.receipts import run
from support.records import SOURCES, cases, claim


@pytest.mark.verifies("P-16")
@pytest.mark.parametrize(
    ("on_record", "now", "standing"),
    [
        ({"one": "pass"}, {"one": "pass"}, "verified run"),
        ({"one": "pass"}, {"one": "skip"}, "verified record"),
        ({"one": "pass"}, {"one": "fail"}, "failed"),
        ({"one": "pass"}, {"one": "skip", "two": "skip"}, "partial"),
        ({"one": "pass"}, {"one": "skip", "two": "pass"}, "verified record"),
        ({"one": "pass"}, {"two": "pass"}, "verified record"),
        ({"one": "pass", "two": "skip"}, {"one": "skip"}, "partial"),
        ({"one": "pass", "two": "skip"}, {"one": "skip", "two": "pass"}, "verified record"),
        ({"one": "fail"}, {"one": "pass"}, "verified run"),
        ({"one": "fail"}, {"one": "skip"}, "failed"),
        ({"one": "fail", "two": "pass"}, {"two": "pass"}, "failed"),
        ({"one": "fail", "two": "pass"}, {"one": "pass"}, "verified record"),
    ],
)
def test_a_record_and_this_run_are_weighed_test_by_test(rig, on_record, now, standing):
    assert rig.recorded(**on_record).ran(**now).standing() == standing


def test_a_record_stands_in_for_one_name_of_a_gate_and_the_basis_is_the_weakest(rig):
    rig.plan(claim(test_names=["test_a.py", "test_b.py"])).recorded()
    assert rig.standing() == "unverified"
    assert rig.ran("test_b").standing() == "verified record"
    assert not rig.findings("gate-not-run")


def test_an_expected_failure_is_not_outweighed_by_a_record(rig):
    expected = '<testcase classname="tests.test_a" name="one"><skipped type="pytest.xfail"/></testcase>'
    assert rig.recorded().write("results/rig.xml", junit(expected)).standing() != "verified record"


@pytest.mark.parametrize("results", [{}, {"rig": cases(one="pass")}, {"rig": cases(one="skip")}])
def test_a_record_does_not_outweigh_a_run_that_broke(rig, results):
    run(rig.plan(claim(evidence=[proof()])).recorded(), code=3, **results)
    assert rig.standing() == "partial"


def test_a_test_that_one_source_skips_and_another_passes_has_passed(rig):
    rig.config({"sources": SOURCES | {"daily": {"kind": "tests", "path": "daily.xml"}}})
    assert rig.write("daily.xml", junit(cases(one="skip"))).ran().standing() == "verified run"
