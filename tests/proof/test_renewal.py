"""An expected failure on record goes only when its test passes in that environment."""

import re

import pytest

from proofsite.proof.renewal import ThisRun
from support import Folder, case, junit
from support.growth import calls_of
from support.receipts import run
from support.records import RECORD, cases, claim
from support.shapes import report_of
from support.trace import PLATFORMS, req, tagged, whole_module


def named(outcome, ids=""):
    return tagged(ids, outcome, "one"), tagged(ids, name="two")


def record(rigs, *cases):
    rigs.ran(*cases, on="rig").ok("record")
    return rigs.forget()


def on_linux(rigs, ids=""):
    standing = rigs.ran(*named("pass", ids), on="linux").standing("R")
    rigs.forget()
    return standing


@pytest.fixture
def rigs(traced):
    traced.sources(unit=PLATFORMS | {"optional": True}).reqs(req("R", test_names=["test_a.py"]))
    return traced.write("tests/test_a.py", "1")


@pytest.mark.parametrize("names, ids", [(["tests/test_a.py"], ""), ([], "R")])
def test_it_follows_its_test_into_another_link(rigs, names, ids):
    record(rigs, *named("xfail")).reqs(req("R", test_names=names))
    assert on_linux(rigs, ids) == "partial"
    assert on_linux(record(rigs, *named("skip", ids)), ids) == "partial"
    assert on_linux(record(rigs, *named("pass", ids)), ids) == "verified run"


def test_it_does_not_hold_a_claim_that_no_longer_names_its_test(rigs):
    record(rigs, *named("xfail")).reqs(req("R", test_names=["test_a.py::two"]))
    assert on_linux(rigs) == "verified run"
    assert record(rigs, *named("xfail")).standing("R") == "verified record"
    assert "doubtful" not in rigs.read("proof/reqs/r@rig.record.jsonl")


def test_it_outlasts_an_edit_after_which_its_file_does_not_load(rigs):
    record(rigs, *named("xfail")).write("tests/test_a.py", "2")
    record(record(rigs, whole_module("error", "")), *named("skip"))
    assert on_linux(rigs) == "partial"


def test_it_is_recorded_for_every_claim_that_shares_its_test(rig):
    rig.plan(claim(), claim("B")).recorded(one="pass").ran(one="xfail").ok("record", "A")
    assert rig.forget().standing("B") == "unverified"


def test_an_older_pass_is_not_recorded_over_it(rig):
    rig.recorded(one="xfail").write(RECORD, re.sub(r'"date": "\d+', '"date": "2999', rig.read(RECORD)))
    rig.ran(one="pass")
    assert "newer than these results" in rig.run("record").err
    assert not rig.forget().standing().startswith("verified")


def test_a_pass_of_an_earlier_commit_does_not_take_its_place(rig):
    first = rig.in_git().commit()
    rig.write("src/other.py", "2").commit()
    rig.recorded(one="xfail").git("checkout", first)
    run(rig, rig=cases(one="pass"))
    rig.ok("record")
    assert not rig.forget().standing().startswith("verified")


def test_what_passed_is_sorted_by_environment_once(tmp_path):
    def ask(size):
        folder = Folder(tmp_path / str(size)).config("sources: {rig: {kind: tests, path: 'results/{env}.xml'}}")
        for n in range(size):
            folder.write(f"results/rig{n}.xml", junit(case()))
        run = ThisRun(report_of(folder), None, None)
        return calls_of(lambda: [run.passed_in(f"rig{n}") for n in range(size)])

    assert ask(80) < 5 * ask(20)
