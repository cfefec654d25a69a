"""A slow suite's failure reaches the site whatever else its job brings."""

import pytest

from support import ledger, row
from support.branches import add_to_branch, published


@pytest.mark.parametrize("bad", [{"results/d.xml": "<testsuite><testc"}, {"site_data/plan.json": "{"}])
def test_from_a_job_whose_other_data_is_bad(suites, bad):
    suites.job(suites.merge(), slow="pass")
    suites.job(suites.merge(), slow="fail", files=bad, code=2)
    assert suites.job(suites.merge()) == "failed"


def test_from_before_its_source_was_renamed(suites):
    suites.job(suites.merge(), slow="pass")
    old = suites.merge()
    suites.job(suites.rename().merge())
    assert suites.job(old, slow="fail", daily=False) == "failed"


@pytest.mark.parametrize("is_renamed", [True, False])
def test_from_a_source_that_the_site_does_not_know_yet(suites, is_renamed):
    suites.job(suites.sources("slow" if is_renamed else "").merge(), slow="pass" if is_renamed else "")
    new = (suites.rename() if is_renamed else suites.sources()).merge()
    suites.job(new, slow="fail", daily=False, code=2)
    assert suites.job(new) == "failed"


@pytest.mark.parametrize(("on_main", "on_the_side"), [("fail", "pass"), ("pass", "fail")])
def test_a_pass_on_one_side_of_a_merge_answers_no_failure_on_the_other(suites, on_main, on_the_side):
    fork = suites.merge()
    suites.job(suites.merge(), slow=on_main)
    suites.git("switch", "-c", "side", fork)
    side = suites.write("fix", "").commit()
    suites.git("switch", "main")
    suites.git("merge", "side")
    suites.job(suites.merge())
    assert suites.job(side, slow=on_the_side) == "failed"


@pytest.mark.parametrize(("before", "late"), [("fail", "pass"), ("pass", "fail")])
def test_with_local_changes_only_a_late_failure_counts(suites, before, late):
    old = suites.merge()
    suites.job(old, slow=before)
    suites.job(suites.merge())
    assert suites.job(old, slow=late, files={"code": "not committed"}) == "failed"


def test_a_site_with_data_that_git_lacks_is_not_built_again_without_it(suites):
    commit = suites.sources(more={"rows": {"kind": "ledger", "path": "*.tsv"}}).ledger(row("a"), name="a.tsv").merge()
    suites.job(commit, files={"made.tsv": ledger(row("b", "fail"))})
    suites.job(commit, slow="pass", daily=False)
    assert "The next publish will show" in suites.result.err
    assert [item["verdict"] for item in suites.report()["items"] if item["id"] == "b"] == ["failed"]


def test_a_release_from_another_branch_never_replaces_a_site_that_follows_none_yet(suites, remote):
    fork = suites.merge()
    suites.job(suites.merge(), slow="fail")
    assert published(remote).has(".proofsite-origin")
    add_to_branch(remote, ".proofsite-origin", {"project": "proofsite.yml"})
    suites.git("switch", "-c", "maintenance", fork)
    side = suites.write("fix", "").commit()
    suites.git("push", "origin", "maintenance")
    assert (suites.job(side, "--release", "1.0.1", slow="pass"), suites.standing("releases/1.0.1")) == ("failed", "run")


@pytest.mark.parametrize("is_rewritten", [False, True])
def test_the_pass_of_a_slow_job_of_its_own_mends_a_failure(suites, is_rewritten):
    suites.job(suites.merge(), slow="fail")
    if is_rewritten:
        suites.git("commit", "--amend", "-m", "Other words")
    commit = suites.merge()
    assert suites.job(commit) == "failed"
    assert suites.job(commit, slow="pass", daily=False) == "record"


def test_history_names_the_commits_between_two_slow_jobs(suites, remote):
    commits = [suites.merge() for _ in range(4)]
    suites.job(commits[0])
    suites.job(commits[0], slow="pass", daily=False)
    suites.job(commits[3])
    suites.job(commits[2], slow="fail", daily=False)
    page = published(remote).text("report/slow/tests.test_slow/test_one/", site=".")
    assert f"somewhere in {commits[0][:7]}..{commits[2][:7]}" in page
