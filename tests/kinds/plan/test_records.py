from support import task


def test_a_team_adds_its_own_evidence_words(project):
    project.plan(task("a", "done", "soak"), task("b", "done", "demo"))
    project.config("sources: {p: {kind: plan, path: site_data/plan.json, evidence_kinds: {proof: Soak, note: [demo]}}}")
    assert project.verdicts() == {"a": "verified", "b": "partial"}


def test_a_mapped_plan_keeps_evidence_and_dependencies(project):
    project.write("t.csv", 'key,stage,evidence,dependencies\na,Shipped,saw it,\nb,Shipped,,"a, z"\nc,Dropped,,b\n')
    project.config(
        "sources: {p: {kind: plan, path: t.csv, id: key, status: stage, states: {done: shipped, cancelled: drop*}}}"
    )
    assert project.verdicts() == {"a": "partial", "b": "unverified", "c": "excluded"}
    project.ok("build")
    assert "Needs: a ◐ partial, z Needed by: c – excluded" in project.text("report/p/all/b/")


def test_two_spellings_in_the_evidence_of_a_mapped_plan_are_refused(project):
    project.write(
        "p.json", [{"id": "a", "state": "done", "evidence": [{"kind": "hermetic-green", "Kind": "legacy-plan"}]}]
    )
    project.config("sources: {p: {kind: plan, path: p.json, id: id, status: state, states: {done: done}}}")
    assert '"kind" and "Kind" are one key' in project.refused()
