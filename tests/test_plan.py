import pytest

from proofsite.kinds.tasks import LEGEND
from support import case, proof, task

GATE = {"test_names": ["test_a.py"]}
PASSED, FAILED, SKIPPED = case(), case(name="test_two", child="failure"), case(name="test_three", child="skipped")


@pytest.mark.parametrize(
    ("given", "cases", "verdict", "rung", "reason"),
    [
        (task("t", "done", "hermetic-green"), [], "verified", "hermetic", "done, and a passing run is on record"),
        (task("t", "Done", "Runtime-Verified", "hermetic-green"), [], "verified", "runtime", "on record"),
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


def test_a_team_adds_its_own_evidence_words(project):
    project.plan(task("a", "done", "soak"), task("b", "done", "demo"))
    project.config("sources: {p: {kind: plan, path: site_data/plan.json, evidence_kinds: {proof: Soak, note: [demo]}}}")
    assert project.verdicts() == {"a": "verified", "b": "partial"}


def test_no_config_makes_an_imported_claim_proof(project):
    assert "cannot count as proof" in project.plan().config("evidence_kinds: {proof: [unverified-import]}").refused()


@pytest.mark.parametrize(
    "spelling",
    ["2026-10-17", "2026/10/17", "17 Oct 2026", "October 17, 2026", "17.10.2026", "10/17/2026", "20261017",
     "2026-10-17T23:30:00-05:00", "2026年10月17日"],
)  # fmt: skip
def test_dates_with_one_reading_are_read(project, spelling):
    assert "· 2026-10-17 ·" in project.plan(task("t", "done", proof(spelling))).ok("show", "t").out


@pytest.mark.parametrize(
    ("spelling", "cause"),
    [("01/02/2026", "ambiguous"), ("17/10/26", "ambiguous"), ("Oct 2026", "lacks its day"), ("soon", "not a date")],
)
def test_other_dates_are_refused(project, spelling, cause):
    assert cause in project.plan(task("t", "done", proof(spelling))).refused()


def test_bad_tasks_are_listed_with_their_lines(project):
    message = project.plan(task("a", "finished"), {"state": "open"}).refused()
    assert 'site_data/plan.json:7: unknown state "finished"' in message
    assert 'system "S1", task 2: this record has no id' in message


def test_the_headline_sets_claims_beside_proof(project):
    systems = [
        {"id": "A", "tasks": [task("a1", "done", "runtime-verified"), task("a2"), task("a3", "cancelled")]},
        {
            "id": "B",
            "dark": True,
            "tasks": [task("b1", "done", "hermetic-green"), task("b2", "deferred"), task("b3", "open")],
        },
    ]
    project.write("site_data/plan.json", {"systems": systems}).ok("generate")
    page = project.read("docs_src/report/plan/index.md")
    assert "**3 of 5 tasks are declared done, and 2 are verified** (40%)." in page
    assert "Proof: 1 runtime, 1 hermetic. Without dark systems, 2 are declared done and 1 of 2 are verified." in page
    assert "**Next:** [b3]" in page


def test_a_subsystem_page_has_its_state_dependencies_tasks_and_evidence(project):
    note = {"kind": "recorded-note", "source": "src/a.py:run", "note": "Seen *twice*."}
    first = task("1.F1", "done", proof(), note, tier="F", title="Say `hi`", gate="`test_a.py`", verification="manual")
    systems = [
        {
            "id": "S1",
            "title": "Greeter",
            "status": "complete for now",
            "dependencies": ["S2"],
            "owner": "Ops",
            "tasks": [first],
        },
        {"id": "S2", "tasks": []},
    ]
    project.write("site_data/plan.json", {"systems": systems}).ok("build")
    page = project.text("report/plan/s1/")
    for part in (
        "S1 · Greeter",
        "Declared state: complete for now",
        "not a live health reading",
        "Needs S2",
        "1.F1 · Say hi ✓ verified · Tier F · done · Verification: manual Gate: test_a.py",
        "hermetic-green (proof) · 2026-01-10 · a run",
        "recorded-note (a note) · undated · src/a.py:run · Seen twice.",
        "Ops",
        "Source: site_data/plan.json",
    ):
        assert part in page
    assert "Needed by S1 · Greeter" in project.text("report/plan/s2/")


def test_a_mapped_plan_keeps_evidence_and_dependencies(project):
    project.write("t.csv", 'key,stage,evidence,dependencies\na,Shipped,saw it,\nb,Shipped,,"a, z"\nc,Dropped,,b\n')
    project.config(
        "sources: {p: {kind: plan, path: t.csv, id: key, status: stage, states: {done: shipped, cancelled: drop*}}}"
    )
    assert project.verdicts() == {"a": "partial", "b": "unverified", "c": "excluded"}
    project.ok("build")
    assert "Needs: a ◐ partial, z Needed by: c – excluded" in project.text("report/p/all/b/")


def test_the_legend_agrees_with_the_verdicts(project):
    assert project.plan(*(task(word.word, "done", word.word) for word in LEGEND)).verdicts() == {
        word.word: word.verdict for word in LEGEND
    }
