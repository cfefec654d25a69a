import errno
import os
import resource
import subprocess
import sys
from itertools import groupby

import pytest

from proofsite.files import safe_writes
from proofsite.site import bulk
from support import PROOFSITE, row
from support.kills import kills

# Runs a command, and looks at the site just before each rename or removal: a kill there would leave what it sees.
WATCHING = """
import os, sys
from proofsite.cli.main import main
def look(event, arguments):
    if event in ("os.rename", "os.remove", "os.rmdir", "shutil.rmtree"):
        names = [name for name in ("old", "new") if os.path.exists(f"site/report/ledger/d/{name}/index.html")]
        print(" ".join(names or ["none"]) + os.linesep, end="")  # In one piece, since several threads delete.
sys.addaudithook(look)
main()
"""
README = "Before <!-- proofsite: count ledger -->%s<!-- /proofsite --> after.\n"


def test_a_killed_build_leaves_a_whole_site(project, monkeypatch):
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "1800000000")
    project.ledger(row("new")).ok("build")
    new = project.files("site")
    project.ledger(row("old")).ok("build")
    old = project.files("site")
    project.ledger(row("new"))
    for _ in kills(project, "build", 70):
        assert project.files("site") in (old, new)
        project.ledger(row("old")).ok("build")
        assert sorted(os.listdir(project.path)) == ["site", "site_data"]
        project.ledger(row("new"))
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


def test_a_full_disk_loses_nothing(project, monkeypatch):
    def full(*arguments):
        raise OSError(errno.ENOSPC, "No space left on device")

    project.ledger(*(row(f"e{n}") for n in range(1200))).write("README.md", README % 0).ok("generate")
    project.ok("build")
    before = project.write("README.md", README % 0).files()
    write_file = bulk.write_file
    monkeypatch.setattr(bulk, "write_file", lambda path, data: (full if "e1150" in path else write_file)(path, data))
    monkeypatch.setattr(os, "link", full)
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


def test_there_is_no_moment_between_the_old_site_and_the_new(project):
    project.ledger(row("old")).ok("build")
    done = project.ledger(row("new")).spawn(sys.executable, "-c", WATCHING, "build", check=True)
    assert [site for site, _ in groupby(done.stdout.splitlines())] == ["old", "new"]


def test_a_write_that_the_system_cuts_short_leaves_the_file_as_it_was(project):
    text = README % 0 + "More prose.\n" * 1000
    project.ledger(row()).ok("generate")
    done = project.write("README.md", text).spawn(
        *PROOFSITE, "generate", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096))
    )
    assert (done.returncode, "File too large" in done.stderr) == (2, True)
    assert project.read("README.md") == text
