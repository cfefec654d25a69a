import json

import pytest

from support import Folder, junit
from support.branches import BRANCH, published
from support.receipts import run, writing
from support.records import SOURCES, cases, claim
from support.trace import whole_module


@pytest.fixture
def merges(rig, remote):
    """Three commits, of which the first was published with the slow suite and the last without."""
    rig.config({"sources": SOURCES | {"daily": {"kind": "tests", "path": "daily/*.xml"}}})
    rig.plan(claim(), claim("B", test_names=["test_b.py"])).in_git().write(".gitignore", "results/\ndaily/\n")
    rig.git("remote", "add", "origin", remote.path)
    commits = [rig.commit()]
    rig.write("daily/unit.xml", junit(cases("test_b", one="fail"))).ran().ok("publish")
    commits.append(rig.forget().commit())
    commits.append(rig.plan(claim(), claim("B", test_names=["test_b.py"]), claim("C", test_names=[])).commit())
    rig.write("daily/unit.xml", junit(cases("test_b", one="pass"))).ok("publish")
    rig.remove("daily/unit.xml")
    return commits


def on_site(remote):
    report = json.loads(published(remote).read("report/report.json"))
    return {item["id"]: item.get("basis", item["verdict"]) for item in report["items"] if item["source"] == "plan"}


def late(rig, commit, **outcomes):
    rig.git("checkout", commit)
    return rig.forget().ran(**outcomes).ok("publish").err


def test_late_results_join_the_newest_commits_site(rig, remote, merges):
    assert on_site(remote) == {"A": "record", "B": "run", "C": "unverified"}
    assert "now has the optional suites' results" in late(rig, merges[1], one="fail")
    assert on_site(remote) == {"A": "failed", "B": "run", "C": "unverified"}
    site = published(remote)
    assert merges[2] in site.read("report/-/stamp.js")
    assert f"at commit {merges[1][:7]}" in site.text("report/rig/", site=".")
    assert f"late results from {merges[1][:7]}" in site.text("report/-/changes/", site=".")
    assert (len(rig.git("worktree", "list").splitlines()), rig.git("status", "--short")) == (1, "")


def test_they_count_only_where_they_are_the_newest_and_only_once(rig, remote, merges):
    late(rig, merges[1], one="fail")
    head = remote.git("rev-parse", BRANCH)
    late(rig, merges[1], one="fail")
    assert "Its pages stay as they are" in late(rig, merges[0], one="pass")
    assert on_site(remote)["A"] == "failed"
    assert remote.git("diff", "--name-only", head, BRANCH) in ("", "report/report.json")


def test_each_environment_has_its_own_newest(rig, remote, merges):
    def late_on(commit, environment, outcome):
        rig.git("checkout", commit)
        run(rig.forget(), "--env", environment, rig=cases(one=outcome))
        rig.ok("publish")
        return on_site(remote)["A"]

    assert late_on(merges[0], "arm", "fail") == "failed"
    assert late_on(merges[1], "x86", "pass") == "failed"
    assert late_on(merges[1], "arm", "pass") == "record"


def test_a_late_pass_does_not_prove_code_that_has_changed_since(rig, remote, merges):
    rig.write("src/door.py", "2").commit()
    rig.write("daily/unit.xml", junit(cases("test_b", one="pass"))).ok("publish")
    late(rig, merges[2], one="pass", two="pass")
    assert on_site(remote)["A"] == "partial"


def test_they_wait_for_the_next_publish_if_the_newest_commit_could_not_be_reported(rig, remote, merges):
    rig.commit()
    rig.refused("publish")
    assert "The next publish will show" in late(rig, merges[1], one="fail")
    assert '"unreported\\":null' not in published(remote).read("report/-/stamp.js")
    rig.git("checkout", "main")
    rig.forget().write("daily/unit.xml", junit(cases("test_b", one="pass"))).ok("publish")
    assert on_site(remote)["A"] == "failed"


def test_late_results_that_cannot_be_read_are_an_error_and_mark_nothing(rig, remote, merges):
    rig.git("checkout", merges[1])
    assert "results/rig.xml" in rig.write("results/rig.xml", "<testsuite").refused("publish")
    assert '"unreported\\":null' in published(remote).read("report/-/stamp.js")


def test_a_slow_job_needs_no_other_results_whenever_it_ends(rig, remote, merges):
    assert f"already shows {merges[2][:12]}" in late(rig, merges[2], one="fail")
    assert on_site(remote) == {"A": "failed", "B": "run", "C": "unverified"}
    rig.commit()
    rig.ran(one="pass").refused("publish")
    rig.forget().write("daily/unit.xml", junit(cases("test_b", one="pass"))).ok("publish")
    assert on_site(remote)["A"] == "record"


def test_a_late_skip_and_a_daily_pass_mend_no_late_failure(rig, remote, merges):
    def daily():
        rig.git("checkout", "main")
        rig.forget().write("daily/unit.xml", junit(cases(one="pass"), cases("test_b", one="pass"))).commit()
        rig.ok("publish")
        rig.remove("daily/unit.xml")

    daily()
    late(rig, merges[1], one="fail")
    late(rig, merges[2], one="skip")
    daily()
    assert on_site(remote)["A"] == "failed"


def test_building_again_keeps_the_lapses_of_that_commits_own_run(rig, remote, merges):
    command = [part.replace("results/", "daily/") for part in writing(unit=cases("test_b", one="pass"))]
    rig.ok("run", "--", *command)
    rig.write("src/door.py", "2").commit()
    rig.ok("publish")
    assert on_site(remote)["B"] == "partial"
    late(rig, merges[2], one="fail")
    assert on_site(remote) == {"A": "failed", "B": "partial", "C": "unverified"}


def test_late_results_are_not_stored_if_the_site_hides_more_than_their_commit_did(rig, remote, merges):
    rig.write("proofsite.yml", json.loads(rig.read("proofsite.yml")) | {"hide_fields": ["message"]}).commit()
    rig.write("src/other.py", "2").write("daily/unit.xml", junit(cases("test_b", one="pass"))).ok("publish")
    rig.git("checkout", "--force", merges[2])
    failure = '<testcase classname="tests.test_a" name="one"><failure message="private"/></testcase>'
    assert "the late results are dropped" in rig.write("results/rig.xml", junit(failure)).refused("publish")
    assert "private" not in published(remote).read("report/report.json")


def test_a_late_failure_counts_where_the_newer_run_only_skipped_the_test(rig, remote, merges):
    late(rig, merges[2], one="skip")
    late(rig, merges[1], one="fail")
    assert on_site(remote)["A"] == "failed"


def test_a_late_suite_that_crashed_with_no_files_takes_the_weight_from_its_earlier_passes(rig, remote, merges):
    rig.git("checkout", merges[1])
    run(rig, "--name", "slow", code=139)
    rig.ok("publish")
    assert on_site(remote)["A"] == "partial"


@pytest.mark.parametrize(("is_file_edited", "standing"), [(False, "failed"), (True, "run")])
def test_a_late_failure_counts_where_the_newer_run_left_its_test_out(rig, remote, merges, is_file_edited, standing):
    if is_file_edited:
        rig.write("tests/test_a.py", "2")
    rig.commit()
    rig.write("daily/unit.xml", junit(cases("test_b", one="pass"))).ran(one="pass").ok("publish")
    late(rig.remove("daily/unit.xml"), merges[1], one="pass", two="fail")
    assert on_site(remote)["A"] == standing


def test_so_does_a_late_expected_failure_and_only_once(rig, remote, merges):
    late(rig, merges[2], one="skip", two="pass")
    for _ in range(2):
        late(rig, merges[1], one="xfail", two="pass")
        report = json.loads(published(remote).read("report/report.json"))
        (test,) = (item for item in report["items"] if (item["group"], item["id"]) == ("tests.test_a", "one"))
        assert "expected" in test["reason"]
        assert json.dumps(report["kept"]["sources"]).count('"doubtful"') == 1


def test_a_late_failure_counts_where_its_edited_file_has_since_skipped_itself(rig, remote, merges):
    rig.write("tests/test_a.py", "2").commit()
    rig.write("results/rig.xml", junit(whole_module(ids=""), cases("test_c", one="pass")))
    rig.write("daily/unit.xml", junit(cases("test_b", one="pass"))).ok("publish")
    late(rig.remove("daily/unit.xml"), merges[2], one="fail")
    assert on_site(remote)["A"] == "failed"


def test_a_trend_ends_with_the_late_results(suites, remote):
    suites.job(suites.merge(), slow="pass", environment="arm")
    older, newest = suites.merge(), suites.merge()
    suites.job(newest)
    suites.job(older, slow="fail", environment="arm", daily=False)
    site = published(remote)
    assert "−1 verified" in site.page("report/", site=".").select(".ps-card")[-1].get_text()
    text = site.text("report/slow/", site=".")
    assert "Verified went from 1 of 1 to 0 of 1" in text
    assert "Passed went from 1 of 1 to 0 of 1" in text


@pytest.mark.parametrize("is_at_hand", [True, False])
def test_the_site_is_built_again_with_its_submodules_or_not_at_all(rig, remote, is_at_hand):
    vendor = Folder(rig.path / "src/vendor").write("v.c", "1")
    vendor.commit()
    rig.plan(claim(covers=["src/vendor"]), claim("B", test_names=["test_b.py"])).in_git()
    rig.git("remote", "add", "origin", remote.path)
    older = rig.recorded().commit()
    before = vendor.git("rev-parse", "HEAD")
    vendor.commit()
    rig.commit()
    rig.ok("publish")
    rig.git("checkout", older)
    vendor.git("reset", "--hard", before)
    if not is_at_hand:
        vendor.git("reflog", "expire", "--expire=now", "--all")
        vendor.git("gc", "--prune=now")
    message = rig.ran("test_b").ok("publish").err
    assert on_site(remote) == {"A": "record", "B": "record" if is_at_hand else "unverified"}
    assert ("The next publish will show" in message) != is_at_hand
    assert len(vendor.git("worktree", "list").splitlines()) == 1


def test_late_results_stay_in_the_trend_once_newer_ones_come(rig, remote, merges):
    late(rig, merges[1], one="fail")
    late(rig, merges[2], one="pass")
    steps = published(remote).page("report/rig/", site=".").select(".ps-trend title")
    labels = [step.get_text().split(" ", 1)[1] for step in steps]
    assert labels == [f"{merges[0][:7]}: 1 of 1", f"{merges[1][:7]}: 0 of 1, 1 failed", f"{merges[2][:7]}: 1 of 1"]
