import json
import re

import pytest

from support import case, proof, row, task


@pytest.mark.verifies("P-25")
def test_hidden_fields_are_in_no_published_file(project):
    project.ledger(
        row("a", owner="SECRET1", notes="fine token=SECRET2"),
        row("a", "pipeline", owner="SECRET3", notes="shared=SECRET4", pipeline="SECRET5"),
    )
    evidence = {"kind": "hermetic-green", "source": "SECRET6.py", "note": "SECRET7", "owner": "SECRET8"}
    project.plan(task("t", "done", evidence, test_names=["SECRET9.py"]), economics={"owner": "SECRET10", "cost": "low"})
    project.junit('<testcase name="x"><failure message="SECRET11"/></testcase>', case())
    project.write("site_data/v.json", [{"sceneId": "s", "sceneName": "SECRET12", "checks": [{"Owner": "SECRET13"}]}])
    hidden = "owner, token, shared, pipeline, source, note, test_names, message, sceneName"
    project.config(f"hide_fields: [{hidden}]\nrules: {{evidence-missing: warning}}")
    project.ok("generate")
    project.ok("build")
    outputs = (
        project.files("site")
        | project.files("docs_src")
        | {"csv": project.ok("export", "--format", "csv").out.encode()}
    )
    assert [name for name, content in outputs.items() if b"SECRET" in content] == []
    assert "economics.cost low" in project.text("report/plan/s1/").replace("costlow", "cost low")
    assert project.verdicts()["a"] == "partial"
    assert {"pipeline-without-witness", "evidence-missing", "gate-not-run"} <= project.rule_counts().keys()


@pytest.mark.parametrize(("name", "message"), [("ownr", 'did you mean "owner"?'), ("domain", "cannot be hidden")])
def test_a_field_that_would_stay_visible_is_refused(project, name, message):
    assert message in project.ledger(row(owner="x")).config(f"hide_fields: {name}").refused("build")


def test_a_name_that_hides_nothing_gets_a_warning(project, caplog):
    project.ledger(row(owner="x")).config("hide_fields: tester").ok("export")
    assert 'no field is named "tester"' in caplog.text


def test_a_repeated_column_is_hidden_with_the_first(project):
    assert (
        "SECRET"
        not in project.mapped("r.csv", "id,result,Comment,Comment\na,pass,SECRET,SECRET\n", "hide_fields: Comment")
        .ok("export")
        .out
    )


HIDEABLE = [
    *(
        "title",
        "notes",
        "note",
        "pipeline",
        "shared",
        "tier",
        "source",
        "gate",
        "verification",
        "test_names",
        "evidence",
    ),
    *(
        "status_evidence",
        "date",
        "dependencies",
        "message",
        "file",
        "suite",
        "classname",
        "wave",
        "dark_blocker",
        "name",
    ),
]


def every_rule_at_work(project):
    project.example().ledger(
        row("synthetic", pipeline="inject"),
        row("shares", "pipeline", notes="shared=nowhere"),
        row("explained", "unsupported", notes="why"),
        name="site_data/events/more.tsv",
    )
    plan = json.loads(project.read("site_data/plan.json"))
    plan["systems"][0]["tasks"] += [
        task("old", "done", proof("2020-01-01", "gone.py"), dependencies=["old", "nothing"]),
        task("planned", verification="planned-test", test_names=["test_gone.py"], tier="F"),
    ]
    project.write("site_data/plan.json", plan).write(
        "README.md", "<!-- proofsite: assert plan planned tier=F verified -->"
    )
    rules = "rules: {evidence-missing: error, unexplained-none: error}\n"
    own = "require: [{name: own, source: plan, where: {tier: F, test_names: '*.py'}, fields: {evidence: '*tests/*', title: '*'}}]\n"
    return project.config(project.read("proofsite.yml") + rules + own)


def judged(project):
    report = project.export("--today", "2026-12-31")
    items = [(item["id"], item["verdict"], item.get("rung"), item.get("broken")) for item in report["items"]]
    return items, [(finding["rule"], finding["id"]) for finding in report["findings"]]


@pytest.mark.parametrize("name", [*HIDEABLE, ", ".join(HIDEABLE)])
def test_hiding_changes_no_verdict_and_no_finding(project, name):
    before = judged(every_rule_at_work(project))
    assert len({rule for rule, _ in before[1]}) > 12
    assert judged(project.config(project.read("proofsite.yml") + f"hide_fields: [{name}]")) == before


def test_a_message_never_had_the_hidden_text(project):
    project.plan(
        task("t", "done", proof("2020-01-01", "secret.py"), test_names=["secret_a.py"], dependencies=["secret_b"])
    )
    project.junit(case()).config("hide_fields: [evidence, test_names, dependencies]\nrules: {evidence-missing: error}")
    findings = project.export()["findings"]
    assert {finding["rule"] for finding in findings} == {
        "unknown-dependency",
        "evidence-missing",
        "gate-not-run",
        "stale-proof",
    }
    assert all("(hidden)" in finding["message"] for finding in findings)
    assert not re.search("secret|2020", json.dumps(findings))


def test_our_own_words_are_not_hidden_where_a_hidden_field_has_the_same_text(project):
    project.ledger(row("a", "pipeline", owner="none")).config("hide_fields: owner")
    (finding,) = project.findings("pipeline-without-shared")
    assert finding["message"].endswith('or record "none".')


def test_a_hidden_pair_is_hidden_in_any_text(project):
    project.plan(task(test_names=["test_a.py::test_one[owner=SECRET]"]), status="waiting owner=SECRET")
    project.config("hide_fields: owner").ok("build")
    assert [name for name, content in project.files("site").items() if b"SECRET" in content] == []


def test_a_template_that_prints_a_whole_item_shows_nothing_hidden(project):
    project.ledger(row(owner="SECRET")).config("hide_fields: owner\ntemplates: mine")
    project.write("mine/pages/item.md", "# {{ item }} {{ source }}").ok("generate")
    page = project.read("docs_src/report/ledger/d/a.md")
    assert ("live fire" in page, "SECRET" in page) == (True, False)


def test_the_title_column_of_a_source_that_is_unread_or_absent_can_be_hidden(project):
    mapping = "id: k, title: test_name, status: res, verdicts: {verified: ok}"
    project.config(f"hide_fields: test_name\nsources: {{s: {{kind: ledger, path: r.csv, optional: true, {mapping}}}}}")
    assert project.ok("export").err == ""
    project.config(project.read("proofsite.yml").replace("optional", "per_run"))
    project.write("r.csv", "k,test_name,res\na,SECRET,ok\n").ok("generate")
    assert "SECRET" not in project.ok("export").out


@pytest.mark.parametrize(
    "notes",
    [
        "owner=Jo SECRET shared=p",
        'shared=p meta="owner=SECRET"',
        "a=1|owner=SECRET shared=p",
        'owner: "Jo ref=SECRET" shared=p',
        "shared=p|owner=SECRET",
        'Owner = "Jo Shared=SECRET "',
    ],
)
def test_the_fields_that_come_from_a_note_lose_the_hidden_value_too(project, caplog, notes):
    before = judged(project.ledger(row("a"), row("b", "pipeline", notes=notes)))
    assert judged(project.config("hide_fields: owner")) == before
    project.ok("generate")
    assert "SECRET" not in project.ok("export").out + str(project.files("docs_src"))
    assert "hides nothing" not in caplog.text


def test_the_notes_and_fields_of_a_per_run_source_lose_their_secrets_too(project):
    note = f"log at {project.path}/x.log from https://u:PLANTED@rig.example.com FPS=30 MS=3 C=40"
    project.mapped("r.csv", f"id,result,notes,error\na,fail,{note},token=PLANTED\n", "per_run: true")
    assert project.items()["a"]["fields"] == {
        "error": "token=(hidden)",
        "notes": "log at x.log from https://(hidden)@rig.example.com FPS=30 MS=3 C=40",
    }


def test_the_rows_of_a_per_run_validation_lose_their_secrets_too(project):
    project.write("r.csv", "id,unit,output\na,pass,password=hunter2one\na,pass,password=hunter2two\n")
    source = {"kind": "validation", "path": "r.csv", "id": "id", "layers": ["unit"], "verdicts": {"verified": ["pass"]}}
    project.config({"sources": {"v": source | {"per_run": True, "optional": True}}}).ok("build")
    assert [name for name, content in project.files("site").items() if b"hunter2" in content] == []
