import pytest

from support import case, row, task
from support.regions import refreshed, region


@pytest.mark.verifies("P-28")
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_every_other_byte_is_kept(docs, encoding):
    def text(count):
        return f"Café  \r\nSo {region('count ledger', count)}\t\n\r\nno end".encode(encoding)

    docs.write("README.md", text("9"))
    (docs.path / "README.md").chmod(0o640)
    docs.ok("generate")
    assert docs.files()["README.md"] == text("4")
    assert (docs.path / "README.md").stat().st_mode & 0o777 == 0o640


def test_a_block_takes_the_line_ends_and_indent_of_its_place(docs):
    text = refreshed(docs, f"- Item\r\n\r\n    {region('summary ledger')}\r\n")
    assert "\r\n    | Verdict | Ids |\r\n" in text
    assert "\n" not in text.replace("\r\n", "")


def test_a_region_that_starts_a_line_is_refreshed_with_a_warning(docs):
    assert "warning: README.md:1" in docs.write("README.md", region("count ledger") + " ids").ok("generate").err
    assert docs.read("README.md") == region("count ledger", "4") + " ids"


@pytest.mark.verifies("P-21")
def test_one_changed_row_names_each_stale_region_and_an_assert_outlives_generate(docs):
    docs.write(
        "README.md",
        f"So {region('count ledger verified')}.\n\nIt works. <!-- proofsite: assert ledger a verified -->\n",
    )
    docs.write("notes/x.md", f"\n\n{region('summary ledger')}\n").config("sync: notes/*.md\nrules: {failed: off}").ok(
        "generate"
    )
    docs.ok("check")
    result = docs.ledger(row("a", "none")).run("check")
    assert result.code == 1
    assert "README.md:1: stale region\n    | -1\n    | +0" in result.out
    assert "notes/x.md:3: stale region" in result.out
    docs.ok("generate")
    result = docs.run("check")
    assert (result.code, "docs in sync" in result.out) == (1, True)
    assert "README.md:3: ledger/d/a: The text asserts that a is verified, but it is unverified" in result.out
    docs.write("README.md", "It does not work yet.\n").ok("check")


def test_the_site_shows_fresh_values_and_leaves_the_files_alone(project):
    project.plan(task(test_names=["test_a.py"])).junit(case())
    text = f"# Home\n\n{region('count tests verified', '?')} **passed**, {region('link plan t')}.\n\n{region('table plan')}\n"
    project.write("docs_src/index.md", text).ok("build")
    assert "1 passed, t (✓ verified). Id Group Verdict Status t S1 ✓ verified done" in project.text("")
    assert project.read("docs_src/index.md") == text
