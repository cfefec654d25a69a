import subprocess

import pytest

from proofsite.publish.pages_branch import PagesBranch
from support import PROOFSITE, Folder, broken_links, row
from support.branches import BRANCH, add_to_branch, clone, published, runs
from support.kills import kills


@pytest.mark.verifies("P-24")
def test_a_killed_publish_leaves_the_branch_whole(project, tmp_path):
    remote = Folder(tmp_path / "remote.git")
    remote.git("init", "--bare")
    project.ledger(row("old")).commit()
    project.git("remote", "add", "origin", remote.path)
    project.ok("publish")
    project.ledger(row("new")).commit()
    for _ in kills(project, "publish", 70):
        assert remote.git("rev-list", "--count", "proofsite-pages") in ("1", "2")
    assert remote.git("rev-list", "--count", "proofsite-pages") == "2"
    assert "report/ledger/d/new/index.html" in remote.git("ls-tree", "-r", "proofsite-pages")
    assert project.git("status", "--porcelain") == ""


def test_a_teams_life(team, remote):
    commits, addresses = [], set()

    def merge(*rows):
        commits.append(team.ledger(*rows).commit() if rows else team.git("rev-parse", "HEAD"))
        team.ok("publish")
        addresses.update(published(remote).files())

    merge()
    add_to_branch(remote, "CNAME", "reports.example.com")
    merge(row("a"), row("b"), row("c", domain="e"))  # An improvement.
    merge(row("a"), row("b", "fail"), row("c", domain="e"))  # A regression.
    team.config("renamed: [{source: ledger, from: a, to: z}]")
    merge(row("z"), row("b", "fail"), row("c", domain="e"))  # A rename.
    merge(row("z", domain="f"), row("b", "fail"), row("c", domain="e"))  # A move.
    merge(row("z", domain="f"), row("b", "fail"))  # A removal.
    merge(row("z", domain="g"), row("b"), row("c", domain="e"))  # A return.
    rivals = [clone(team, name) for name in ("one", "two")]
    commits += [rival.ledger(row("z", domain="g"), row(rival.path.name)).commit() for rival in rivals]
    racing = [subprocess.Popen([*PROOFSITE, "publish"], cwd=rival.path, stderr=subprocess.DEVNULL) for rival in rivals]
    assert [process.wait() for process in racing] == [0, 0]

    site, recorded = published(remote), [run["commit"] for run in runs(remote)]
    assert (recorded[:-2], set(recorded[-2:])) == (commits[:-2], set(commits[-2:]))
    assert addresses <= site.files().keys()
    assert broken_links(site.path) == set()
    assert site.read("CNAME") == "reports.example.com"
    assert "url=../../g/z/" in site.read("report/ledger/d/a/index.html")


@pytest.mark.verifies("P-24")
def test_a_publish_that_loses_the_race_builds_on_the_winner(team, remote, monkeypatch):
    rival, push = clone(team, "rival"), PagesBranch.push
    winner = rival.ledger(row("theirs")).commit()

    def late_push(*arguments):
        rival.spawn(*PROOFSITE, "publish", check=True)
        monkeypatch.setattr(PagesBranch, "push", push)
        return push(*arguments)

    monkeypatch.setattr(PagesBranch, "push", late_push)
    assert "got there first" in team.ok("publish").err
    assert [run["commit"] for run in runs(remote)] == [winner, team.git("rev-parse", "HEAD")]


def test_the_same_commit_and_data_add_nothing_even_days_later(team, remote, monkeypatch):
    team.config("site_url: https://pages.example.com/").ok("publish")
    team.ledger(row("a", "fail")).commit()
    team.ok("publish")
    head = remote.git("rev-parse", BRANCH)
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "2000000000")
    assert "up to date" in team.ok("publish").err
    assert remote.git("rev-parse", BRANCH) == head
    team.ok("check", "--only", "rules", "--against", f"origin/{BRANCH}", "--only-new")


def test_one_changed_row_changes_few_files(team, remote):
    rows = [row(f"e{n}", domain=f"d{n % 5}") for n in range(300)]
    for first in (row("x"), row("x", "none")):
        team.ledger(first, *rows).commit()
        team.ok("publish")
    assert len(remote.git("diff", "--name-only", f"{BRANCH}~", BRANCH).split()) <= 20


@pytest.mark.verifies("P-24")
@pytest.mark.parametrize(("name", "content"), [("site_data/live.tsv", "domain\tid\n"), ("proofsite.yml", "titel: x")])
def test_a_crashed_run_does_not_look_green(team, remote, name, content):
    team.ok("publish")
    before = published(remote).files()
    bad = team.write(name, content).commit()
    for _ in range(2):
        assert name in team.refused("publish")
    site = published(remote)
    assert remote.git("rev-list", "--count", BRANCH) == "2"
    assert all(site.files()[name] == content for name, content in before.items() if name.endswith(".html"))
    assert f"{bad[:7]} could not be reported" in site.read("report/-/stamp.svg")
    assert "not reported" in site.read("report/-/badges/groups/ledger/e.svg")
    team.git("revert", "--no-edit", bad)
    team.ok("publish")
    assert [run.get("unreported") for run in runs(remote)] == [None, True, None]
    assert "could not" not in published(remote).read("report/-/stamp.svg")


@pytest.mark.verifies("P-24")
def test_an_older_commit_is_noted_and_hides_no_newer_failure(team, remote):
    late, older = clone(team, "late"), team.git("rev-parse", "HEAD")
    team.ledger(row("a", "fail")).commit()
    team.git("push", "origin", "main")
    team.ok("publish")
    assert "later commit" in late.ok("publish").err
    assert "1 failed" in published(remote).read("report/-/badges/sources/ledger.svg")
    team.ok("publish")
    assert older[:7] in published(remote).text("report/-/changes/", site=".")


def test_a_crash_in_the_theme_marks_the_site_too(team, remote):
    team.ok("publish")
    team.write("mkdocs.yml", "site_name: x\ntheme: {name: material, custom_dir: own}").write(
        "own/main.html", "{% block"
    ).commit()
    assert "main.html:1: a template of the theme fails" in team.refused("publish")
    assert runs(remote)[-1]["unreported"]
