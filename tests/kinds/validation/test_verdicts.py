from itertools import product

import pytest

from proofsite.model.verdicts import RANK
from support.scenes import EARLY, REAL, WORDS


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


def test_a_layer_given_twice_takes_the_worse_word(project):
    project.write("site_data/v.json", [{"sceneId": "a", REAL: word} for word in ("executed-pass", "executed-fail")])
    assert project.verdicts() == {"a": "failed"}
    assert project.export()["sources"][0]["layers"][REAL] == {"executed-fail": 1, "executed-pass": 1}
    assert project.rule_counts()["duplicate-conflict"] == 1


@pytest.mark.parametrize("decisive", ["", "x", "y"])
def test_removing_a_layers_pass_never_raises_an_item(project, decisive):
    every_row = list(product(["ok", "soso", "bad", "cant", "na", "todo"], repeat=3))
    project.write("v.csv", "id,x,y,z\n" + "".join(f"{'-'.join(words)},{','.join(words)}\n" for words in every_row))
    project.config(
        f"sources: {{v: {{kind: validation, path: v.csv, id: id, layers: [x, y, z], decisive: '{decisive}', {WORDS}}}}}"
    )
    verdicts = project.verdicts()
    for words, layer in product(every_row, range(3)):
        if words[layer] in ("ok", "soso"):
            without = (*words[:layer], "todo", *words[layer + 1 :])
            assert RANK[verdicts["-".join(without)]] <= RANK[verdicts["-".join(words)]]


def test_show_calls_no_layer_verified_and_counts_none_that_was_not_run(project):
    shown = project.write("site_data/v.json", [{"id": "s", **EARLY, REAL: "not-run"}]).ok("show", "s").out
    assert "Mock runtime: mock-runtime-pass (passed)" in shown
    assert "Results for 5 of 6 layers." in shown
