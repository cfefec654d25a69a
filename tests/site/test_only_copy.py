import sys

from proofsite.history.report_parts import in_parts
from support import row
from support.runs import rebuild


def test_a_plain_build_does_not_replace_the_only_copy_of_a_history(project, monkeypatch):
    project.ledger(row("a")).write("mkdocs.yml", "site_name: x\ntheme: material\nplugins: [proofsite]\ndocs_dir: d")
    project.write("d/index.md", "# Home").ok("build")
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "1767225600")
    project.ok("build", "--site-dir", "other")
    monkeypatch.delenv("SOURCE_DATE_EPOCH")
    project.ok("build")
    rebuild(project.ledger(row("b")))
    before = project.files("site")
    assert "build with `--previous site`" in project.refused("build")
    assert "history of 2 runs" in project.refused("build", "--previous", "other")
    assert "only copy" in project.spawn(sys.executable, "-m", "mkdocs", "build").stderr
    assert project.files("site") == before


def test_nor_does_a_build_on_an_older_copy_of_that_history(project):
    rebuild(project.ledger(row("a")))
    project.write("old.json", project.read("site/report/report.json"))
    for name in "bc":
        project.ledger(row(name)).ok("build", "--previous", "old.json")
    rebuild(project.ledger(row("d")))
    assert "history of 3 runs" in project.refused("build", "--previous", "old.json")


def test_a_site_that_went_on_from_git_is_only_a_copy(project):
    rebuild(project.ledger(row("a")))
    project.commit()
    project.git("add", "--force", "site")
    project.git(
        "branch", "pages", project.git("commit-tree", project.git("write-tree", "--prefix=site"), "-m", "Pages")
    )
    assert len(rebuild(project.ledger(row("b")))["runs"]) == 2
    project.ok("build", "--previous", "pages")
    project.ok("build")
    assert "first run on record" in project.text("report/")


def test_a_history_in_parts_or_of_a_later_format_is_not_replaced_either(project):
    rebuild(project.ledger(row("a")))
    rebuild(project.ledger(row("b")))
    for ending, content in in_parts(project.read("site/report/report.json").encode(), 500):
        project.write(f"site/report/report.json{ending}", content)
    assert "history of 2 runs" in project.refused("build")
    assert "it has format 3" in project.write("site/report/report.json", {"format": 3}).refused("build")
