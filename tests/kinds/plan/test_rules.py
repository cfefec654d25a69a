import pytest

from support import case, proof, task
from support.findings import found

GATE = {"test_names": ["test_a.py"]}


@pytest.mark.parametrize(
    ("rule", "offenders", "innocents"),
    [
        (
            "over-claim",
            [task("x"), task("y", "done", "recorded-note")],
            [task("a", "done", proof()), task("b", "open"), task("c", test_names=["test_red.py"])],
        ),
        (
            "undated-proof",
            [task("x", "done", "hermetic-green", proof(kind="recorded-note"))],
            [task("a", "done", "hermetic-green", proof()), task("b", **GATE), task("c", "open", "hermetic-green")],
        ),
        (
            "done-with-planned-gate",
            [task("x", verification="Planned-Test")],
            [task("a", "open", verification="planned-test"), task("b", verification="manual")],
        ),
        (
            "gate-not-run",
            [task("x", test_names=["test_a.py", "test_gone.py"]), task("y", test_names=["test_off.py"])],
            [task("a", **GATE), task("b", "open", test_names=["test_gone.py"]), task("c", test_names=["test_red.py"])],
        ),
        ("unknown-evidence-kind", [task("x", "open", "vibes", "vibes")], [task("a", "done", "legacy-plan")]),
        ("unknown-dependency", [task("x", dependencies=["nope"])], [task("a", dependencies=["x", "S1"])]),
        (
            "dependency-cycle",
            [task("x", dependencies=["a"]), task("y", dependencies=["y"])],
            [task("a", dependencies=["x"]), task("b", dependencies=["x"])],
        ),
        (
            "stale-proof",
            [task("x", "done", proof("2026-01-09"), "hermetic-green")],
            [
                *(task("a", "done", proof("2026-01-10")), task("b", "done", proof("2020-01-01"), proof("2026-04-01"))),
                *(task("c", "done", proof("2020-01-01"), **GATE), task("d", "open", proof("2020-01-01"))),
            ],
        ),
    ],
)
def test_task_rules(project, rule, offenders, innocents):
    project.plan(*offenders, *innocents).junit(
        case(), case("test_red", child="failure"), case("test_off", child="skipped")
    )
    assert found(project, rule, "--today", "2026-04-10") == [each["id"] for each in offenders]


def test_no_gate_is_reported_unrun_when_there_are_no_results(project):
    assert found(project.plan(task(**GATE)), "gate-not-run") == []


def test_system_rules(project):
    systems = [
        {"id": "A", "status": "**Complete** for now", "dependencies": ["b"], "tasks": [task("a", "deferred")]},
        {"id": "B", "status": "complete", "dependencies": ["A", "Z"], "tasks": [task("b"), task("c", "cancelled")]},
        {
            "id": "C",
            "status": "incomplete",
            "dependencies": ["A"],
            "status_evidence": [{"kind": "x"}],
            "tasks": [task("d", "open")],
        },
    ]
    project.write("site_data/plan.json", {"systems": systems})
    rules = ("complete-with-work-left", "unknown-dependency", "dependency-cycle", "unknown-evidence-kind")
    assert [found(project, rule) for rule in rules] == [["A"], ["B"], ["A"], ["C"]]
    assert "A and B depend on one another" in project.findings("dependency-cycle")[0]["message"]
