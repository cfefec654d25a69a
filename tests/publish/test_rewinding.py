import pytest

from support.branches import job, merge, verdicts
from support.records import claim


@pytest.fixture
def mended(rig, remote):
    """The commit at which a slow suite failed. The next one mends the code, which no `covers` names, and passes."""
    rig.plan(claim(covers=[])).in_git().git("remote", "add", "origin", remote.path)
    broken = merge(rig)
    rig.ran(one="fail").ok("publish")
    merge(rig.write("src/door.py", "mended\n"))
    rig.ran(one="pass").ok("publish")
    merge(rig.forget())
    rig.ok("publish")
    assert verdicts(remote)["A"] == "verified"
    return broken


@pytest.mark.verifies("P-31")
def test_after_a_rollback_no_pass_of_a_lost_commit_is_carried(remote, mended):
    remote.git("branch", "--force", "main", mended)
    job(remote, mended).ok("publish")
    assert verdicts(remote) == {"A": "failed", "one": "failed"}


def test_nor_is_one_after_a_rewrite_that_a_shallow_clone_cannot_see(rig, remote, mended):
    rig.git("reset", "--hard", mended)
    merge(rig.write("other", "1"))
    job(remote, merge(rig.write("other", "2"))).ok("publish")
    assert verdicts(remote) == {"A": "failed", "one": "failed"}


@pytest.mark.verifies("P-32")
def test_a_release_of_an_older_commit_carries_no_pass_of_a_later_one(remote, mended):
    job(remote, mended).ok("publish", "--release", "1.0")
    assert verdicts(remote, "releases/1.0/report.json") == {"A": "failed", "one": "failed"}
    assert verdicts(remote)["A"] == "verified"
