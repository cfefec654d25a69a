import json

import pytest

from support.trace import PLATFORMS, UNIT, left_out, req, tagged

ONE, TWO = tagged("R-1", name="one"), tagged("R-1", name="two")


@pytest.mark.verifies("P-11")
def test_a_test_that_was_left_out_is_a_skip_until_another_job_has_run_it(traced):
    traced.reqs(req("R-1"), req("file", test_names=["test_a.py"])).ran(left_out("two", "R-1"), ONE, file="first")
    assert traced.verdicts() == {"R-1": "partial", "file": "partial", "one": "verified", "two": "unverified"}
    assert "It was deselected" in traced.reason("two")
    traced.ran(left_out("one", "R-1"), TWO, file="second")
    assert set(traced.verdicts().values()) == {"verified"}
    assert traced.export()["sources"][1]["statuses"] == {"passed": 2}


def test_the_other_job_may_be_another_source(traced):
    traced.sources(unit=UNIT | {"path": "results/unit.xml"}, slow=UNIT | {"path": "results/slow.xml"}).reqs(req("R-1"))
    traced.ran(left_out("two", "R-1"), ONE, file="unit").ran(left_out("one", "R-1"), TWO, file="slow")
    assert (traced.verdicts("unit"), traced.verdicts("slow")) == ({"one": "verified"}, {"two": "verified"})


def test_it_is_no_pass_for_an_environment_that_a_claim_needs(traced):
    traced.sources(unit=PLATFORMS).reqs(req("R-1", environments=["windows"]))
    traced.ran(ONE, on="linux").ran(left_out("one", "R-1"), on="windows")
    assert traced.verdicts() == {"R-1": "partial", "one": "verified"}


def test_its_tags_reach_a_failure_that_has_none(traced):
    crash = '<testcase classname="tests.test_a" name="two"><error message="worker crashed"/></testcase>'
    assert traced.reqs(req("R-1")).ran(left_out("two", "R-1"), ONE, crash).verdicts()["R-1"] == "failed"


def test_a_namesake_with_other_tags_does_not_answer_for_it(traced):
    traced.sources(a=UNIT | {"path": "results/a.xml"}, b=UNIT | {"path": "results/b.xml"}).reqs(req("R-1"), req("R-2"))
    traced.ran(left_out("two", "R-1"), ONE, file="a").ran(tagged("R-2", name="two"), file="b")
    assert traced.verdicts("reqs") == {"R-1": "partial", "R-2": "verified"}


def test_its_environment_still_shows_that_it_did_not_run_there(traced):
    traced.sources(unit=PLATFORMS).reqs(req("R-1")).ran(ONE, TWO, on="linux").ran(
        left_out("two", "R-1"), ONE, on="windows"
    )
    requirement = traced.items()["R-1"]
    assert (requirement["verdict"], requirement["environments"]) == (
        "verified",
        {"linux": "verified", "windows": "partial"},
    )
    assert requirement["reason"].endswith("Some did not run on windows.")


@pytest.mark.parametrize(("ids", "is_answered"), [("R-1", True), ("R-1,R-2", False)])
def test_a_file_that_was_left_out_yields_to_results_that_have_all_its_tags(traced, ids, is_answered):
    note = json.dumps({"classname": "", "name": "tests.test_b", "verifies": ids})
    notes = f"<properties><property name='proofsite.left-out' value='{note}'/></properties>"
    traced.reqs(req("R-1"), req("R-2")).ran(notes, tagged("R-2"), file="first")
    verdicts = traced.ran(tagged("R-1", module="test_b"), file="second").verdicts()
    assert ("tests.test_b" in verdicts, verdicts["R-2"] == "verified") == (not is_answered, is_answered)
