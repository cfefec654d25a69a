import shutil

import pytest

from proofsite.pipeline import open_project
from proofsite.site import watching
from proofsite.site.content import Content, Request
from proofsite.site.watching import Watcher
from support import junit


@pytest.fixture(autouse=True)
def no_rests(monkeypatch):
    """Every question gets a fresh look, and a file that was written just before a build is not doubted."""
    monkeypatch.setattr(watching, "_REST", 0)
    monkeypatch.setattr(watching, "_CLOCK_SLACK", 0)


def watched(folder, meanwhile=lambda: None, watcher=None):
    """A watcher that has seen a project read and judged."""
    watcher = watcher or Watcher(str(folder.path / "site"))
    watcher.begin()
    project = open_project(folder.path)
    watcher.follow(project)
    Content(Request(project), True, "")
    meanwhile()
    watcher.end(is_whole=True)
    return watcher


CHANGES = {
    "a covered file": lambda rig: rig.write("src/door.py", "22\n"),
    "a new covered file": lambda rig: rig.write("src/door_new.py", ""),
    "a covered file is deleted": lambda rig: rig.remove("src/door.py"),
    "a test's file": lambda rig: rig.write("tests/test_a.py", "22\n"),
    "the records are deleted": lambda rig: shutil.rmtree(rig.path / "proof"),
    "a new record": lambda rig: rig.write("proof/plan/deep/b.record.jsonl", ""),
    "a first receipt": lambda rig: rig.write(".proofsite/receipts/a.json", "{}"),
    "first results": lambda rig: rig.write("results/rig.xml", junit()),
    "data that no source reads": lambda rig: rig.write("site_data/a/b/c.csv", ""),
    "a first doc": lambda rig: rig.write("docs_src/a/b.md", ""),
    "a first mkdocs.yml": lambda rig: rig.write("mkdocs.yml", ""),
}


@pytest.mark.parametrize("in_git", [False, True])
def test_each_kind_of_input_is_followed(rig, tmp_path, in_git):
    if in_git:
        rig.in_git()
    shutil.copytree(rig.recorded().path, tmp_path / "before")
    for name, change in CHANGES.items():
        watcher = watched(rig)
        assert not watcher.has_changed(), name
        change(rig)
        assert watcher.has_changed(), name
        shutil.rmtree(rig.path)
        shutil.copytree(tmp_path / "before", rig.path)


def test_a_commit_and_a_covered_file_that_comes_back_are_changes(rig):
    watcher = watched(rig.in_git().recorded().remove("src/door.py"))
    rig.write("src/door.py", "1\n")
    assert watcher.has_changed()
    watched(rig, watcher=watcher)
    rig.commit()
    assert watcher.has_changed()


@pytest.mark.parametrize("name", ["site_data/plan.json", "src/door.py"])
def test_a_change_during_a_build_leads_to_one_more(rig, name):
    def another_program_writes():
        rig.spawn("sh", "-c", f"sleep 0.05; echo >> {name}", check=True)

    watcher = watched(rig.recorded(), another_program_writes)
    assert watcher.has_changed()
    assert not watched(rig, watcher=watcher).has_changed()


@pytest.mark.parametrize("in_git", [False, True])
def test_what_no_verdict_rests_on_leads_to_no_build(rig, in_git):
    if in_git:
        rig.in_git()
    rig.recorded().write("debug.log", "").write("docs_src/index.md", "# Home")
    watcher = watched(rig, lambda: rig.write("docs_src/by_a_plugin.md", "# Made in each build"))
    for name in ("debug.log", "node_modules/a/b.js", ".venv/lib/site-packages/a.py", "site/index.html"):
        rig.write(name, "more")
    assert not watcher.has_changed()
