import random
from datetime import UTC, datetime

import pytest
import time_machine

from proofsite.model.published import Mark, Step, Timeline
from proofsite.pages.onsets import Onsets
from support import case, proof, row, task
from support.growth import assert_linear
from support.shapes import report_of
from support.trace import req, tagged

NOT_LOADED = '<testcase classname="" name="tests.test_a"><error message="collection failure"/></testcase>'


def publish(project, day, *cases):
    with time_machine.travel(datetime(2026, 3, day, tzinfo=UTC)):
        project.junit(*cases).ok("build", *(["--previous", "site"] if project.has("site") else []))


def test_a_run_in_which_no_test_started_neither_begins_nor_ends_a_failure(project):
    old, fresh = case(name="test_old", child='failure message="stuck"'), case(name="test_fresh", child="failure")
    project.plan(task("T", test_names=["test_old"]))
    publish(project, 1, case(name="test_old"), case(name="test_fresh"))
    publish(project, 10, old, case(name="test_fresh"))
    publish(project, 11, NOT_LOADED)
    publish(project, 12, old, fresh)
    overview = project.page("report/")
    assert [tag.parent.a.get_text() for tag in overview.select(".ps-status .ps-tag")] == ["test_fresh"]
    rows = overview.select_one("#got-worse").find_next("tbody").select("tr")
    dates = [(each.a.get_text(), each.select("td")[-1].get_text()) for each in rows]
    assert dates == [("test_fresh", "2026-03-12"), ("test_old", "2026-03-10"), ("T", "2026-03-10")]
    page = project.text("report/plan/s1/t/")
    assert ("first seen on 2026-03-10" in page, "Message: stuck" in page) == (True, True)


def test_a_pass_ends_a_failure(project):
    for day, child in enumerate(["failure", "", "failure"], 1):
        publish(project, day, case(child=child))
    assert "first seen on 2026-03-03" in project.text("report/tests/tests.test_a/test_one/")
    assert "new failure" in project.text("report/")


def test_a_long_list_of_older_changes_is_folded(project):
    for day, child in enumerate(["", "failure", ""], 1):
        publish(project, day, *[case(name=f"t{number}", child=child) for number in range(9)])
    page = project.page("report/-/changes/")
    assert ([each.get_text() for each in page.select("summary")], len(page.select("table"))) == (["9 changes"], 2)


def test_a_pass_of_its_checks_ends_the_failure_of_a_claim_that_stays_unverified(project):
    unfinished = task("T", "in-progress", test_names=["test_one"], parents=["P"])
    half_run = task("U", test_names=["test_one", "test_unwritten"])
    project.plan(unfinished, half_run, task("P", "open"))
    for day, child in enumerate(["failure", "", "failure"], 1):
        publish(project, day, case(child=child))
    for name in "tup":
        assert "first seen on 2026-03-03" in project.text(f"report/plan/s1/{name}/")
    assert "4 got worse" in project.text("report/")


def test_a_parent_fails_for_as_long_as_a_check_below_it(project):
    project.plan(task("T", test_names=["test_one"], parents=["P"]), task("P"))
    for day, child in enumerate(["failure", "skipped", "failure"], 1):
        publish(project, day, case(child=child))
    assert "first seen on 2026-03-01" in project.text("report/plan/s1/p/")
    assert project.page("report/").select("#got-worse, .ps-status .ps-tag") == []


def failing_since(run):
    return Timeline("", "", "", (Step(run, Mark("verified", ""), Mark("failed", "")),))


def with_a_gap(start):
    """The timeline of a claim that failed in run 1, had no result from some run, and failed again in run 9."""
    failed, unverified = Mark("failed", ""), Mark("unverified", "")
    return Timeline("", "", "", (Step(1, None, failed), Step(start, failed, unverified), Step(9, unverified, failed)))


def failed_checks_below(report, claim, seen):
    seen.add(claim.key)
    for gate in claim.links_of("verified-by"):
        yield from (key for key in gate.targets.items if report.by_key[key].verdict == "failed")
    for child in report.children_of(claim):
        if child.verdict == "failed" and child.key not in seen:
            yield from failed_checks_below(report, child, seen)


@pytest.mark.parametrize("seed", range(5))
def test_a_gap_ends_a_failure_unless_a_check_below_failed_before_it(traced, seed):
    pick, names = random.Random(seed), [f"R{number}" for number in range(20)]
    traced.reqs(*[req(name, *pick.sample(names, pick.randint(0, 2))) for name in names])
    traced.ran(*[tagged(pick.choice(names), pick.choice(["fail", "pass"]), f"t{number}") for number in range(20)])
    report = report_of(traced)
    since = {item.key: pick.randint(2, 8) for item in report.items}
    timelines = {key: (with_a_gap if key[0] == "reqs" else failing_since)(run) for key, run in since.items()}
    onsets = Onsets(report, timelines)
    failed = [claim for claim in report.claims.values() if claim.verdict == "failed"]
    assert failed
    for claim in failed:
        failed_before = any(since[key] < since[claim.key] for key in failed_checks_below(report, claim, set()))
        assert onsets.of_failure(claim) == (1 if failed_before else 9)


def test_the_onsets_of_a_long_chain_take_linear_work(traced):
    def find_onsets(size):
        traced.reqs(req("R0"), *[req(f"R{number + 1}", f"R{number}") for number in range(size)])
        report = report_of(traced.ran(tagged(f"R{size}", "fail")))
        onsets = Onsets(report, {claim.key: with_a_gap(2) for claim in report.claims.values()})
        assert {onsets.of_failure(claim) for claim in report.claims.values()} == {1}

    assert_linear(find_onsets, 30)


def test_a_claim_with_typed_proof_fails_on_through_a_run_that_broke(project):
    project.plan(task("T", "done", proof(), test_names=["test_one"]))
    for day, cases in enumerate([case(), case(child="failure"), case(name="test_other") + "<testcase/>"], 1):
        publish(project, day, cases)
    assert project.verdicts("plan") == {"T": "partial"}
    publish(project, 4, case(child="failure"))
    assert "first seen on 2026-03-02" in project.text("report/plan/s1/t/")
    assert '"flaky"' not in project.read("site/report/report.json")


@pytest.mark.parametrize(
    ("old", "new", "is_late"), [("good", "bad", False), ("bad", "good", False), ("good", "bad", True)]
)
def test_an_old_failure_is_not_new_for_being_merged_with_another_id(project, old, new, is_late):
    publish(project.ledger(row("bad", "fail"), row("good", "none")), 1, case())
    publish(project.ledger(row("bad", "fail"), row("good")), 10, case())
    project.ledger(row(new, "fail"))
    if is_late:
        publish(project, 11, case())
    publish(project.config({"renamed": [{"source": "ledger", "from": old, "to": new}]}), 12, case())
    page = project.text(f"report/ledger/d/{new}/")
    assert ("first seen on 2026-03-1" in page, f"renamed from {old}" in page) == (False, True)
    assert project.page("report/").select("#got-worse, .ps-status .ps-tag") == []
