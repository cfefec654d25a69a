import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from proofsite.model.verdicts import RANK
from support import task
from support.trace import PLATFORMS, REQUIREMENTS, UNIT, Traced, req, tagged

IDS = [f"R-{number}" for number in range(7)]
ENVIRONMENTS = ("linux", "windows")
OUTCOME = st.sampled_from(["pass"] * 6 + ["skip", "fail", None])
TREES = st.fixed_dictionaries(
    {
        id: st.fixed_dictionaries(
            {
                # Mostly upward, and now and then in a circle.
                "parents": st.lists(st.sampled_from(IDS[:number] * 6 + IDS), max_size=2, unique=True),
                "status": st.sampled_from([""] * 7 + ["obsolete"]),
                "environments": st.sampled_from([[], [], ["linux"], ["windows"]]),
                "test_names": st.sampled_from([[], [], [], ["test_0"], ["test_1"]]),
            }
        )
        for number, id in enumerate(IDS)
    }
)
TESTS = st.lists(
    st.tuples(st.sampled_from(IDS), st.sampled_from(["verifies"] * 4 + ["PartiallyVerifies"]), OUTCOME, OUTCOME),
    min_size=4,
    max_size=10,
)


def verdicts_of(traced, tree, tests):
    traced.reqs(*[{"id": id, **fields} for id, fields in tree.items()])
    for position, environment in enumerate(ENVIRONMENTS):
        runs = [(number, id, tag, outcomes[position]) for number, (id, tag, *outcomes) in enumerate(tests)]
        traced.ran(
            *[tagged(id, outcome, f"test_{n}", tag=tag) for n, id, tag, outcome in runs if outcome], on=environment
        )
    return traced.verdicts("reqs")


def ancestors(tree, id):
    """Those that a failure reaches, which is not through an excluded one."""
    found, waiting = set(), [id]
    while waiting:
        child = waiting.pop()
        if not tree[child]["status"]:
            waiting += [parent for parent in tree[child]["parents"] if parent not in found]
            found.update(tree[child]["parents"])
    return {each for each in found if not tree[each]["status"]}


@pytest.mark.verifies("P-8", "P-9")
# A long circle and a lost environment are rare, so this takes more examples than the others.
@settings(max_examples=5 * settings().max_examples)
@given(tree=TREES, tests=TESTS, data=st.data())
def test_a_failure_reaches_every_ancestor_and_losing_a_pass_never_raises_a_verdict(tmp_path_factory, tree, tests, data):
    traced = Traced(tmp_path_factory.mktemp("tree")).sources(unit=PLATFORMS)
    before = verdicts_of(traced, tree, tests)

    red = {number for number, (_, _, *outcomes) in enumerate(tests) if "fail" in outcomes}
    failing = {tests[number][0] for number in red}
    failing |= {id for id in IDS if any(f"test_{number}" in tree[id]["test_names"] for number in red)}
    failing = {id for id in failing if not tree[id]["status"]}
    assert {id for id in IDS if before[id] == "failed"} == failing.union(*[ancestors(tree, id) for id in failing])
    for id in IDS:
        if before[id] not in ("verified", "excluded") or id in ancestors(tree, id):
            assert "verified" not in {before[ancestor] for ancestor in ancestors(tree, id)}

    passes = [(number, at) for number, test in enumerate(tests) for at in (2, 3) if test[at] == "pass"]
    for number, at in data.draw(st.permutations(passes))[:3]:
        test = list(tests[number])
        test[at] = data.draw(st.sampled_from([None, "skip", "fail"]))
        tests = [*tests[:number], tuple(test), *tests[number + 1 :]]
        after = verdicts_of(traced, tree, tests)
        assert [id for id in IDS if RANK[after[id]] > RANK[before[id]]] == []
        before = after


def test_a_chain_may_be_far_deeper_than_pythons_stack(traced):
    depth = 3 * sys.getrecursionlimit()
    traced.reqs(req("R-0"), *[req(f"R-{number}", f"R-{number - 1}") for number in range(1, depth)])
    assert set(traced.ran(tagged(f"R-{depth - 1}")).verdicts("reqs").values()) == {"verified"}
    assert set(traced.ran(tagged(f"R-{depth - 1}", "fail")).verdicts("reqs").values()) == {"failed"}


@pytest.mark.verifies("P-8")
def test_nothing_on_a_circle_is_verified_and_a_failure_goes_all_the_way_round(traced):
    traced.reqs(req("top"), req("A", "B", "top"), req("B", "C"), req("C", "A"), req("self", "self"), req("leaf", "C"))
    traced.ran(tagged("A,B,C,self"), tagged("leaf"))
    held = dict.fromkeys(["top", "A", "B", "C", "self"], "partial")
    assert traced.verdicts("reqs") == held | {"leaf": "verified"}
    assert [finding["message"][:38] for finding in traced.findings("link-cycle")] == [
        "A, B and C are one another's parents, ",
        "self is its own parent, so it cannot b",
    ]
    traced.ran(tagged("A,B,C,self"), tagged("leaf", "fail"))
    assert [id for id, verdict in traced.verdicts("reqs").items() if verdict != "failed"] == ["self"]


def test_a_parent_that_is_misspelt_or_ambiguous_is_held_by_a_child_that_lacks_proof(traced):
    traced.sources(other=REQUIREMENTS | {"path": "other.json"}, unit=UNIT).write("other.json", [req("TWIN")])
    traced.reqs(req("SYS-1"), req("TWIN"), req("A", "sys_1"), req("B", "TWIN"), req("C", "other/TWIN"), req("D", "no"))
    traced.ran(tagged("SYS-1,reqs/TWIN,other/TWIN,C"), tagged("A,B", "fail"))
    assert [traced.verdicts("reqs")["SYS-1"], traced.verdicts("reqs")["TWIN"], traced.verdicts("other")["TWIN"]] == [
        "partial"
    ] * 3
    remedies = [finding["message"].partition("claim. ")[2] for finding in traced.findings("unknown-link")]
    assert remedies == ["Write SYS-1.", "Write reqs/TWIN or other/TWIN.", "Correct or remove the name."]
    traced.ran(tagged("A,B,C"))
    assert (traced.verdicts("reqs")["SYS-1"], traced.verdicts("other")["TWIN"]) == ("unverified", "verified")


@pytest.mark.parametrize(("outcome", "verdict"), [("pass", "verified"), ("skip", "partial"), ("fail", "failed")])
def test_a_task_is_a_child_and_a_parent_like_any_claim_but_its_children_never_raise_it(traced, outcome, verdict):
    traced.sources(plan={"kind": "plan", "path": "site_data/plan.json"}, unit=UNIT)
    traced.plan(task("T", parents=["SYS"]), task("bare")).reqs(req("SYS"), req("SW", "T", "bare"))
    verdicts = traced.ran(tagged("T"), tagged("SW", outcome)).verdicts()
    assert (verdicts["T"], verdicts["SYS"]) == (verdict, verdict)
    assert verdicts["bare"] == ("failed" if outcome == "fail" else "unverified")
