import json

import pytest

from support import case, row, task
from support.findings import found
from support.runs import AGAINST, rebuild, remember, weakened


def test_an_id_that_keeps_flipping_is_flaky_and_one_that_climbs_is_not(project):
    for flips, climbs in (("id", "fail"), ("fail", "none"), ("id", "feed"), ("fail", "id")):
        assert not project.has("site") or '"flaky"' not in project.read("site/report/report.json")
        rebuild(project.ledger(row("flips", flips), row("climbs", climbs)))
    findings = json.loads(project.read("site/report/report.json"))["findings"]
    assert [finding["id"] for finding in findings if finding["rule"] == "flaky"] == ["flips"]


def test_a_source_that_was_dropped_can_be_waived(project):
    remember(project.ledger(row()).config("sources: {old: {kind: ledger, path: '*/live.tsv'}}"))
    assert len(weakened(project.config(""))) == 1
    project.config("waivers: [{rule: weakened, source: old, reason: retired, until: 2999-01-01}]").ok(*AGAINST)


def test_a_loss_stays_on_the_site_until_the_next_run_and_no_longer(project):
    def losses():
        rebuild(project)
        return project.read("site/report/report.json").count("Restore the proof")

    rebuild(project.ledger(row()))
    project.ledger(row(level="fail"))
    assert [losses(), losses()] == [1, 1]
    assert weakened(project.write("old.json", project.read("site/report/report.json"))) == []
    project.ledger(row(level="fail"), row("b"))
    assert losses() == 0


@pytest.mark.parametrize(
    ("verdicts", "runs_since", "gate", "is_flaky"),
    [
        ("verified failed verified failed", 17, [], True),
        ("verified failed verified failed", 18, [], False),
        ("verified partial verified partial", 0, [], True),
        ("failed failed partial partial verified verified", 0, [], False),
        ("partial partial verified verified partial", 0, [], False),
        ("verified unverified verified unverified", 0, ["test_a.py"], False),
        ("verified failed partial failed", 0, ["test_a.py"], True),
    ],
)
def test_flaky_means_two_turns_in_the_last_twenty_runs(project, verdicts, runs_since, gate, is_flaky):
    report = project.plan(task(test_names=gate)).export()
    marks = [{"verdict": verdict, "status": "done"} for verdict in verdicts.split()]
    steps = [{"run": run, "before": marks[run - 1], "after": marks[run]} for run in range(1, len(marks))]
    runs = [{"time": "2026-01-01T00:00:00Z"}] * (len(marks) + runs_since - 1)
    trail = {"source": "plan", "group": "S1", "id": "t", "steps": steps}
    project.write("old.json", report | {"history": {"runs": runs + runs[:1] * (not runs_since), "trails": [trail]}})
    assert ("flaky" in project.run(*AGAINST).out) == is_flaky


def test_a_test_that_passed_on_a_retry_is_flaky(project):
    project.junit(case(name="x", child="flakyFailure"), case(), case(name="b", child="flakyFailure/><failure"))
    assert found(project, "flaky") == ["x"]
