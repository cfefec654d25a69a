import os

import pytest

from support import row

PAGE = "site/report/ledger/{}/index.html"
A, B = PAGE.format("d/a"), PAGE.format("e/b")
SIGNS_AND_FAILS = """
from pathlib import Path

def on_post_build(config):
    for page in Path(config.site_dir).rglob("*.html"):
        with page.open("a") as stream:
            stream.write("signed")
    if Path("stop").exists():
        raise SystemExit(3)
"""


@pytest.fixture
def built(project):
    project.ledger(row("a"), row("b", domain="e")).ok("build")
    return project


def inode(project, name):
    return (project.path / name).stat().st_ino


def pages(project, site):
    return {name: content for name, content in project.files(site).items() if name.startswith("report/ledger/")}


def test_an_unchanged_page_is_the_same_file_and_the_site_is_that_of_a_first_build(built):
    before = inode(built, A), inode(built, B)
    built.ledger(row("a", "fail"), row("b", domain="e")).ok("build")
    assert inode(built, A) != before[0]
    assert inode(built, B) == before[1]
    built.ok("build", "--site-dir", "fresh")
    assert pages(built, "site") == pages(built, "fresh")


def test_a_page_that_was_edited_is_made_again_though_its_size_and_time_are_the_same(built):
    page, good = built.path / B, built.read(B)
    status = page.stat()
    built.write(B, good.replace("verified", "VERIFIED"))
    os.utime(page, ns=(status.st_atime_ns, status.st_mtime_ns))
    built.ok("build")
    assert built.read(B) == good


def test_neither_a_link_nor_an_unreadable_page_is_taken_over(built):
    (built.path / A).rename(built.path / "elsewhere")
    (built.path / A).symlink_to(built.path / "elsewhere")
    mode = (built.path / B).stat().st_mode
    (built.path / B).chmod(0o400)
    built.ok("build")
    assert [(built.path / page).lstat().st_mode for page in (A, B)] == [mode, mode]


def test_pages_are_written_where_there_are_no_hard_links(built, monkeypatch):
    def refuse(*arguments):
        raise PermissionError

    before = pages(built, "site")
    monkeypatch.setattr(os, "link", refuse)
    built.ok("build")
    assert pages(built, "site") == before


def test_a_hook_that_edits_pages_cannot_reach_those_of_the_earlier_site(built):
    built.ok("init")
    built.ok("build")
    before = built.files("site")
    built.write("sign.py", SIGNS_AND_FAILS).write("stop", "")
    built.write("mkdocs.yml", built.read("mkdocs.yml") + "hooks: [sign.py]\n")
    with pytest.raises(SystemExit):
        built.run("build")
    assert built.files("site") == before
