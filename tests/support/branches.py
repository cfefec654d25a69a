"""A remote's pages branch."""

import json

from support import Folder

BRANCH = "proofsite-pages"


def published(remote):
    """The branch, unpacked."""
    site = Folder(remote.path.with_name(remote.git("rev-parse", BRANCH)))
    site.spawn("tar", "-x", input=remote.spawn("git", "archive", BRANCH, text=False).stdout, text=False, check=True)
    return site


def runs(remote):
    return json.loads(published(remote).read("report/report.json"))["history"]["runs"]


def clone(team, name):
    team.git("clone", ".", team.path.with_name(name))
    other = Folder(team.path.with_name(name))
    other.git("remote", "set-url", "origin", team.git("remote", "get-url", "origin"))
    return other


def add_to_branch(remote, name, content):
    other = Folder(remote.path.with_name("by-hand"))
    other.git("init", f"--initial-branch={BRANCH}")
    other.spawn("git", "pull", str(remote.path), BRANCH)
    other.write(name, content).git("add", "-A")
    other.git("commit", "-m", "By hand")
    other.git("push", remote.path, BRANCH)
