import pytest

from support import Folder, broken_links, row
from support.branches import BRANCH, job, merge, published, verdicts
from support.receipts import run
from support.records import cases


def release_files(remote):
    return remote.git("ls-tree", "-r", BRANCH, "releases")


@pytest.mark.verifies("P-32")
def test_a_release_stays_as_it_was_and_can_be_compared_with(team, remote, monkeypatch):
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "1767225600")
    merge(team, row("a"))
    assert "Froze the release 1.0 at" in team.ok("publish", "--release", "1.0").err
    frozen = release_files(remote)
    file = published(remote).read("releases/1.0/index.html")
    assert file.partition("<main>")[2] == team.ok("export", "--format", "html").out.partition("<main>")[2]
    merge(team, row("a", "fail"))
    assert "never overwritten" in team.refused("publish", "--release", "1.0")
    assert (release_files(remote), verdicts(remote)) == (frozen, {"a": "failed"})
    assert "✓ verified (id) → ✗ failed" in team.ok("diff", "release:1.0").out
    assert "weakened" in team.run("check", "--only", "rules", "--against", "release:1.0").out
    assert team.ok("export", "--format", "html", "--release", "1.0").out == file
    assert '"1.0"' in team.refused("diff", "release:v1.0")


def test_a_release_that_a_restored_branch_lacks_is_told_of_and_keeps_its_name(team, remote):
    merge(team)
    team.ok("publish", "--release", "1.0")
    old_copy = remote.git("rev-parse", BRANCH)
    team.ok("publish", "--release", "1.1")
    remote.git("branch", "--force", BRANCH, old_copy)
    merge(team, row("a"))
    assert "once had the releases 1.1" in team.ok("publish").err
    assert 'once had a release "1.1"' in team.refused("publish", "--release", "1.1")
    team.ok("publish", "--start-over")
    assert "warning" not in team.ok("publish", "--release", "1.1").err


@pytest.mark.verifies("P-32")
def test_results_that_a_later_commit_left_lying_are_not_frozen(rig, remote):
    rig.in_git().git("remote", "add", "origin", remote.path)
    old = merge(rig)
    merge(rig.write("src/other.py", "mended"))
    run(rig, rig=cases(one="pass"))
    rig.ok("publish")
    rig.git("switch", "--detach", old)
    assert "run the tests at this commit first" in rig.refused("publish", "--release", "0.9")
    assert release_files(remote) == ""


def test_a_job_may_run_again_unless_its_results_differ(team, remote):
    team.config("sources: {run: {kind: ledger, path: run.tsv, per_run: true}}").write(".gitignore", "run.tsv")
    merge(team)
    team.ledger(row("a"), name="run.tsv").ok("publish", "--release", "v1")
    frozen = release_files(remote)
    assert "frozen already" in team.ok("publish", "--release", "v1").err
    assert '"v1" was frozen' in team.refused("publish", "--release", "V1")
    assert "with other results" in team.ledger(row("a", "fail"), name="run.tsv").refused("publish", "--release", "v1")
    assert release_files(remote) == frozen


def test_the_site_lists_the_releases_of_late_jobs_and_of_other_branches(team, remote):
    old = merge(team, row("a", "fail"))
    merge(team, row("a"))
    team.ok("publish", "--release", "2.0")
    job(remote, old).ok("publish", "--release", "1.0")
    team.git("switch", "-c", "maintenance", old)
    team.ledger(row("a", "none")).commit()
    team.ok("publish", "--release", "1.1")
    assert verdicts(remote) == {"a": "verified"}
    assert [verdicts(remote, f"releases/{name}/report.json")["a"] for name in ("1.0", "1.1", "2.0")] == [
        "failed",
        "unverified",
        "verified",
    ]
    site = published(remote)
    rows = {tr.b.text: tr.text for tr in site.page("report/-/releases/", site=".").select("tbody tr")}
    assert (rows.keys(), "✗ 1 failed" in rows["1.0"]) == ({"1.0", "1.1", "2.0"}, True)
    assert "2.0, frozen on" in site.text("report/", site=".")
    assert broken_links(site.path) == set()


def test_bad_data_freezes_nothing_and_still_marks_the_site(team, remote):
    team.ok("publish")
    merge(team, row("a", "nonsense"))
    assert team.refused("publish", "--release", "1.0").count("nonsense") == 1
    assert (release_files(remote), "could not" in published(remote).read("report/-/stamp.svg")) == ("", True)


@pytest.mark.parametrize("name", ["", "../x", "a/b", ".x", "1.", "two words"])
def test_a_name_must_suit_an_address(team, name):
    assert "cannot be part of an address" in team.refused("publish", "--release", name)


def test_a_release_and_a_page_of_the_docs_never_overwrite_each_other(team, remote):
    merge(team.write("docs_src/releases/one.md", "# Notes"))
    assert "choose another name" in team.refused("publish", "--release", "one")
    team.ok("publish", "--release", "two")
    frozen = remote.git("rev-parse", f"{BRANCH}:releases/two")
    merge(team.write("docs_src/releases/two.md", "# Notes"))
    assert "which is a release" in team.refused("publish")
    assert remote.git("rev-parse", f"{BRANCH}:releases/two") == frozen
    assert "could not" in published(remote).read("report/-/stamp.svg")


def test_each_project_of_a_repository_finds_its_own_release(team):
    first, second = Folder(team.path / "x").ledger(row("a")), Folder(team.path / "y").ledger(row("b"))
    merge(team)
    first.ok("publish", "--branch", "x-pages", "--release", "1.0")
    assert "only another project" in second.refused("diff", "release:1.0")
    second.ok("publish", "--branch", "y-pages", "--release", "1.0")
    assert [each.run("check", "--only", "rules", "--against", "release:1.0").code for each in (first, second)] == [0, 0]
