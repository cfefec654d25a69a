from support import proof, task


def test_the_headline_sets_claims_beside_proof(project):
    systems = [
        {"id": "A", "tasks": [task("a1", "done", "runtime-verified"), task("a2"), task("a3", "cancelled")]},
        {
            "id": "B",
            "dark": True,
            "tasks": [task("b1", "done", "hermetic-green"), task("b2", "deferred"), task("b3", "open")],
        },
    ]
    project.write("site_data/plan.json", {"systems": systems}).config("commit_pages: all").ok("generate")
    page = project.read("docs_src/report/plan/index.md")
    assert "**3 of 5 tasks are declared done.**\nThis run's results decide the verdicts" in page
    project.config("commit_pages: all\nsources: {plan: {kind: plan, path: site_data/plan.json}}").ok("generate")
    page = project.read("docs_src/report/plan/index.md")
    assert "**3 of 5 tasks are declared done, and 2 are verified** (40%)." in page
    assert "How they were proven: 1 seen at runtime, 1 by a passing test." in page
    assert 'built but switched off ("dark"), 2 are declared done and 1 of 2 verified.' in page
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
        "1.F1 · Say hi ✓ verified on the plan's word · Tier F · done · Verification: manual It is done, and its evidence",
        "test_a.py",
        "hermetic-green (proof) · 2026-01-10 · a run",
        "recorded-note (a note) · undated · src/a.py:run · Seen twice.",
        "Ops",
        "Source: site_data/plan.json",
    ):
        assert part in page
    assert "Needed by S1 · Greeter" in project.text("report/plan/s2/")


def test_the_login_in_a_tasks_source_is_in_no_file_of_the_site(project):
    project.plan(task(source="https://bob:hunter2@wiki.example.com/spec")).ok("build")
    assert [name for name, content in project.files("site").items() if b"hunter2" in content] == []


def test_a_hidden_blocker_is_not_said_to_be_missing(project):
    project.plan(task(), dark=True, dark_blocker="No licence").config("hide_fields: [dark_blocker]").ok("build")
    for page in ("report/plan/", "report/plan/s1/"):
        assert "Its blocker is hidden." in project.text(page)
