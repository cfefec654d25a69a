import dataclasses
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from proofsite.judge.judging import UnprovenError
from proofsite.kinds import catalog
from proofsite.model.report import Ruling
from proofsite.pipeline import open_project, read_inputs
from support import case, junit, proof, row, task
from support.generated import rows, scratch


@pytest.mark.verifies("P-15")
@given(st.lists(rows, max_size=12))
def test_every_total_is_the_sum_of_its_items(given_rows):
    with scratch() as project:
        report = project.ledger(*given_rows).export()
    (source,) = report["sources"]
    assert sum(source["statuses"].values()) == len(given_rows)
    assert len(report["items"]) == len({((each["domain"] or "all").lower(), each["id"]) for each in given_rows})
    assert +Counter(source["verdicts"]) == Counter(item["verdict"] for item in report["items"])
    for group in source["groups"]:
        assert +Counter(group["verdicts"]) == Counter(
            item["verdict"] for item in report["items"] if item["group"] == group["name"]
        )


def rests_on(project, name):
    (item,) = read_inputs(open_project(project.path)).judged.by_id[name]
    return item.verdict, [(result.run.files[0], result.check, result.word) for result in item.ruling.rests_on()]


PLAN, JUNIT, LIVE = "site_data/plan.json", "site_data/junit.xml", "site_data/live.tsv"


@pytest.mark.verifies("P-5")
@pytest.mark.parametrize(
    ("given", "verdict", "results"),
    [
        (task("t", "done", "recorded-note", proof()), "verified", [(PLAN, "evidence", "hermetic-green")]),
        (task("t", "done", "recorded-note", test_names=["test_a.py"]), "verified", [(JUNIT, "test", "passed")]),
        (
            task("t", "done", proof(), test_names=["test_a.py", "test_off.py"]),
            "verified",
            [(PLAN, "evidence", "hermetic-green")],
        ),
        (task("t", "done", proof(), test_names=["test_a.py", "test_red.py"]), "failed", [(JUNIT, "test", "failed")]),
        (task("t", "done", "legacy-plan", "recorded-note"), "partial", [(PLAN, "evidence", "recorded-note")]),
        (task("t", "open", test_names=["test_a.py"]), "unverified", []),
    ],
)
def test_a_task_names_the_results_that_its_verdict_rests_on(project, given, verdict, results):
    project.plan(given).junit(case(), case("test_red", child="failure"), case("test_off", child="skipped"))
    assert rests_on(project, "t") == (verdict, results)


def test_a_row_a_scene_and_a_test_name_theirs(project):
    project.ledger(row("a")).write("site_data/inject.csv", "domain,id,camera,result\nd,a,yes,fail\n")
    for name, word in (("1", "executed-pass"), ("2", "executed-fail")):
        project.write(f"site_data/{name}.json", [{"sceneId": "s", "realEnvironmentExecutionStatus": word}])
    project.junit(case()).write("site_data/more.xml", junit(case()))
    assert rests_on(project, "a") == (
        "failed",
        [(LIVE, "live fire", "id"), (LIVE, "inject", "pass"), ("site_data/inject.csv", "inject", "failed")],
    )
    assert rests_on(project, "s") == (
        "failed",
        [("site_data/2.json", "realEnvironmentExecutionStatus", "executed-fail")],
    )
    assert rests_on(project, "test_one") == (
        "verified",
        [(JUNIT, "test", "passed"), ("site_data/more.xml", "test", "passed")],
    )


@pytest.mark.verifies("P-5")
def test_no_kind_can_give_a_green_that_rests_on_no_pass(project, monkeypatch):
    def always_green(item, source):
        return Ruling(verdict="verified", claim="", reason="", results=item.results)

    ledger = dataclasses.replace(catalog.kind_named("ledger"), ruling_for=always_green)
    monkeypatch.setattr(catalog, "KINDS", [ledger])
    assert rests_on(project.ledger(row("a")), "a")[0] == "verified"
    with pytest.raises(UnprovenError):
        rests_on(project.ledger(row("a", "none", inject="pass")), "a")
