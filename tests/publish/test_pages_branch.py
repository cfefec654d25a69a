import json
import re
from http.server import SimpleHTTPRequestHandler

import pytest

from support import REPOSITORY, Folder, row, served
from support.branches import BRANCH, add_to_branch, job, merge, published, runs


def test_the_working_tree_and_index_stay_as_they_are(team):
    team.write("staged.txt", "x").git("add", "staged.txt")
    before = {
        name: content for name, content in team.files().items() if not name.startswith(".git/") or name == ".git/index"
    }
    team.ok("publish")
    assert {
        name: content for name, content in team.files().items() if name in before or not name.startswith(".git/")
    } == before


@pytest.mark.parametrize(
    ("name", "message"),
    [("index.html", "did not put there"), ("mkdocs.yml", "sources"), ("report/report.json", "not a whole")],
)
def test_someone_elses_branch_is_left_alone(team, remote, name, message):
    add_to_branch(remote, name, "theirs")
    assert message in team.refused("publish")
    assert remote.git("rev-list", "--count", BRANCH) == "1"


def test_refusals(team, remote):
    assert "git remote add nowhere" in team.refused("publish", "--remote", "nowhere")
    assert "git ls-remote" in team.refused("publish", "--remote", "./missing.git")
    assert "checked out" in team.refused("publish", "--branch", "main")
    (remote.write("hooks/pre-receive", "#!/bin/sh\nexit 1\n").path / "hooks/pre-receive").chmod(0o755)
    assert "push was refused" in team.refused("publish")


class WantsLogin(SimpleHTTPRequestHandler):
    def do_GET(self):
        self.send_response(401)
        self.send_header("WWW-Authenticate", "Basic")
        self.end_headers()

    def log_message(self, *arguments):
        pass


def test_a_secret_in_a_remote_is_in_no_message(team, monkeypatch):
    monkeypatch.setenv("GIT_TERMINAL_PROMPT", "0")
    with served(team.path, WantsLogin) as url:
        with_token = url.replace("//", "//SECRET@") + "/r.git"
        team.git("remote", "add", "named", with_token)
        for remote in ("named", with_token, f"{url}/r.git?token=SECRET", "SECRET@nowhere"):
            assert "SECRET" not in team.refused("publish", "--remote", remote)
            assert "SECRET" not in team.refused("publish", "--remote", remote, "--branch", "main")


@pytest.mark.parametrize("config", ["x/proofsite.yml", "x/site_data/live.tsv"])
def test_a_branch_with_a_project_in_a_sub_folder_is_never_published_onto(project, remote, config):
    inner = Folder(project.path / "x")
    project.write(config, "").commit()
    project.git("remote", "add", "origin", remote.path)
    project.git("switch", "--detach")
    tip = merge(project.write("later", ""))
    project.git("switch", "--detach", "HEAD~")
    assert "holds a project's sources" in inner.ledger(row()).refused("publish", "--branch", "main")
    assert remote.git("rev-parse", "main") == tip


def test_a_deleted_branch_is_noticed_even_by_a_fresh_clone(team, remote):
    commit = merge(team)
    team.ok("publish")
    remote.git("branch", "-D", BRANCH)
    assert "--start-over" in job(remote, commit).refused("publish")
    # A team may have deleted the branch to be rid of what it held.
    assert remote.git("ls-tree", f"refs/proofsite/{BRANCH}") == ""
    remedy = re.search("run `git (.*?)`", team.refused("publish"))[1]
    team.git(*remedy.split())
    merge(team)
    team.ok("publish")
    assert len(runs(remote)) == 2
    remote.git("branch", "-D", BRANCH)
    assert "as its first run" in team.ok("publish", "--start-over").err


def test_a_host_that_takes_only_branches_still_gets_the_site(team, remote):
    hook = remote.write("hooks/update", '#!/bin/sh\ncase "$1" in refs/heads/*) ;; *) exit 1;; esac\n')
    (hook.path / "hooks/update").chmod(0o755)
    team.ok("publish")
    remote.git("branch", "-D", BRANCH)
    assert "was deleted" in team.refused("publish")


def test_commits_are_signed_if_git_is_set_to_sign(team, remote):
    status = "[GNUPG:] SIG_CREATED "
    signature = "-----BEGIN PGP SIGNATURE-----\\nmade up\\n-----END PGP SIGNATURE-----\\n"
    team.write(".git/sign", f"#!/bin/sh\ncat > /dev/null\nprintf '\\n{status}' >&2\nprintf -- '{signature}'\n")
    (team.path / ".git/sign").chmod(0o755)
    team.git("config", "commit.gpgSign", "yes")
    team.git("config", "gpg.program", "false")
    assert "failed to sign" in team.refused("publish")
    team.git("config", "gpg.program", team.path / ".git/sign")
    team.ok("publish")
    assert "gpgsig -----BEGIN" in remote.git("cat-file", "commit", BRANCH)


def test_a_folder_that_git_distrusts_is_named_as_that(team, monkeypatch):
    monkeypatch.setenv("GIT_TEST_ASSUME_DIFFERENT_OWNER", "1")
    assert "git distrusts this folder, as another user owns it" in team.refused("publish")


@pytest.mark.verifies("P-29")
def test_a_stored_branch_with_a_release_and_a_report_in_parts_opens_whole(project, remote):
    sample = Folder(REPOSITORY / "tests/formats/2-branch")
    stored = sample.files("pages")
    for name, content in stored.items():
        add_to_branch(remote, name, content)
    project.config(sample.read("proofsite.yml")).write("r.csv", sample.read("r.csv")).commit()
    project.git("remote", "add", "origin", remote.path)
    merge(project)
    project.ok("publish")
    site = published(remote)
    whole = json.loads(b"".join(stored[f"report/report.json.{number}"] for number in (1, 2)))
    assert runs(remote)[:2] == whole["history"]["runs"]
    assert "url=../../../rows/all/a/" in site.read("report/old/all/a/index.html")
    assert "old: 1 of 2" in site.page("report/-/releases/", site=".").text
    assert site.files()["releases/1.0/report.json"] == stored["releases/1.0/report.json"]
    project.ok("check", "--only", "rules", "--against", "release:1.0", "--only-new")


def test_a_branch_of_a_later_format_is_refused_as_that_and_stays_as_it_is(team, remote):
    add_to_branch(remote, "report/report.json", {"format": 3})
    add_to_branch(remote, "releases/1.0/release.json", {"title": "1.0"})
    before = remote.git("rev-parse", BRANCH)
    for options in ([], ["--start-over"], ["--take-over"], ["--release", "2.0"]):
        assert "it has format 3, and this proofsite reads up to format 2" in team.refused("publish", *options)
    assert remote.git("rev-parse", BRANCH) == before
