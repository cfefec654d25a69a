"""Kills, a full disk, and runs at once."""

import errno
import os
import signal
import subprocess
import sys

import pytest

from proofsite.files import safe_writes
from proofsite.site import content
from support import PROOFSITE, Folder, row

# Runs a command, and dies just before its Nth change to the disk or start of git.
DYING = """
import os, sys
from proofsite.cli.main import main
left, how = int(sys.argv.pop(1)), int(sys.argv.pop(1))
def count(event, arguments):
    global left
    if event in ("os.rename", "os.remove", "os.mkdir", "os.rmdir", "subprocess.Popen") or (event == "open" and arguments[2] & os.O_WRONLY):
        left -= 1
        if left == 0:
            os.kill(os.getpid(), how)
sys.addaudithook(count)
main()
"""
README = "Before <!-- proofsite: count ledger -->%s<!-- /proofsite --> after.\n"
# PROOFSITE_KILL_STEP=1 tries every moment.
STEP = int(os.environ.get("PROOFSITE_KILL_STEP", "0"))


def kills(project, command, step, how=signal.SIGKILL):
    """Kill the command later and later, until it gets to its end."""
    for moment in range(1, 10_000, STEP or step):
        done = project.spawn(sys.executable, "-c", DYING, str(moment), str(int(how)), command)
        if done.returncode == 0:
            assert moment > 1
            return
        yield done


def test_a_killed_build_leaves_a_whole_site(project, monkeypatch):
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "1800000000")
    project.ledger(row("new")).ok("build")
    new = project.files("site")
    project.ledger(row("old")).ok("build")
    old = project.files("site")
    project.ledger(row("new"))
    for _ in kills(project, "build", 70):
        assert project.files("site") in (old, new)
        project.ok("build")
        assert sorted(os.listdir(project.path)) == ["site", "site_data"]
    assert project.files("site") == new


def test_a_killed_generate_cuts_no_file_short(project):
    new = project.ledger(row("a"), row("b")).write("README.md", README % 0).ok("generate") and project.files()

    def reset():
        project.ledger(row("old", domain="gone")).ok("generate")
        return project.ledger(row("a"), row("b")).files()

    old = reset()
    for _ in kills(project, "generate", 4):
        whole = {name: content for name, content in project.files().items() if not name.endswith(safe_writes.TEMPORARY)}
        assert all(content in (old.get(name), new.get(name)) for name, content in whole.items())
        project.ok("generate")
        assert project.files() == new
        reset()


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


def test_ctrl_c_ends_quietly(project):
    for done in kills(project.ledger(row()), "build", 60, signal.SIGINT):
        assert (done.returncode, done.stderr) == (130, "")
        assert not project.has(".site.proofsite-new")


def test_a_closed_pipe_ends_quietly(project):
    project.ledger(*(row(f"e{n}") for n in range(2000)))
    with subprocess.Popen(
        [*PROOFSITE, "export"], cwd=project.path, stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as process:
        process.stdout.read(1)
        process.stdout.close()
        assert (process.wait(), process.stderr.read()) == (141, b"")


def test_a_full_disk_loses_nothing(project, monkeypatch):
    def full(*arguments):
        raise OSError(errno.ENOSPC, "No space left on device")

    project.ledger(*(row(f"e{n}") for n in range(1200))).write("README.md", README % 0).ok("generate")
    project.ok("build")
    before = project.write("README.md", README % 0).files()
    write_file = content.write_file
    monkeypatch.setattr(content, "write_file", lambda path, data: (full if "e1150" in path else write_file)(path, data))
    monkeypatch.setattr(os, "fsync", full)
    for command in ("build", "generate"):
        assert "No space left on device" in project.refused(command)
    assert project.files() == before


def test_without_an_atomic_swap_the_next_run_brings_the_old_site_back(project, monkeypatch):
    monkeypatch.setattr(safe_writes, "_exchange", lambda *folders: False)
    project.ledger(row()).ok("build")
    project.ok("build")
    before = project.files("site")
    (project.path / "site").rename(project.path / ".site.proofsite-old")
    project.ledger(row(level="nope")).refused("build")
    assert project.files("site") == before


@pytest.mark.parametrize("command", ["build", "generate"])
def test_runs_at_once(project, command):
    project.ledger(*(row(f"e{n}") for n in range(1200)))
    running = [subprocess.Popen([*PROOFSITE, command], cwd=project.path, stderr=subprocess.DEVNULL) for _ in range(3)]
    assert [process.wait() for process in running] == [0, 0, 0]
    assert sum("/d/e" in name for name in project.files()) == 1200


@pytest.mark.parametrize("folder", ["precious", ".", "..", "site_data", "docs_src", "link"])
def test_a_folder_that_we_did_not_build_is_never_replaced(project, folder):
    project.ledger(row()).write("precious/work.txt", "mine").ok("build")
    os.symlink("site", project.path / "link")
    before = project.files()
    project.refused("build", "--site-dir", folder)
    assert project.files() == before


def test_no_name_leads_outside_the_output(tmp_path):
    names = ["..", "../../../../x", "/tmp/x", "..\\..\\x", "go", "-", "report.json"]
    project = Folder(tmp_path / "a/b/c/project").ledger(*(row(name, domain=name) for name in names), name="l.tsv")
    project.config({"sources": {name: {"kind": "ledger", "path": "l.tsv"} for name in names}})
    project.ok("generate")
    project.ok("build")
    inputs = {
        name
        for name in Folder(tmp_path).files()
        if not name.startswith(("a/b/c/project/site/", "a/b/c/project/docs_src/report/"))
    }
    assert inputs == {"a/b/c/project/l.tsv", "a/b/c/project/proofsite.yml"}
    assert all(project.has(f"site/{item['url']}index.html") for item in project.export()["items"])
