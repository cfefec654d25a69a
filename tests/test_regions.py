import pytest

from support import case, row, task

END = "<!-- /proofsite -->"


def region(words, content=""):
    return f"<!-- proofsite: {words} -->{content}{END}"


@pytest.fixture
def docs(project):
    project.ledger(row("a"), row("b", "none"), row("c", "feed", domain="Two words"), row("x", camera="no"))
    scenes = [
        {"id": "s1", "mockRuntimeStatus": "mock-runtime-pass"},
        {"id": "s2", "mockRuntimeStatus": "mock-runtime-fail"},
    ]
    return project.write("site_data/v.json", scenes)


def refreshed(project, text):
    project.write("README.md", text).ok("generate")
    project.ok("check", "--only", "sync")
    return project.read("README.md")


@pytest.mark.parametrize(
    ("words", "content"),
    [
        ("count ledger", "4"),
        ("count ledger counted", "3"),
        ("count ledger verified", "1"),
        ("count ledger verified partial", "2"),
        ("count ledger status=none,feed", "2"),
        ("count ledger status=fail", "0"),
        ("count ledger group='two words'", "1"),
        ("count validation layer=mockRuntimeStatus verified", "1"),
        ("count validation verified", "0"),
        ("count validation layer=mockRuntimeStatus status=mock-runtime-fail", "1"),
        ("count validation layer=mock-runtime-pass", "1"),
        ("count validation layer='Real environment:not-run'", "2"),
        ("link ledger a", "[a](docs_src/report/ledger/d/a.md) (✓ verified)"),
        ("summary ledger group=d", "1 of 2 verified"),
        ("count tests verified", "(see the site)"),
    ],
)
def test_inline_regions(docs, words, content):
    assert refreshed(docs, f"So {region(words, '?')}.\n") == f"So {region(words, content)}.\n"


@pytest.mark.parametrize(
    ("words", "line"),
    [
        ("summary ledger", "| **Verified** | **1 of 3** |"),
        ("summary validation", "| Mock runtime | 1 of 2 |"),
        ("table ledger unverified", "| [b](docs_src/report/ledger/d/b.md) | d | ○ unverified | none |\n\n<!--"),
        ("table ledger failed", "No item matches."),
        ("legend ledger", "| <code>feed</code> | ◐ partial |"),
        ("legend plan", "hermetic-green"),
    ],
)
def test_block_regions(docs, words, line):
    assert line in refreshed(docs, region(words, "\nold\n") + "\n")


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


@pytest.mark.parametrize(
    "place",
    [
        "- So %s",
        "| a |\n|---|\n| %s |",
        "> So %s",
        "!!! note\n\n    So %s",
        "# So %s",
        "[^1]: A\n\n    So %s",
        "!!!tip\n\n    So %s",
    ],
)
def test_regions_work_in_containers(docs, place):
    assert refreshed(docs, place % region("count ledger")) == place % region("count ledger", "4")


@pytest.mark.parametrize("place", ["```md\n%s\n```", "~~~\n%s", "    %s", "So `%s`", "- a\n\n  ```\n  %s\n  ```"])
def test_examples_in_code_are_left_alone(docs, place):
    text = place % region("count nowhere", "99")
    assert refreshed(docs, text) == text


def test_a_region_that_starts_a_line_is_refreshed_with_a_warning(docs):
    assert "warning: README.md:1" in docs.write("README.md", region("count ledger") + " ids").ok("generate").err
    assert docs.read("README.md") == region("count ledger", "4") + " ids"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("So <!-- proofsite: count ledger -->1\n\nPrecious.", "never closed"),
        (f"So <!-- proofsite: count ledger -->1, precious {region('count ledger')}", "never closed"),
        (f"So <!-- proofsite: count ledger -->1\n\nPrecious. {END}", "over text that it would replace"),
        (f"<!-- proofsite: summary ledger -->\n\nPrecious.\n\nSo <!-- proofsit: count x -->1{END}", "over text"),
        ("<!--- proofsite: assert ledger a --->", "incomplete"),
        ("So <!-- proofsite: count ledger", "never ends"),
        (f"So {END}", "closes no region"),
        (region("cuont ledger"), 'did you mean "count"?'),
        (region("count 'ledger"), "as in a shell"),
        (region("count"), "names no source"),
        (region("count legder"), 'did you mean "ledger"?'),
        (region("count ledger feed"), "not a verdict"),
        (region("count ledger status=fed"), 'did you mean "feed"?'),
        (region("count ledger group=z"), "no group"),
        (region("count ledger colour=red"), "unknown argument"),
        (region("count validation layer=x verified"), "no layer"),
        (region("link ledger zz"), 'no id "zz"'),
        ("So " + region("table ledger"), "line of its own"),
    ],
)
def test_a_bad_marker_names_its_line_and_eats_nothing(docs, text, message):
    before = docs.write("README.md", f"# Title\n\n{text}\n").files()
    for command in ("generate", "check", "build"):
        problems = docs.refused(command)
        assert problems.startswith("README.md:3: ")
        assert message in problems
    assert docs.files() == before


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


@pytest.mark.parametrize(
    ("claim", "holds"),
    [("a verified", True), ("b verified partial", False), ("b status=none group=D", True), ("gone verified", False)],
)
def test_assertions(docs, claim, holds):
    assert len(docs.write("README.md", f"<!-- proofsite: assert ledger {claim} -->").findings("assertion")) == 1 - holds


def test_the_site_shows_fresh_values_and_leaves_the_files_alone(project):
    project.plan(task(test_names=["test_a.py"])).junit(case())
    text = f"# Home\n\n{region('count tests verified', '?')} **passed**, {region('link plan t')}.\n\n{region('table plan')}\n"
    project.write("docs_src/index.md", text).ok("build")
    assert "1 passed, t (✓ verified). Id Group Verdict Status t S1 ✓ verified done" in project.text("")
    assert project.read("docs_src/index.md") == text


def test_ids_in_docs_link_to_their_pages_and_back(project):
    project.plan(task("1.F1", title="After 1.F2, not 1.F22."), task("1.F2"))
    project.config("sources: {plan: {kind: plan, path: site_data/plan.json, id_pattern: '\\d\\.[FRE]\\d+|S\\d'}}")
    project.write("docs_src/guide.md", "# Guide\n\nSee `1.F1` in `S1`,\nnot `1.F9` or `x1.F9`.\n\n```\n1.F2\n```\n").ok(
        "build"
    )
    links = [link["href"] for link in project.page("guide/").select("article a:has(code)")]
    assert links == ["../report/plan/s1/1.f1/", "../report/plan/s1/"]
    page = project.page("report/plan/s1/1.f1/")
    assert [link.text for link in page.select(".ps-page > p a, .ps-page li a")] == ["1.F2", "Guide"]
    (finding,) = project.findings("unknown-id")
    assert (finding["id"], finding["file"], finding["line"]) == ("1.F9", "docs_src/guide.md", 4)


def test_an_assert_that_claims_nothing_is_refused(docs):
    assert "claims nothing" in docs.write("README.md", "<!-- proofsite: assert ledger a group=d -->").refused()


def test_no_id_is_unknown_while_its_source_is_absent(project):
    project.config("sources: {t: {kind: tests, path: none.xml, optional: true, id_pattern: 'test_.*'}}")
    assert project.write("README.md", "`test_a`").findings("unknown-id") == []
