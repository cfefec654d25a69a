import json

import jsonschema
import pytest
import yaml

from support import REPOSITORY, row

SOURCE = "sources: {e: {kind: ledger, path: site_data/live.tsv, %s}}"


def test_every_mistake_is_listed_with_its_line(project):
    project.config(
        "titel: x\nsources:\n  e:\n    kind: leger\n    pth: x\ncommit_pages: maybe\nwaivers:\n  - {rule: failed, until: soon}\n"
    )
    assert project.refused().splitlines() == [
        'proofsite.yml:1: unknown key "titel"; did you mean "title"?',
        'proofsite.yml:3: sources.e has no "path"; add `path:`',
        'proofsite.yml:4: unknown word "leger" in sources.e.kind; did you mean "ledger"?',
        'proofsite.yml:5: unknown key "pth"; did you mean "path"?',
        'proofsite.yml:6: commit_pages is "maybe"; write true or false',
        'proofsite.yml:8: waivers[0] has no "reason"; add `reason:`',
        'proofsite.yml:8: waivers[0].until is "soon"; write a date as YYYY-MM-DD',
        "7 problems found.",
    ]


@pytest.mark.parametrize(
    ("config", "message"),
    [
        ("- a list", "must be a mapping"),
        ("title: [a]", "must be a single value"),
        ("rules: {faild: off}", 'did you mean "failed"?'),
        ("rules: {failed: never}", "use one of"),
        ("budgets: [{source: legder, status: none, max: 1}]", 'did you mean "ledger"?'),
        ("budgets: [{source: plan, status: open, max: 1}]", 'no data for "plan"'),
        ("budgets: [{source: ledger, status: nun, max: 1}]", 'no status "nun"'),
        ("budgets: [{source: ledger, max: 1}]", "counts nothing"),
        ("budgets: [{source: ledger, status: none, max: -1}]", "whole number"),
        ("waivers: [{rule: failed, reason: '', until: 2030-01-01}]", "reason is empty"),
        ("require: [{name: failed, source: ledger, verdict: verified}]", "is taken"),
        ("require: [{name: x, source: ledger}]", "asks for nothing"),
        ("repo_url: javascript:x", "https://"),
        ("templates: missing", "there is no folder"),
        ("sync: [missing.md]", "no file matches"),
        (SOURCE % "states: {done: x}", "does not apply to a ledger"),
        (SOURCE % "id: id, catalog: x", "only a native ledger"),
        (SOURCE % "id: id", "needs `status`"),
        (SOURCE % "id_pattern: '('", "not a regular expression"),
        (SOURCE % "delimiter: ab", "one character"),
        (SOURCE % "id: id, status: s, verdicts: {verified: OK, failed: ok}", "under both"),
        ("sources: {a: {kind: tests, path: x}, A: {kind: tests, path: x}}", "only by letter case"),
    ],
)
def test_refusals(project, config, message):
    assert message in project.ledger(row()).config(config).refused("check")


def test_with_no_config_a_strange_file_is_refused_and_a_note_is_not(project):
    assert "no data to report on" in project.refused()
    project.ledger(row()).write("site_data/README.md", "Hello").write("site_data/NOTES.txt", "Hello").ok("export")
    assert "site_data/x.csv: this is not a native" in project.write("site_data/x.csv", "a,b\n1,2\n").refused()


def test_paths_are_relative_to_the_config(project):
    project.ledger(row(), name="sub/data.tsv").write("sub/other.yml", "sources: {e: {kind: ledger, path: data.tsv}}")
    project.ok("generate", "--config", "sub/other.yml")
    assert project.has("sub/docs_src/report/e/d/a.md")


def test_the_schema_takes_a_real_config_and_refuses_a_misspelt_one(project):
    schema = json.loads(project.ok("schema").out)
    config = json.loads(json.dumps(yaml.safe_load((REPOSITORY / "proofsite.yml").read_bytes()), default=str))
    jsonschema.validate(config, schema)
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(config | {"titel": "x"}, schema)


@pytest.mark.parametrize("name", ["more.txt", "more.data", ".run/more.tsv"])
def test_with_no_config_no_ledger_is_passed_over(project, name):
    assert project.ledger(row("a")).ledger(row("b", "fail"), name=f"site_data/{name}").verdicts()["b"] == "failed"
