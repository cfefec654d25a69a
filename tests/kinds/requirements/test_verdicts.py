import pytest

from support import case, proof
from support.receipts import run
from support.trace import BENCH, UNIT, req, tagged

TYPED = {"evidence": [proof(kind="runtime-verified")]}
PARTLY = tagged("R", name="partly", tag="PartiallyVerifies")
XFAIL = case(name="x", child='skipped type="pytest.xfail"', attributes='req="R"')


@pytest.mark.verifies("P-7")
@pytest.mark.parametrize(
    ("fields", "cases", "standing", "reason"),
    [
        ({}, [], "unverified", "No test, result or child that counts is linked to it."),
        ({"status": "Verified"}, [], "unverified", "No test"),
        ({"status": "OBSOLETE"}, [tagged("R", "fail")], "excluded", "Its status"),
        ({}, [tagged("R")], "verified run", "Every check that is linked to it passed in this run."),
        ({}, [tagged("R"), tagged("R", "fail", "b")], "failed", '"b" failed.'),
        ({}, [tagged("R"), tagged("R", "skip", "b")], "partial", '"b" has not passed'),
        ({}, [tagged("R", "skip")], "unverified", '"test_R" has not passed'),
        ({}, [tagged("R"), XFAIL], "partial", '"x" is an expected failure'),
        ({}, [PARTLY], "partial", "only partial proof"),
        ({}, [PARTLY, tagged("R")], "verified run", "Every check"),
        (
            {"test_names": ["test_b.py"]},
            [tagged("R")],
            "partial",
            '"test_b.py", which it names as a check, has no result',
        ),
        (TYPED, [], "verified word", "typed in"),
        (TYPED, [PARTLY], "verified word", "typed in"),
        (TYPED, [tagged("R")], "verified run", "Every check"),
        (TYPED, [tagged("R", "skip")], "partial", "has not passed"),
        (TYPED | {"test_names": ["test_b.py"]}, [], "partial", "has no result"),
        ({"evidence": [proof() | {"result": "fail"}]}, [tagged("R")], "failed", "Its evidence has the result"),
        ({"evidence": "Tried it."}, [], "partial", "a written note"),
        ({"evidence": "TBD"}, [], "unverified", "a placeholder"),
        ({"evidence": [proof("2999-01-01")]}, [], "unverified", "dated in the future"),
    ],
)
def test_the_table(traced, fields, cases, standing, reason):
    traced.reqs(req("R", **fields)).ran(*cases)
    assert traced.standing("R") == standing
    assert reason in traced.reason("R")


@pytest.mark.verifies("P-7")
def test_a_test_of_the_parent_does_not_stand_in_for_a_child_and_an_excluded_child_is_left_aside(traced):
    traced.reqs(
        req("top"), req("A", "top"), req("B", "top"), req("old", "top", "alone", status="obsolete"), req("alone")
    )
    traced.ran(tagged("top"), tagged("A"), tagged("old", "fail"))
    assert (traced.standing("top"), traced.reason("top")) == ("partial", 'Its child "B" is unverified.')
    assert traced.standing("alone") == "unverified"
    assert traced.ran(tagged("top"), tagged("A,B"), tagged("old", "fail")).standing("top") == "verified run"


@pytest.mark.parametrize(
    ("verification", "options", "standing"),
    [("Inspection", [], "verified record"), ("test", [], "partial"), ("inspection", ["--fail"], "failed")],
)
def test_sign_offs(traced, verification, options, standing):
    traced.reqs(req("R", verification=verification)).ran().ok("record", "R", "--by", "us", "--note", "Seen.", *options)
    assert traced.standing("R") == standing


@pytest.mark.verifies("P-16", "P-17")
def test_tagged_tests_on_record_stand_in_until_their_file_or_the_claim_changes(traced):
    traced.sources(unit=UNIT | {"optional": True}).write("tests/test_a.py", "1").reqs(req("R", text="Rings"))
    traced.ran(tagged("R")).ok("record")
    assert traced.forget().standing("R") == "verified record"
    assert traced.ran(tagged("R", "skip")).standing("R") == "verified record"
    assert traced.ran(tagged("R", "skip", "new")).standing("R") == "partial"
    assert traced.forget().reqs(req("R", text="Rings twice")).standing("R") == "partial its text changed"
    assert (
        traced.reqs(req("R", text="Rings")).write("tests/test_a.py", "2").standing("R")
        == 'partial "tests/test_a.py" changed'
    )


def test_a_tagged_failure_on_record_stands_until_that_test_passes(traced):
    traced.reqs(req("R")).ran(tagged("R", "fail", "bad"), tagged("R")).ok("record")
    assert traced.ran(tagged("R")).standing("R") == "failed"
    assert '"tests.test_a::bad" failed, on the record of' in traced.reason("R")
    assert traced.ran(tagged("R"), tagged("R", name="bad")).standing("R") == "verified run"


def test_a_per_run_row_is_recorded_and_a_committed_one_can_take_its_pass_back(traced):
    traced.sources(bench=BENCH).reqs(req("R")).bench("MT-1,pass,R")
    assert traced.run("record").code == 1
    traced.sources(bench=BENCH | {"per_run": True, "optional": True}).ok("record")
    assert traced.bench("MT-1,mock,R").standing("R") == "partial"
    (traced.path / "bench.csv").unlink()
    assert traced.standing("R") == "verified record"


def test_a_carried_failure_of_a_tagged_test_outlasts_the_test(traced):
    traced.sources(unit=UNIT | {"optional": True}).reqs(req("R", **TYPED))
    run(traced, code=1, j=tagged("R", "fail"))
    traced.write("old.json", traced.ok("export").out)
    run(traced, j=case())
    assert traced.standing("R", "--previous", "old.json") == "failed"
