import json

import pytest

from support import case, junit, row, task
from support.findings import found, waiver
from support.runs import AGAINST, rebuild, remember, weakened
from support.scenes import WORDS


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
        ("verified failed verified failed", 0, ["test_a.py"], True),
        ("verified failed partial failed", 0, ["test_a.py"], False),
        ("verified failed unverified failed verified", 0, ["test_a.py"], False),
        ("verified failed unverified failed", 0, [], False),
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


PASSES, FAILS = junit(case()), junit(case(child="failure"))


def test_a_failure_does_not_vanish_with_its_file(project):
    remember(project.write("site_data/py311.xml", FAILS).write("site_data/py312.xml", PASSES))
    (project.path / "site_data/py311.xml").unlink()
    assert "Its failure in site_data/py311.xml vanished" in weakened(project)[0]
    assert weakened(project.write("site_data/py311.xml", junit(case(name="other"))))
    assert weakened(project.write("site_data/py311.xml", PASSES)) == []
    (project.path / "site_data/py311.xml").rename(project.path / "site_data/shard2.xml")
    assert weakened(project) == []


@pytest.mark.parametrize(
    ("renames", "rows", "is_weaker"),
    [("a: b", ["b"], True), ("a: c, b: c", ["c"], True), ("a: c", ["b", "c"], False)],
)
def test_a_failure_is_not_fixed_by_taking_the_id_of_a_pass(project, renames, rows, is_weaker):
    remember(project.ledger(row("a", "fail"), row("b")))
    pairs = [pair.split(": ") for pair in renames.split(", ")]
    project.config({"renamed": [{"source": "ledger", "from": old, "to": new} for old, new in pairs]})
    assert bool(weakened(project.ledger(*map(row, rows)))) == is_weaker


@pytest.mark.parametrize(
    ("before", "after", "is_weaker"),
    [
        ("path: out/j.xml", "path: uot/j.xml, optional: true", True),
        ("path: out/j.xml, optional: true", "path: uot/j.xml, optional: true", True),
        ("path: out/j.xml, optional: true", "path: out/j.xml, optional: true", False),
    ],
)
def test_a_red_source_is_not_fixed_by_configuring_it_away(project, before, after, is_weaker):
    remember(project.write("out/j.xml", FAILS).config(f"sources: {{t: {{kind: tests, {before}}}}}"))
    (project.path / "out/j.xml").unlink()
    assert bool(weakened(project.config(f"sources: {{t: {{kind: tests, {after}}}}}"), "--only-new")) == is_weaker


def test_dropping_items_with_no_proof_is_a_warning(project):
    remember(project.ledger(row("a"), row("b", "none"), row("c", "feed"), row("d", camera="no")))
    project.ledger(row("a"), row("c", "feed", camera="no")).ok(*AGAINST)
    assert sorted(finding["id"] for finding in project.findings("unproven-removed", "--previous", "old.json")) == [
        "b",
        "c",
    ]
    assert project.run(*AGAINST, "--only-new").code == 1


def test_only_new_lets_no_finding_through_whose_waiver_ended(project):
    project.ledger(row(level="fail")).config(waiver())
    project.write("old.json", project.ok("export", "--today", "2026-06-01").out)
    only_new = (*AGAINST, "--only-new", "--today", "2026-06-02")
    assert project.run(*only_new).code == 1
    assert project.config("").run(*only_new).code == 1
    project.config(waiver(until="2026-07-01")).ok(*only_new)


def test_only_new_lets_no_broken_run_through(project):
    assert remember(project.junit(case(), "<testcase/>")).run(*AGAINST, "--only-new").code == 1


def test_a_failure_does_not_vanish_among_files_that_are_named_for_their_run(project):
    remember(project.write("site_data/win-1.xml", FAILS).write("site_data/linux-1.xml", PASSES))
    (project.path / "site_data/win-1.xml").unlink()
    (project.path / "site_data/linux-1.xml").rename(project.path / "site_data/linux-2.xml")
    assert weakened(project)
    assert weakened(project.write("site_data/win-2.xml", PASSES)) == []


def test_a_failure_is_not_fixed_by_giving_its_word_another_meaning(project):
    remember(project.mapped("r.csv", "id,result\na,fail\n"))
    project.config(project.read("proofsite.yml").replace("[pass], failed: [fail]", "[pass, fail]"))
    assert "vanished without a pass" in weakened(project)[0]


def shrunk(project):
    return [finding["id"] for finding in project.findings("unproven-removed", "--previous", "old.json")]


def test_merging_an_item_with_no_proof_into_a_pass_is_a_warning(project):
    remember(project.ledger(row("a"), row("b", "none"), row("c", "none")))
    project.config("renamed: [{source: ledger, from: b, to: a}, {source: ledger, from: c, to: d}]")
    assert shrunk(project.ledger(row("a"), row("d"))) == ["a"]


def test_dropping_the_file_or_layer_that_held_an_item_back_is_a_warning(project):
    remember(project.write("site_data/win.xml", junit(case(child="skipped"))).write("site_data/linux.xml", PASSES))
    assert shrunk(project.write("site_data/win.xml", PASSES)) == []
    (project.path / "site_data/win.xml").unlink()
    assert shrunk(project) == ["test_one"]
    config = f"sources: {{v: {{kind: validation, path: v.csv, id: id, layers: [%s], {WORDS}}}}}"
    remember(project.write("v.csv", "id,lab,field\na,ok,todo\n").config(config % "lab, field"))
    assert shrunk(project.config(config % "lab")) == ["a"]
