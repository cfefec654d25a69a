import pytest

from support import case, row
from support.trace import BENCH, PLATFORMS, UNIT, req, tagged


@pytest.mark.parametrize(
    ("word", "verdict"),
    [("pass", "verified"), ("mock", "partial"), ("todo", "unverified"), ("fail", "failed"), ("old", "unverified")],
)
def test_a_row_counts_by_its_verdict_whichever_side_names_the_other(traced, word, verdict):
    traced.sources(bench=BENCH).reqs(req("names", test_names=["MT-1"]), req("named")).bench(f"MT-1,{word},named")
    assert traced.verdicts("reqs") == {"names": verdict, "named": verdict}


def test_an_excluded_row_is_left_aside(traced):
    traced.sources(bench=BENCH).reqs(req("R-1", test_names=["MT-1", "MT-2"])).bench("MT-1,pass,", "MT-2,old,")
    assert traced.standing("R-1") == "verified run"


def test_a_row_of_a_coverage_ledger_and_a_scene_count_too(traced):
    scenes = [{"id": "s1", "mockRuntimeStatus": "mock-runtime-pass"}]
    traced.sources(live={"kind": "ledger", "path": "live.tsv"}, flows={"kind": "validation", "path": "v.json"})
    traced.ledger(row("fired"), row("fed", "feed"), name="live.tsv").write("v.json", scenes)
    traced.reqs(*[req(f"R-{name}", test_names=[name]) for name in ("fired", "fed", "s1")])
    assert traced.verdicts("reqs") == {"R-fired": "verified", "R-fed": "partial", "R-s1": "partial"}


def test_an_id_in_two_sources_needs_its_source_and_one_row_never_stands_in_for_the_other(traced):
    traced.sources(one=BENCH, two=BENCH | {"path": "two.csv"}).bench("MT-1,pass,both")
    traced.write("two.csv", "id,result,verifies\nMT-1,todo,both\n")
    traced.reqs(req("vague", test_names=["MT-1"]), req("clear", test_names=["one/MT-1"]), req("both"))
    assert traced.verdicts("reqs") == {"vague": "unverified", "clear": "verified", "both": "partial"}
    assert 'Did you mean "one/MT-1"?' in traced.reason("vague")
    assert traced.write("two.csv", "id,result\nMT-1,fail\n").verdicts()["vague"] == "failed"


def test_a_test_may_be_named_with_its_source(traced):
    traced.sources(unit=UNIT).reqs(req("R-1", test_names=["unit/test_one"])).ran(case())
    assert traced.standing("R-1") == "verified run"


def test_the_skip_of_a_whole_module_yields_once_its_tests_have_run_elsewhere(traced):
    skip = '<testcase classname="" name="tests.test_a" req="R-1"><skipped message="collection skipped"/></testcase>'
    traced.sources(unit=PLATFORMS).reqs(req("R-1"), req("R-2", test_names=["test_a.py"]))
    traced.ran(skip, tagged("R-1", module="test_b"), on="linux")
    assert traced.verdicts("reqs") == {"R-1": "partial", "R-2": "unverified"}
    assert set(traced.ran(tagged("R-1"), on="windows").verdicts("reqs").values()) == {"verified"}
