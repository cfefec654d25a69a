import pytest

from support import Folder, row
from support.branches import BRANCH, merge, runs, verdicts


@pytest.fixture
def two(team):
    first, second = Folder(team.path / "x").ledger(row("a", "fail")), Folder(team.path / "y").ledger(row("a"))
    merge(team)
    first.ok("publish")
    return first, second


def test_a_second_project_needs_a_branch_of_its_own(two, remote):
    _, second = two
    head = remote.git("rev-parse", BRANCH)
    assert 'has the site of "x/proofsite.yml"' in second.refused("publish")
    assert 'has the site of "x/proofsite.yml"' in second.write("proofsite.yml", "titel: x").refused("publish")
    assert remote.git("rev-parse", BRANCH) == head
    second.config("").ok("publish", "--branch", "other-pages")
    second.ok("publish", "--take-over")
    assert verdicts(remote) == {"a": "verified"}


def test_a_second_config_in_one_folder_is_another_project(team):
    team.config("title: One").write("other.yml", "title: Two").ok("publish")
    assert "has the site of" in team.refused("publish", "--config", "other.yml")


def test_a_project_that_moved_keeps_its_site(two, team, remote):
    team.git("mv", "x", "z")
    merge(team)
    Folder(team.path / "z").ok("publish")
    assert len(runs(remote)) == 2


def test_another_repository_cannot_publish_over_a_site(team, remote, tmp_path):
    merge(team, row("a", "fail"))
    team.ok("publish")
    other, own = Folder(tmp_path / "other").ledger(row("a")), Folder(tmp_path / "own.git")
    own.git("init", "--bare")
    other.commit()
    other.git("remote", "add", "origin", own.path)
    merge(other)
    for options in ([], ["--from", "main"]):
        other.refused("publish", "--remote", remote.path, *options)
    assert verdicts(remote) == {"a": "failed"}


def test_two_repositories_cannot_share_a_branch_of_a_third(team, tmp_path):
    other, own, pages = (Folder(tmp_path / name) for name in ("other", "own.git", "pages.git"))
    for bare in (own, pages):
        bare.git("init", "--bare")
    merge(team, row("a", "fail"))
    team.ok("publish", "--remote", pages.path)
    other.ledger(row("a")).commit()
    other.git("remote", "add", "origin", own.path)
    merge(other)
    assert "another repository" in other.refused("publish", "--remote", pages.path)
