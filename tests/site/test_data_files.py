import os
import sys

import pytest

from support import broken_links, case, junit, ledger, row

SOURCES = """
hide_fields: owner  # SECRET
sources:
  events: {kind: ledger, path: [docs/data/*.tsv, elsewhere/more.tsv], catalog: docs/catalog.tsv}
  unit: {kind: tests, path: docs/junit.xml}
"""


def build(project, is_plain):
    project.write("mkdocs.yml", "site_name: Team\ntheme: {name: material}\nplugins: [proofsite]\n")
    if is_plain:
        done = project.spawn(sys.executable, "-m", "mkdocs", "build", "--strict")
        assert done.returncode == 0, done.stderr
    else:
        project.ok("build", "--strict")
    assert [name for name, content in project.files("site").items() if b"SECRET" in content] == []
    assert broken_links(project.path / "site") == set()


@pytest.mark.parametrize("is_plain", [False, True])
def test_no_file_that_a_source_reads_is_copied_and_a_link_leads_to_its_source(project, is_plain):
    project.config(SOURCES).ledger(row("a", owner="SECRET"), name="docs/data/live.tsv")
    project.ledger(row("b", owner="SECRET"), name="elsewhere/more.tsv")
    project.write("docs/catalog.tsv", "domain\tid\towner\nd\ta\tSECRET\nd\tb\tSECRET\n")
    project.write("docs/junit.xml", junit(case(), "<system-out>SECRET</system-out>"))
    project.write("docs/index.md", "# Home\n\n[data](data/live.tsv) [other](other.csv)\n").write("docs/other.csv", "a")
    os.symlink("../elsewhere", project.path / "docs/linked")
    os.symlink("../proofsite.yml", project.path / "docs/settings.txt")
    os.link(project.path / "elsewhere/more.tsv", project.path / "docs/twin.txt")
    build(project, is_plain)
    assert [link["href"] for link in project.page("").select("article p a")][-2:] == ["report/events/", "other.csv"]


def test_discovered_files_are_not_copied_but_the_pictures_beside_them_are(project):
    project.config("hide_fields: owner").write("docs/data/live.tsv", ledger(row(owner="SECRET")))
    project.write("docs/data/rig.png", "picture").write("docs/index.md", "[data](data/live.tsv)")
    os.symlink("docs/data", project.path / "site_data")
    build(project, is_plain=False)
    assert list(project.files("site/data")) == ["rig.png"]
