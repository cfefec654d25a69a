import json

import pytest

from support import row, task
from support.findings import RULES, waiver
from support.growth import assert_linear
from support.records import SOURCES, claim
from support.runs import remember
from support.shapes import with_areas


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


def test_a_column_that_is_named_like_a_role_does_not_fill_another(project):
    source = "{kind: ledger, path: r.csv, id: title, title: description, status: res, verdicts: {verified: ok}}"
    rule = "{name: described, source: s, fields: {description: '*'}}"
    project.write("r.csv", "title,description,res\nlogin,,ok\nlogout,Ends it,ok\n")
    project.config(f"sources: {{s: {source}}}\nrequire: [{rule}]")
    assert [finding["id"] for finding in project.findings("described")] == ["login"]


def test_a_rule_can_ask_for_a_basis(rig):
    tasks = [
        claim(),
        claim("B", test_names=["test_b.py"]),
        claim("C", test_names=[], evidence=[{"kind": "hermetic-green", "source": "a run"}], basis="run"),
    ]
    rig.plan(*tasks, claim("D", test_names=[])).recorded().ran("test_b")
    rules = [{"name": "checked", "source": "plan", "basis": ["run", "record"]}]
    rules.append({"name": "reviewed", "source": "plan", "where": {"basis": "record"}, "fields": {"owner": "*"}})
    rig.config({"sources": SOURCES, "require": rules})
    assert [[each["id"] for each in rig.findings(name)] for name in ("checked", "reviewed")] == [["C", "D"], ["A"]]
    assert "but its basis is word" in rig.findings("checked")[0]["message"]


@pytest.mark.parametrize(
    "where", [{"area": "area#"}, {"owner": ["team-#-lead", "x"], "status": "pass"}, {"owner": ["team-#-*", "*-#-lead"]}]
)
def test_many_rules_take_linear_work(project, where):
    def check(size):
        rule = json.dumps({"name": "rule#", "source": "rows", "where": where, "fields": {"tier": "t#"}})
        with_areas(project, size, require=[json.loads(rule.replace("#", str(n))) for n in range(size)]).ok(*RULES)

    assert_linear(check, 12)


def test_an_own_rule_holds_for_carried_results_unless_it_needs_a_hidden_field(rig):
    rules = [
        {"name": "all-pass", "source": "rig", "verdict": "verified"},
        {"name": "has-suite", "source": "rig", "fields": {"suite": "pytest"}},
    ]
    rig.config({"sources": SOURCES, "require": rules, "hide_fields": ["suite"]})
    remember(rig.ran(one="pass", two="skip")).forget()
    assert [finding["id"] for finding in rig.findings("all-pass", "--previous", "old.json")] == ["two"]
    assert rig.findings("has-suite", "--previous", "old.json") == []
