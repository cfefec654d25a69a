import os

import pytest

from support import broken_links, row


@pytest.mark.verifies("P-28")
@pytest.mark.parametrize("folder", ["precious", ".", "..", "site_data", "docs_src", "link"])
def test_a_folder_that_we_did_not_build_is_never_replaced(project, folder):
    project.ledger(row()).write("precious/work.txt", "mine").ok("build")
    os.symlink("site", project.path / "link")
    before = project.files()
    project.refused("build", "--site-dir", folder)
    assert project.files() == before


def test_one_ledger_alone_gives_a_whole_site_and_changes_nothing_else(project):
    before = project.ledger(row(level="fail")).files()
    project.ok("build", "--strict")
    assert {name: content for name, content in project.files().items() if not name.startswith("site/")} == before
    assert "0 of 1 id verified" in project.text("")
    assert broken_links(project.path / "site") == set()


def test_flat_addresses(project):
    project.example().ok("build", "--offline")
    assert project.has("site/report/events/door/door_opened.html")
    assert '"url":"report/events/door/door_opened.html"' in project.read("site/report/report.json")
    assert broken_links(project.path / "site") == set()
