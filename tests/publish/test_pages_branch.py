from http.server import SimpleHTTPRequestHandler

import pytest

from support import served
from support.branches import BRANCH, add_to_branch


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
