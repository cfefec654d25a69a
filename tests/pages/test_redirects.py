import pytest

from support import broken_links, row
from support.runs import rebuild


@pytest.mark.verifies("P-23")
def test_a_removed_id_leaves_its_verdict_and_none_of_its_notes_and_may_return(project):
    rebuild(project.ledger(row("steady"), row("a", "fail", domain="e", notes="PRIVATE")))
    rebuild(project.ledger(row("steady")))
    rebuild(project.ledger(row("steady"), row("other")))
    assert "Removed on" in project.text("report/ledger/e/")
    assert "was ✗ failed (fail)" in project.text("report/ledger/e/a/")
    assert not any(b"PRIVATE" in content for content in project.files("site").values())
    rebuild(project.ledger(row("steady"), row("a", domain="e")))
    assert project.text("report/ledger/e/a/").count("Added as ✓ verified (id)") == 1
    assert "Removed while ✗ failed" in project.text("report/ledger/e/a/")


def test_addresses_of_pages_that_are_no_ids_live_on(project):
    project.write("docs_src/index.md", "# Home").write("docs_src/old.md", "# Old")
    rebuild(project.ledger(row("X"), row("x"), *(row(f"e{n}") for n in range(500))))
    before = project.files("site").keys()
    (project.path / "docs_src/old.md").unlink()
    rebuild(project.ledger(row("x")))
    assert before <= project.files("site").keys()


@pytest.mark.verifies("P-23")
def test_addresses_outlive_a_change_of_url_style_and_docs_may_link_to_a_removed_id(project):
    project.write("mkdocs.yml", "site_name: x\ntheme: material\n").write(
        "docs_src/index.md", "[a](report/ledger/d/a.md)"
    )
    rebuild(project.ledger(row("a"), row("b")))
    before = project.files("site").keys()
    project.write("mkdocs.yml", project.read("mkdocs.yml") + "use_directory_urls: false").ledger(row("b"))
    for _ in range(2):
        project.ok("build", "--strict", "--previous", "site")
        assert before <= project.files("site").keys()
    assert broken_links(project.path / "site") == set()
