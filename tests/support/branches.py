"""A remote's pages branch."""

import json
import tempfile
from pathlib import Path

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


def merge(team, *rows):
    """Commit, maybe with other rows, and push to main."""
    commit = (team.ledger(*rows) if rows else team).commit()
    team.git("push", "--force", "origin", "HEAD:refs/heads/main")
    return commit


def job(remote, commit, shallow=True):
    """A fresh clone with one commit checked out, as CI makes it."""
    folder = Folder(Path(tempfile.mkdtemp(prefix="job-", dir=remote.path.parent)))
    folder.git("init")
    folder.git("remote", "add", "origin", remote.path.as_uri())
    folder.git("fetch", *(["--depth=1"] if shallow else []), "origin", commit)
    folder.git("checkout", "--detach", commit)
    return folder


def verdicts(remote, path="report/report.json"):
    return {item["id"]: item["verdict"] for item in json.loads(remote.git("show", f"{BRANCH}:{path}"))["items"]}
