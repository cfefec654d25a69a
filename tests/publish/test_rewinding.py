import pytest

from support import case, junit
from support.branches import BRANCH

RELEASE = ("--release", "1.0")


def both_ways(suites, commit):
    """How T stands in a release of an older commit, and on the site once main is moved back to that."""
    suites.job(commit, *RELEASE)
    suites.move_main(commit)
    return suites.standing("releases/1.0"), suites.job(commit)


@pytest.mark.verifies("P-31", "P-32")
@pytest.mark.parametrize(("then", "later", "standing"), [("fail", "pass", "failed"), ("pass", "fail", "record")])
def test_a_commit_gets_its_own_results_and_none_of_later_commits(suites, then, later, standing):
    old = suites.merge()
    suites.job(old, slow=then)
    suites.job(suites.merge(), slow=later)
    suites.job(suites.merge())
    assert both_ways(suites, old) == (standing, standing)


@pytest.mark.parametrize("later_environment", ["arm", "x86"])
def test_also_a_failure_that_came_after_a_later_commits_pass(suites, later_environment):
    suites.job(suites.merge(), slow="pass", environment="arm")
    old = suites.merge()
    suites.job(old)
    suites.job(suites.merge(), slow="pass", environment=later_environment)
    suites.job(old, slow="fail", environment="arm", daily=False)
    assert both_ways(suites, old) == ("failed", "failed")


def test_also_from_before_its_source_was_renamed(suites):
    suites.job(suites.merge(), slow="fail")
    old = suites.merge()
    suites.job(old)
    suites.job(suites.rename().merge(), slow="pass")
    assert both_ways(suites, old) == ("failed", "failed")


def test_a_pass_of_a_lost_commit_is_not_carried_after_a_rewrite_or_a_job_with_bad_data(suites):
    broken = suites.merge()
    suites.job(broken, slow="fail")
    suites.job(suites.merge(), slow="pass")
    suites.git("reset", "--hard", broken)
    suites.write("other", "").merge()
    suites.job(suites.merge(), daily=False, code=2)
    assert suites.job(suites.merge()) == "failed"


def test_a_failure_outlasts_a_rewording_of_its_commit_until_a_pass(suites):
    suites.job(suites.merge(), slow="pass")
    suites.job(suites.merge(), slow="fail")
    suites.git("commit", "--amend", "-m", "Other words")
    assert suites.job(suites.merge()) == "failed"
    assert suites.job(suites.merge(), slow="pass") == "run"


def test_a_failure_comes_back_with_its_commit(suites):
    good = suites.merge()
    suites.job(good, slow="pass")
    bad = suites.merge()
    suites.job(bad, slow="fail")
    suites.move_main(good)
    assert suites.job(good) == "record"
    assert suites.job(suites.merge()) == "failed"


def test_what_the_site_has_come_to_hide_stays_hidden(suites, remote):
    told = {"results/slow.xml": junit(case("tests.test_slow", child='skipped message="owner=PRIVATE"'))}
    old = suites.merge()
    suites.job(old, files=told)
    suites.job(suites.sources(hide_fields=["owner"]).merge(), files=told)
    suites.job(old, *RELEASE, files=told, code=2)
    assert 'the site hides "owner"' in suites.result.err
    suites.git("commit", "--amend", "-m", "Other words")
    rewritten = suites.merge()
    for daily, code in ((False, 2), (True, 0)):
        suites.job(rewritten, daily=daily, code=code)
        assert remote.spawn("git", "grep", "PRIVATE", BRANCH).returncode == 1


def test_a_late_failure_comes_back_with_its_commit(suites):
    good = suites.merge()
    suites.job(good, slow="pass")
    bad = suites.merge()
    suites.job(suites.merge())
    suites.job(bad, slow="fail", daily=False)
    suites.move_main(good)
    assert suites.job(good) == "record"
    suites.move_main(bad)
    assert suites.job(bad) == "failed"


def test_a_failure_that_came_after_its_source_was_renamed_is_the_old_commits_still(suites):
    old = suites.merge()
    suites.job(old)
    suites.job(suites.rename().merge())
    suites.job(old, slow="fail", daily=False)
    assert both_ways(suites, old) == ("failed", "failed")


def test_a_commit_gets_its_failure_though_the_site_keeps_no_results_any_more(suites):
    old = suites.merge()
    suites.job(old, slow="fail")
    required = {"slow": {"kind": "tests", "path": "results/slow*.xml"}}
    suites.job(suites.sources("", more=required).merge(), slow="pass")
    assert both_ways(suites, old) == ("failed", "failed")


def test_a_late_skip_answers_no_late_failure_from_before_the_first_site(suites):
    first, second = suites.merge(), suites.merge()
    suites.job(suites.merge(), slow="pass")
    suites.job(first, slow="fail", daily=False)
    suites.job(second, slow="skip", daily=False)
    assert both_ways(suites, second) == ("failed", "failed")


def test_outdated_results_that_hide_less_than_the_site_are_not_stored_and_their_failure_is_told(suites, remote):
    old = suites.merge()
    suites.job(suites.sources(hide_fields=["message"]).merge(), slow="skip")
    told = {"results/slow.xml": junit(case("tests.test_slow", child='failure message="PRIVATE"'))}
    assert suites.job(old, files=told, daily=False, code=2) == "failed"
    assert "hides other fields" in suites.result.err
    assert remote.spawn("git", "grep", "PRIVATE", BRANCH).returncode == 1
