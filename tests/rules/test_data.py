import pytest

from support import case, row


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


def test_an_empty_source_fails_and_is_not_a_hundred_percent(project):
    assert project.ledger().junit(case()).rule_counts() == {"empty-source": 1}
    project.config("commit_pages: all").ok("generate")
    assert "nothing is proven" in project.read("docs_src/report/index.md")


def test_expect_counts_the_right_layer_when_another_is_listed_twice(project):
    source = "{kind: validation, path: r.csv, id: k, layers: [a, a, b], verdicts: {verified: ok}, expect: {b: 1}}"
    project.write("r.csv", "k,a,b\nx,ok,\n").config(f"sources: {{s: {source}}}")
    assert 's has 0 results for "b"' in project.run("check", "--only", "rules").out


def test_a_rename_must_lead_to_an_id(project):
    pairs = [("a", "b"), ("b", "c"), ("x", "typo"), ("p", "q"), ("q", "p")]
    project.ledger(row("c")).config({"renamed": [{"source": "ledger", "from": old, "to": new} for old, new in pairs]})
    assert [finding["id"] for finding in project.findings("unknown-rename")] == ["x", "p", "q"]
