import pytest

from support.receipts import run
from support.trace import BENCH, PLATFORMS, UNIT, req, tagged


@pytest.mark.verifies("P-13")
def test_a_claim_needs_a_pass_in_each_of_its_environments_which_a_child_may_have(traced):
    traced.sources(unit=PLATFORMS).reqs(req("top", environments=["Linux", "windows"]), req("A", "top"))
    traced.ran(tagged("A"), on="linux").ran(tagged("A", "skip"), on="windows")
    assert traced.verdicts("reqs") == {"top": "partial", "A": "verified"}
    assert traced.reason("top") == "It needs a pass on windows, and has none there."
    assert traced.ran(tagged("A"), on="windows").standing("top") == "verified run"


def test_a_source_may_need_environments_for_all_its_claims(traced):
    reqs = {"kind": "requirements", "path": "reqs.json", "environments": "windows"}
    assert (
        traced.sources(reqs=reqs, unit=PLATFORMS).reqs(req("A")).ran(tagged("A"), on="linux").standing("A") == "partial"
    )


def test_a_record_gives_an_environment_its_pass_until_it_lapses(traced):
    traced.reqs(
        req("top", environments=["rig"]),
        req("A", "top", covers=["a.c"]),
        req("B", environments=["rig"], covers=["a.c"]),
    )
    run(traced.write("a.c", "1"), "--env", "rig", j=tagged("A,B"))
    traced.ok("record")
    run(traced, "--env", "ci", j=tagged("A,B"))
    assert [traced.standing(id) for id in ("top", "A", "B")] == ["verified record", "verified run", "verified record"]
    traced.write("a.c", "2")
    run(traced, "--env", "ci", j=tagged("A,B"))
    assert [traced.standing(id).split()[0] for id in ("top", "A", "B")] == ["partial", "verified", "partial"]
    assert traced.standing("B") == 'partial "a.c" changed'


@pytest.mark.verifies("P-17")
def test_a_parent_has_the_weakest_basis_and_lapses_with_its_child(traced):
    traced.sources(unit=UNIT).ran(tagged("A"))
    tree = [req("top"), req("mid", "top", title="Is read"), req("A", "mid"), req("B", "mid", verification="review")]
    traced.reqs(*tree).ok("record", "B", "--by", "us", "--note", "Looked.")
    assert traced.standing("top") == "verified record"
    traced.write("old.json", traced.ok("export").out)
    tree[1]["title"] = "Is read at night"
    traced.reqs(*tree)
    assert [traced.standing(id) for id in ("B", "mid", "top")] == [
        "partial its parent changed",
        'partial the proof of "B" lapsed',
        'partial the proof of "mid" lapsed',
    ]
    assert [finding["id"] for finding in traced.findings("changed-since-proof")] == ["B"]
    assert traced.findings("weakened", "--previous", "old.json") == []


def test_a_lapse_in_an_environment_that_only_the_parent_needs_is_a_lapse_there_too(traced):
    traced.reqs(req("top", environments=["rig"]), req("A", "top", covers=["a.c"]))
    run(traced.write("a.c", "1"), "--env", "rig", j=tagged("A"))
    traced.ok("record")
    run(traced.write("a.c", "2"), "--env", "ci", j=tagged("A"))
    assert traced.standing("top") == 'partial the proof of "A" lapsed'


def test_an_environment_that_is_needed_has_a_cell_and_a_child_with_no_proof_holds_the_others(traced):
    traced.sources(unit=PLATFORMS).reqs(req("top"), req("A", "top", environments=["LINUX", "mac"]), req("gap", "top"))
    items = traced.ran(tagged("A"), on="linux").items()
    assert items["A"]["environments"] == {"linux": "verified", "mac": "unverified"}
    assert items["top"]["environments"] == {"linux": "partial", "mac": "unverified"}


def test_a_check_with_no_proof_or_a_refused_sign_off_counts_against_every_cell(traced):
    traced.sources(unit=PLATFORMS, bench=BENCH).bench("M1,todo,A", "M2,fail,B", "M3,pass,D")
    traced.reqs(req("A"), req("B"), req("C"), req("D")).ran(tagged("A,B,C,D"), on="linux")
    traced.ok("record", "C", "--by", "us", "--fail", "--note", "No.")
    cells = {id: item["environments"]["linux"] for id, item in traced.items("reqs").items()}
    assert cells == {"A": "partial", "B": "partial", "C": "partial", "D": "verified"}
