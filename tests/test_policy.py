"""What a team sets: levels, budgets, its own rules, and waivers."""

import pytest

from support import Folder, row, task

RULES = ("check", "--only", "rules")


def waiver(**keys):
    return {
        "waivers": [{"rule": "failed", "source": "ledger", "id": "a", "reason": "Bug 7", "until": "2026-05-01"} | keys]
    }


@pytest.mark.parametrize(("level", "plain", "strict"), [("error", 1, 1), ("warning", 0, 1), ("off", 0, 0)])
def test_a_level_changes_the_exit_code_and_not_the_verdict(project, level, plain, strict):
    project.ledger(row(level="fail")).config(f"rules: {{failed: {level}}}")
    assert (project.run(*RULES).code, project.run(*RULES, "--strict").code) == (plain, strict)
    assert project.verdicts() == {"a": "failed"}


@pytest.mark.parametrize(
    ("budget", "excess"),
    [
        ({"status": ["none", "FEED"], "max": 3}, []),
        ({"status": ["none", "feed"], "max": 2}, [1]),
        ({"status": "none", "group": "E", "max": 0}, [1]),
        ({"verdict": "unverified", "max": 0}, [2]),
    ],
)
def test_budgets_leave_excluded_items_out(project, budget, excess):
    project.ledger(
        row("a", "none"), row("b", "feed"), row("c", "none", domain="e"), row("d", "none", camera="no"), row("e")
    )
    project.config({"budgets": [{"source": "ledger", **budget}]})
    assert [finding["excess"] for finding in project.findings("budget")] == excess


def test_an_own_rule_on_verdicts(project):
    project.plan(
        task("a", "done", "hermetic-green", tier="F"),
        task("b", tier="F"),
        task("c", tier="R"),
        task("d", "cancelled", tier="F"),
    )
    project.config({"require": [{"name": "floor", "source": "plan", "where": {"tier": "f"}, "verdict": "verified"}]})
    (finding,) = project.findings("floor")
    assert (finding["id"], finding["severity"]) == ("b", "error")
    assert finding["message"].startswith("It must be verified, but it is unverified.")


@pytest.mark.parametrize(
    ("where", "fields", "offenders"),
    [
        ({"domain": "d", "live_level": "id"}, {"notes": "*negative*"}, ["b"]),
        ({"status": "id"}, {"ticket": "*"}, ["b", "d"]),
        ({"verdict": "excluded"}, {"notes": "*"}, ["e"]),
        ({"id": "a"}, {"notes": ""}, ["a"]),
        ({"id": "b"}, {"notes": ""}, []),
        ({"domain": "typo"}, {"notes": "*"}, [""]),
    ],
)
def test_an_own_rule_on_fields(project, where, fields, offenders):
    project.ledger(
        row("a", notes="A Negative case, ticket=7"),
        row("b"),
        row("c", "feed"),
        row("d", domain="e"),
        row("e", camera="no"),
    )
    project.config(
        {"require": [{"name": "own", "source": "ledger", "where": where, "fields": fields, "remedy": "Ask."}]}
    )
    findings = project.findings("own")
    assert [finding["id"] for finding in findings] == offenders
    assert all(finding["message"].endswith("Ask.") for finding in findings if finding["id"])


@pytest.mark.parametrize(
    ("keys", "today", "findings"),
    [
        ({}, "2026-05-01", [("failed", True)]),
        ({"id": None, "group": "D"}, "2026-05-01", [("failed", True)]),
        ({}, "2026-05-02", [("failed", False), ("waiver-expired", False)]),
        ({"id": "b"}, "2026-05-01", [("failed", False), ("waiver-unused", False)]),
        ({"id": "b"}, "2026-05-02", [("failed", False), ("waiver-unused", False)]),
        ({"group": "e"}, "2026-05-01", [("failed", False), ("waiver-unused", False)]),
        ({"source": "plan"}, "2026-05-01", [("failed", False), ("waiver-unused", False)]),
        ({"rule": "budget"}, "2026-05-01", [("failed", False), ("waiver-unused", False)]),
        ({"rule": "weakened"}, "2026-05-01", [("failed", False)]),
    ],
)
def test_waivers(project, keys, today, findings):
    report = project.ledger(row("a", "fail"), row("b")).config(waiver(**keys)).export("--today", today)
    assert [(finding["rule"], finding["waived"]) for finding in report["findings"]] == findings
    assert report["items"][0]["verdict"] == "failed"
    assert project.run(*RULES, "--today", today).code == (0 if findings[0][1] else 1)


def test_a_waiver_shows_on_the_page(project):
    project.ledger(row("a", "fail")).config(waiver()).ok("build", "--today", "2026-01-01")
    assert "Waived until 2026-05-01: Bug 7" in project.text("report/ledger/d/a/")


def test_an_ambiguous_id_is_never_guessed(project):
    project.ledger(row("a", "fail"), row("a", domain="e"))
    assert "ambiguous" in project.refused("show", "a")
    assert project.ok("show", "a", "--group", "E").out.startswith("a: verified")
    assert "ambiguous" in project.config(waiver()).refused()
    project.config(waiver(group="d")).ok(*RULES, "--today", "2026-01-01")


def test_an_own_rule_may_use_the_names_of_mapped_columns(project):
    project.mapped("r.csv", "id,Module,result\na,Pump,pass\nb,Valve,pass\n", "group: Module")
    rule = "require: [{name: own, source: data, where: {Module: pump}, fields: {result: fail}}]"
    assert [each["id"] for each in project.config(f"{project.read('proofsite.yml')}\n{rule}").findings("own")] == ["a"]


def test_an_own_rule_matches_any_entry_of_a_list_and_waits_for_an_absent_source(project):
    project.plan(task("a", test_names=["x.py", "y.py"]), task("b", "cancelled", test_names=["x.py", "z.py"]))
    rules = [
        {
            "name": "listed",
            "source": "p",
            "where": {"test_names": "x.py", "verdict": "*"},
            "fields": {"test_names": "y.py"},
        },
        {"name": "waits", "source": "t", "verdict": "verified"},
    ]
    sources = {
        "p": {"kind": "plan", "path": "*/plan.json"},
        "t": {"kind": "tests", "path": "none.xml", "optional": True},
    }
    project.config({"sources": sources, "require": rules} | waiver(source="t", until="2999-01-01"))
    assert [(each["rule"], each["id"]) for each in project.export()["findings"]] == [
        ("listed", "b"),
        ("over-claim", "a"),
    ]


def test_an_ended_waiver_of_a_rule_that_did_not_run_is_unused(project):
    project.ledger(row()).config(waiver(rule="weakened"))
    assert len(project.findings("waiver-unused", "--today", "2026-05-02")) == 1


def test_generated_pages_have_the_findings_from_data_and_no_others(project):
    project.plan(task("a", "done", {"kind": "recorded-note", "source": "gone.py"})).write(
        "README.md", "<!-- proofsite: assert plan a verified -->"
    )
    project.config({"rules": {"evidence-missing": "error"}} | waiver(source="plan", until="2020-01-01")).ok("generate")
    assert project.rule_counts().keys() == {"over-claim", "assertion", "evidence-missing", "waiver-unused"}
    assert [
        line for line in project.read("docs_src/report/-/findings/index.md").splitlines() if line.startswith("## ")
    ] == ["## over-claim"]


def test_a_waiver_of_an_unknown_source_is_refused(project):
    assert 'did you mean "ledger"?' in project.ledger(row()).config(waiver(source="legder")).refused()


def test_annotations_name_files_from_the_root_of_the_repository(project):
    project.git("init")
    inner = Folder(project.path / "sub").ledger(row(level="fail"))
    assert "::error file=sub/site_data/live.tsv,line=2" in inner.run(*RULES, "--format", "github").out
