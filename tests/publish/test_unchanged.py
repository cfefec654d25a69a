import pytest

from proofsite.site import bulk
from support import Folder, row
from support.branches import BRANCH, add_to_branch, published

PAGE = "report/ledger/e/c/index.html"
COPIES_PAGES = """
from pathlib import Path

def on_config(config):
    global site
    site = Path(config.site_dir)

def %s(**others):
    for page in site.rglob("*.html"):
        page.with_suffix(".copy").write_bytes(page.read_bytes())
"""


@pytest.mark.parametrize("hashes", ["sha1", "sha256"])
def test_an_unchanged_page_is_not_written_and_stays_on_the_branch(project, tmp_path, monkeypatch, hashes):
    remote = Folder(tmp_path / "remote.git")
    remote.git("init", "--bare", f"--object-format={hashes}")
    project.git("init", f"--object-format={hashes}")
    project.git("remote", "add", "origin", remote.path)
    project.ledger(row("a"), row("c", domain="e")).commit()
    project.ok("publish")
    before = published(remote)
    written, write_file = [], bulk.write_file
    monkeypatch.setattr(bulk, "write_file", lambda path, content: (written.append(path), write_file(path, content)))
    project.ledger(row("a", "fail"), row("c", domain="e")).commit()
    project.ok("publish")
    assert any(path.endswith("report/ledger/d/a/index.html") for path in written)
    assert not any(path.endswith(PAGE) for path in written)
    after = published(remote)
    assert after.read(PAGE) == before.read(PAGE)
    assert "✗ failed" in after.read("report/ledger/d/a/index.html")
    assert {*after.read(".proofsite-files").split(), ".proofsite-files"} == after.files().keys()


def test_a_page_that_was_edited_on_the_branch_is_made_again(team, remote):
    team.ok("publish")
    good = published(remote).read(PAGE)
    add_to_branch(remote, PAGE, good.replace("verified", "VERIFIED"))
    team.ok("publish")
    assert published(remote).read(PAGE) == good


def test_a_file_that_the_site_no_longer_has_leaves_the_branch(team, remote):
    team.write("docs_src/old.txt", "text").commit()
    team.ok("publish")
    assert published(remote).has("old.txt")
    team.git("rm", "docs_src/old.txt")
    team.commit()
    team.ok("publish")
    assert not published(remote).has("old.txt")


def test_a_file_can_take_the_place_of_a_folder_and_back(team, remote):
    for name, gone in (("x/y.txt", ""), ("x", "docs_src/x"), ("x/y.txt", "docs_src/x")):
        if gone:
            team.git("rm", "-r", gone)
        team.write(f"docs_src/{name}", "text").commit()
        team.ok("publish")
        assert remote.git("ls-tree", "-r", "--name-only", BRANCH, "x") == name


@pytest.mark.parametrize("event", ["on_post_build", "on_shutdown"])
def test_a_hook_that_reads_the_site_finds_the_unchanged_pages_too(team, remote, event):
    team.ok("init")
    team.write("copy_pages.py", COPIES_PAGES % event).write(
        "mkdocs.yml", team.read("mkdocs.yml") + "hooks: [copy_pages.py]\n"
    )
    for level in ("none", "fail"):
        team.ledger(row("a", level), row("c", domain="e")).commit()
        team.ok("publish")
        assert published(remote).has(PAGE.replace(".html", ".copy"))
