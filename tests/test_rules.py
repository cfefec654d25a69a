"""Each rule against tiny inputs: the ids that it must find, and no others."""

import pytest

from proofsite.model.graphs import cyclic_groups
from support import Folder, case, proof, row, task

GATE = {"test_names": ["test_a.py"]}


def found(project, rule, *arguments):
    findings = project.findings(rule, *arguments)
    assert all(finding["file"] and finding["message"].count(". ") >= 1 for finding in findings), (
        "a problem and a remedy"
    )
    return [finding["id"] for finding in findings]


@pytest.mark.parametrize(
    ("rule", "offenders", "innocents"),
    [
        ("failed", [row("x", "fail"), row("y", inject="fail")], [row("a", "none")]),
        ("pipeline-without-shared", [row("x", "pipeline")], [row("a", "pipeline", notes="shared=p"), row("b", "feed")]),
        (
            "inject-claimed-live",
            [row(level, level, pipeline="inject") for level in ("id", "id_drop", "pipeline", "feed")],
            [row("a", "none", pipeline="inject"), row("b")],
        ),
        ("unsupported-without-reason", [row("x", "unsupported")], [row("a", "unsupported", notes="why"), row("b")]),
        (
            "pipeline-without-witness",
            [row("x", "pipeline", notes="shared=q", pipeline="q"), row("y", "pipeline", notes="shared=inject")],
            [
                *(row("a", "pipeline", notes="shared=P"), row("b", "id_drop", domain="other")),
                *(row("c", "feed", pipeline="q", notes="shared=z"), row("d", pipeline="inject"), row("e", "pipeline")),
                *(row("f", pipeline="r"), row("g", "pipeline", notes="shared=r")),
            ],
        ),
        (
            "unexplained-none",
            [row("x", "none")],
            [row("a", "none", notes="why"), row("b", "none", camera="no"), row("c")],
        ),
        ("duplicate-row", [row("x")], [row("x"), row("a"), row("a", "none"), row("b"), row("b", domain="e")]),
        ("duplicate-conflict", [row("x"), row("y")], [row("x", "id_drop"), row("y", camera="no"), row("a"), row("a")]),
    ],
)
def test_ledger_rules(project, rule, offenders, innocents):
    project.ledger(*offenders, *innocents).config("rules: {unexplained-none: warning}")
    assert found(project, rule) == [each["id"] for each in offenders]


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


@pytest.mark.parametrize(
    "config", ["max_proof_age: 5", "max_proof_age: 500\nsources: {p: {kind: plan, path: '*/*.json', max_proof_age: 5}}"]
)
def test_the_age_limit_can_be_set(project, config):
    project.plan(task("t", "done", proof("2026-01-10"))).config(config)
    assert [found(project, "stale-proof", "--today", day) for day in ("2026-01-15", "2026-01-16")] == [[], ["t"]]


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


def test_a_long_chain_is_no_cycle_until_it_closes():
    chain = {number: [number + 1] for number in range(5000)}
    assert cyclic_groups(chain) == []
    assert cyclic_groups(chain | {5000: [1]}) == [list(range(1, 5001))]


@pytest.mark.parametrize(
    ("expect", "subjects"),
    [
        ("2", []),
        ("3", [""]),
        ("0", [""]),
        ("{mockRuntimeStatus: 1, staticValidationStatus: 2}", []),
        ("{mockRuntimeStatus: 2}", ["mockRuntimeStatus"]),
    ],
)
def test_count_mismatch(project, expect, subjects):
    scenes = [{"id": "a", "mockRuntimeStatus": "mock-runtime-fail"}, {"id": "b", "mockRuntimeStatus": "not-run"}]
    project.write("v.json", [scene | {"staticValidationStatus": "static-validated"} for scene in scenes]).config(
        f"sources: {{v: {{kind: validation, path: v.json, expect: {expect}}}}}"
    )
    assert [finding.get("subject", "") for finding in project.findings("count-mismatch")] == subjects


def test_layer_order(project):
    scenes = [
        {"id": "x", "staticValidationStatus": "static-invalid", "mockRuntimeStatus": "mock-runtime-pass"},
        {"id": "a", "staticValidationStatus": "static-validated", "mockRuntimeStatus": "mock-runtime-fail"},
        {"id": "b", "mockRuntimeStatus": "mock-runtime-pass"},
    ]
    assert found(project.write("site_data/v.json", scenes), "layer-order") == ["x"]
    assert (
        '"Mock runtime" passed although the earlier "Static validation"'
        in project.findings("layer-order")[0]["message"]
    )


def test_an_empty_source_fails_and_is_not_a_hundred_percent(project):
    assert project.ledger().junit(case()).rule_counts() == {"empty-source": 1}
    project.ok("generate")
    assert "nothing is proven" in project.read("docs_src/report/index.md")


def test_a_test_that_passed_on_a_retry_is_flaky(project):
    project.junit(case(name="x", child="flakyFailure"), case(), case(name="b", child="flakyFailure/><failure"))
    assert found(project, "flaky") == ["x"]


def test_evidence_missing(project):
    missing = ["gone.py", "src/a.py:3", "src/a.py:ru", "src/a.py::Nope::run"]
    fine = [
        "src/a.py",
        "src/a.py:2",
        "src/a.py:run",
        "src/",
        "Vendor /v1/judge",
        "https://example.com/a.py",
        "v1.2",
        "n/a",
    ]
    project.write("src/a.py", "def run():\n    pass\n").plan(
        *(task(name, "done", proof(source=name)) for name in missing + fine)
    )
    assert found(project, "evidence-missing") == []
    assert found(project.config("rules: {evidence-missing: error}"), "evidence-missing") == missing


def test_changed_since_proof(project, tmp_path):
    inner = Folder(project.path / "sub")
    inner.write("old.py", "1").write("new é.py".replace(" ", "_"), "1")
    project.commit("2026-01-01")
    inner.write("new_é.py", "2").plan(
        task("x", "done", proof("2026-01-10", "new_é.py:1")),
        task("y", "done", proof("2026-01-10"), proof("2026-01-09", "new_é.py", "recorded-note")),
        task("a", "done", proof("2026-01-10", "old.py")),
        task("b", "done", proof("2026-01-11", "new_é.py"), proof("2026-01-02", "new_é.py")),
        task("c", "done", proof("2026-01-11"), proof("2026-01-02", "new_é.py", "recorded-note")),
        task("d", "done", proof(None, "new_é.py"), proof("2026-01-02", "new_é.py", "legacy-plan")),
        task("e", "done", proof("2026-01-02"), proof("2026-01-11"), proof("2026-01-02", "new_é.py", "recorded-note")),
        task("f", "done", proof(None), proof("2026-01-11", "new_é.py", "recorded-note")),
    )
    project.commit("2026-01-11")
    assert found(inner, "changed-since-proof") == ["x", "y"]
    project.git("clone", "--depth=1", project.path.as_uri(), tmp_path / "shallow")
    (finding,) = Folder(tmp_path / "shallow/sub").findings("changed-since-proof")
    assert "could not tell" in finding["message"]
