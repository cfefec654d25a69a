import pytest

EARLY = {
    "materializationStatus": "materialized",
    "deterministicDispatchStatus": "dispatch-dry-run-pass",
    "staticValidationStatus": "static-validated",
    "mockRuntimeStatus": "mock-runtime-pass",
    "pseudoProductionReadinessStatus": "pseudo-prod-ready",
}
REAL = "realEnvironmentExecutionStatus"
WORDS = "verdicts: {verified: ok, partial: soso, failed: bad, unsupported: cant, excluded: na, unverified: todo}"


@pytest.mark.parametrize(
    ("layers", "verdict", "status", "reason"),
    [
        (EARLY, "partial", "pseudo-prod-ready", 'passed 5 of 6 layers, but not "Real environment" (no result). Only'),
        ({REAL: "Executed-Pass"}, "verified", "executed-pass", "the layer that decides"),
        (EARLY | {REAL: "executed-fail"}, "failed", "executed-fail", 'failed at "Real environment"'),
        ({"staticValidationStatus": "static-invalid", REAL: "executed-pass"}, "failed", "static-invalid", "Static"),
        ({"deterministicDispatchStatus": "dispatch-ambiguous"}, "failed", "dispatch-ambiguous", "Dispatch"),
        ({"deterministicDispatchStatus": "dispatch-no-match"}, "failed", "dispatch-no-match", "Dispatch"),
        ({"materializationStatus": "materialization-failed"}, "failed", "materialization-failed", "failed"),
        ({"mockRuntimeStatus": "mock-runtime-fail"}, "failed", "mock-runtime-fail", "Mock"),
        ({"mockRuntimeStatus": "mock-runtime-not-covered", REAL: "not-run"}, "unverified", "not-run", "No layer"),
        ({"pseudoProductionReadinessStatus": "pseudo-prod-blocked", REAL: None}, "unverified", "not-run", "No layer"),
        ({"pseudoProductionReadinessStatus": "real-env-required"}, "unverified", "not-run", "No layer"),
    ],
)
def test_native_verdicts(project, layers, verdict, status, reason):
    item = project.write("site_data/v.json", [{"sceneId": "a", **layers}]).items()["a"]
    assert (item["verdict"], item["status"]) == (verdict, status)
    assert reason in item["reason"]


@pytest.mark.parametrize(
    ("words", "decisive", "verdict", "status", "next_step"),
    [
        ("ok,ok", "", "verified", "ok", None),
        ("ok,na", "", "verified", "ok", None),
        ("ok,na", "y", "verified", "ok", None),
        ("ok,", "", "partial", "ok", 'Pass "y".'),
        ("todo,ok", "y", "verified", "ok", None),
        ("ok,soso", "y", "partial", "soso", 'Pass "y".'),
        ("soso,cant", "", "partial", "soso", 'Pass "x" and "y".'),
        ("cant,cant", "", "unsupported", "cant", 'Pass "x" and "y".'),
        ("cant,na", "", "unsupported", "cant", 'Pass "x".'),
        ("cant,todo", "", "unverified", "todo", 'Pass "x" and "y".'),
        ("na,na", "", "excluded", "na", "Nothing"),
        ("bad,ok", "y", "failed", "bad", 'Fix it, and pass "x".'),
    ],
)
def test_mapped_verdicts(project, words, decisive, verdict, status, next_step):
    project.write("v.csv", f"id,x,y\na,{words}\n")
    project.config(
        f"sources: {{v: {{kind: validation, path: v.csv, id: id, layers: [x, y], decisive: '{decisive}', {WORDS}}}}}"
    )
    item, shown = project.items()["a"], project.ok("show", "a").out
    assert (item["verdict"], item["status"]) == (verdict, status)
    assert f"To raise:   {next_step}" in shown if next_step else "To raise" not in shown


def test_files_join_by_id(project):
    project.write("site_data/1.json", {"scenes": [{"id": "a", "name": "First", "group": "g", **EARLY}]})
    project.write("site_data/2.json", [{"sceneId": "a", REAL: "executed-pass", "artifacts": ["x.har", "y.png"]}])
    report = project.export()
    (item,) = report["items"]
    assert (item["title"], item["group"], item["verdict"]) == ("First", "g", "verified")
    assert item["fields"]["artifacts"] == "x.har\ny.png"
    assert report["findings"] == []


def test_mapped_files_join_when_only_one_names_the_group(project):
    project.write("1.csv", "id,area,x\na,g,ok\n").write("2.csv", "id,y\na,bad\n")
    project.config(f"sources: {{v: {{kind: validation, path: '*.csv', id: id, group: area, layers: [x, y], {WORDS}}}}}")
    assert [(item["group"], item["verdict"]) for item in project.export()["items"]] == [("g", "failed")]


def test_a_layer_given_twice_takes_the_worse_word(project):
    project.write("site_data/v.json", [{"sceneId": "a", REAL: word} for word in ("executed-pass", "executed-fail")])
    assert project.verdicts() == {"a": "failed"}
    assert project.export()["sources"][0]["layers"][REAL] == {"executed-fail": 1, "executed-pass": 1}
    assert project.rule_counts()["duplicate-conflict"] == 1


@pytest.mark.parametrize(
    ("record", "message"),
    [
        ({"mockRuntimeStatus": "executed-pass"}, 'unknown mockRuntimeStatus "executed-pass"'),
        ({"staticStatus": "static-invalid"}, 'did you mean "staticValidationStatus"?'),
    ],
)
def test_a_word_in_the_wrong_place_is_refused(project, record, message):
    assert message in project.write("site_data/v.json", [{"sceneId": "a", **record}]).refused()


def test_a_layer_that_no_file_has_is_not_excluded(project):
    words = "verdicts: {verified: ok, excluded: ''}"
    project.write("v.csv", "id,x\na,ok\n").config(
        f"sources: {{v: {{kind: validation, path: v.csv, id: id, layers: [x, y], {words}}}}}"
    )
    assert project.verdicts() == {"a": "partial"}
