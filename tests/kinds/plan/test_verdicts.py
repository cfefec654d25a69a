import pytest
from hypothesis import given as for_any
from hypothesis import strategies as st

from proofsite.kinds.claims.words import LEGEND
from proofsite.model.verdicts import RANK
from support import case, task
from support.generated import scratch

GATE = {"test_names": ["test_a.py"]}
PASSED, FAILED, SKIPPED = case(), case(name="test_two", child="failure"), case(name="test_three", child="skipped")


@pytest.mark.parametrize(
    ("given", "cases", "verdict", "rung", "reason"),
    [
        (
            task("t", "done", "hermetic-green"),
            [],
            "verified",
            "hermetic",
            "done, and its evidence tells of a passing run",
        ),
        (task("t", "Done", "Runtime-Verified", "hermetic-green"), [], "verified", "runtime", "the plan's word"),
        (task("t", "done", "recorded-note", "legacy-plan"), [], "partial", "note", "written note"),
        (task(evidence=["I saw it work"]), [], "partial", "note", "written note"),
        (task(evidence=["", None, False]), [], "unverified", "claim", "no evidence"),
        (task("t", "done", "unverified-import"), [], "unverified", "claim", "imported claim"),
        (task("t", "done", "owner-decision", "migration-checkpoint"), [], "unverified", "claim", "shows a run"),
        (task("t", "done", "looks-good"), [], "unverified", "claim", "shows a run"),
        (task("t", "in progress", "hermetic-green"), [], "partial", "hermetic", "still in progress"),
        (task("t", "deferred", "runtime-verified"), [], "partial", "runtime", "deferred"),
        (task("t", "open", "recorded-note"), [], "unverified", "claim", "still open"),
        (task("t", "deferred"), [], "unverified", "claim", "deferred"),
        (task("t", "cancelled", "hermetic-green", **GATE), [FAILED], "excluded", "claim", "cancelled"),
        (task(**GATE), [PASSED], "verified", "hermetic", "done, and every test of its gate passed in this run."),
        (task(), [PASSED], "unverified", "claim", "no evidence"),
        (task(**GATE), [PASSED, SKIPPED], "partial", "note", "some were skipped"),
        (task(**GATE), [SKIPPED], "unverified", "claim", "Not all of its gate ran"),
        (task(test_names=["test_a.py", "test_b.py"]), [PASSED], "unverified", "claim", "Not all of its gate ran"),
        (
            task("t", "done", "hermetic-green", **GATE),
            [PASSED, FAILED],
            "failed",
            "claim",
            "1 failed case. That outweighs",
        ),
        (task(**GATE), [case(child="error"), FAILED], "failed", "claim", "2 failed cases."),
        (task("t", "in-progress", **GATE), [FAILED], "failed", "claim", "red"),
        (task("t", "open", **GATE), [FAILED], "unverified", "claim", "still open"),
        (task("t", "in-progress", **GATE), [PASSED], "unverified", "claim", "only once it is done"),
    ],
)
def test_verdicts(project, given, cases, verdict, rung, reason):
    item = project.plan(given).junit(*cases).items("plan")["t"]
    assert (item["verdict"], item["rung"]) == (verdict, rung)
    assert reason in item["reason"]
    assert ("To raise:" in project.ok("show", "t").out) == (verdict != "verified")


def test_the_legend_agrees_with_the_verdicts(project):
    assert project.plan(*(task(word.word, "done", word.word) for word in LEGEND)).verdicts() == {
        word.word: word.verdict for word in LEGEND
    }


@for_any(
    st.sampled_from(["done", "in-progress", "open", "deferred"]),
    st.lists(st.sampled_from(["hermetic-green", "recorded-note", "legacy-plan"]), max_size=3),
    st.lists(st.tuples(st.sampled_from("ab"), st.sampled_from(["", "", "failure", "skipped"])), max_size=4),
    st.sets(st.sampled_from(["test_a.py", "test_b.py"])).map(sorted),
)
def test_removing_a_tasks_proof_never_raises_it(state, evidence, results, gate):
    def rank(some_evidence, some_results):
        cases = [case(f"test_{file}", f"t{n}", child) for n, (file, child) in enumerate(some_results)]
        with scratch() as project:
            return RANK[project.plan(task("t", state, *some_evidence, test_names=gate)).junit(*cases).verdicts()["t"]]

    without_passes_of_a = [result for result in results if result != ("a", "")]
    assert max(rank(evidence[1:], results), rank(evidence, without_passes_of_a)) <= rank(evidence, results)


@pytest.mark.parametrize("state", ["done", "open"])
def test_a_task_with_no_gate_is_not_told_to_run_one(project, state):
    shown = project.plan(task("t", state)).ok("show", "t").out
    assert "Name a test that proves it" in shown
    assert "its gate" not in shown


def test_an_open_task_tells_of_its_red_gate(project):
    item = project.plan(task("t", "open", test_names=["test_a.py"])).junit(case(child="failure")).items()["t"]
    assert item["verdict"] == "unverified"
    assert "Its gate is red, which fails a task only once it is started." in item["reason"]


def test_typed_proof_beside_some_passes_does_not_deny_them(project):
    project.plan(task("t", "done", "hermetic-green", test_names=["test_a.py", "test_b.py"])).junit(case())
    assert project.items()["t"]["reason"].endswith("its results prove only part of it.")
