import pytest

from support import broken_links
from support.markdown import LEDGER, with_source, with_tests

PAGE = "docs_src/spec.md"


def marks(project):
    """Each verdict on the page, with the end of the address that it leads to."""
    project.ok("build", "--strict")
    assert broken_links(project.path / "site") == set()
    found = project.page("spec/").select("article a .ps-mark")
    return [(mark.get_text(), mark.find_parent("a")["href"].split("/", 3)[3]) for mark in found]


def published(project):
    project.ok("generate")
    project.ok("build")
    files = project.files("site") | project.files("docs_src/report")
    return b"".join(content for name, content in files.items() if not name.startswith("assets/")).decode(
        errors="replace"
    )


def test_each_id_shows_its_verdict_and_links_to_its_page(project):
    text = "# Spec\n\n## R-1: Locks\n\nUnlike R-2.\n\n```\nR-2\n```\n\n# Rest\n\n- **R-2**: Opens\n\n| ID |\n|---|\n| `door` |\n"
    with_tests(project, text, {"R-1": "", "R-2": "failure"}, name=PAGE)
    assert marks(project) == [
        ("✓ verified", "spec/r-1/"),
        ("✗", "rest/r-2/"),
        ("✗ failed", "rest/r-2/"),
        ("○ unverified", "rest/door/"),
    ]
    assert project.page("spec/").select_one("article h2")["id"] == "r-1-locks"


def test_one_id_in_two_tables_shows_the_verdict_of_each(project):
    table = "## {}\n\n| Result | ID |\n|---|---|\n| {} | 1 |\n\n"
    with_source(project, table.format("Old", "pass") + table.format("New", "fail") + "It took 1 hour.", LEDGER, PAGE)
    assert marks(project) == [("✓ verified", "old/1/"), ("✗ failed", "new/1/")]


def test_a_tick_stands_beside_what_is_proven(project):
    with_source(
        project,
        "- [x] 1. Set up\n- [ ] 1.1 Go on\n\n<!-- proofsite: count spec -->9<!-- /proofsite -->\n",
        "kind: plan",
        PAGE,
    )
    assert marks(project) == [("○ unverified", "all/1/"), ("○ unverified", "all/1.1/")]
    assert "[x] ○ unverified 1. Set up" in project.text("spec/")


@pytest.mark.parametrize(
    ("hidden", "text"),
    [
        ("cost", "| ID | Cost | Title |\n|---|---|---|\n| R-1 | SECRET | Locks |"),
        ("cost", "> ID | Title | **Cost**\n> -|-|-\n> R-1 | Locks | a | SECRET"),
        ("cost", "| ID | Cost |\n|---|---|\n| R-1 | 1 |\n\n<!-- | R-2 | SECRET | -->"),
        ("cost", "## R-1: Locks\n\n**Cost:** 5\nand SECRET more"),
        ("cost", "## R-1: Locks\n\nCost: it must stay SECRET"),
        ("cost", "- R-1: Locks\n  - Cost:\n    - `SECRET`\n  - Owner: Ann"),
        ("cost", "## R-1: Locks\n\n### Cost\n\nHigh.\n\nAnd SECRET.\n\n```\nSECRET\n```"),
        ("cost", "## R-1: Locks\n\n| Field | Value |\n|---|---|\n| Cost | SECRET |\n| Owner | Ann |"),
        ("cost", "## R-1: Locks\n\nIt locks in under two seconds at any rate (cost=SECRET)."),
        ("title", "# R-1: SECRET"),
        ("title", "- **R-1**: It is\n  SECRET"),
        ("text", "## R-1: Locks\n\nIt is SECRET.\n\n- And SECRET"),
        ("test_names", "## R-1: Locks\n\nTest names: SECRET.py"),
    ],
)
def test_hidden_fields_stay_hidden(project, hidden, text):
    project.write("docs_src/index.md", "# Home")
    assert "SECRET" in published(with_source(project, f"{text}\n", name=PAGE))
    assert "SECRET" not in published(
        with_source(project, f"{text}\n", f"kind: requirements, hide_fields: {hidden}", PAGE)
    )
    assert "○ unverified R-1" in project.text("spec/")


@pytest.mark.parametrize("hidden", ["title", "Words"])
def test_a_column_is_hidden_by_either_of_its_names(project, hidden):
    keys = f"kind: requirements, title: Words, hide_fields: {hidden}"
    assert "SECRET" not in published(with_source(project, "| ID | Words |\n|---|---|\n| R-1 | SECRET |\n", keys, PAGE))


def test_a_page_whose_hidden_fields_a_filter_renames_is_kept_off_the_site(project):
    keys = LEDGER + ", records: '.[] | {ID, Result, cost: .Price}', hide_fields: cost"
    assert "SECRET" not in published(
        with_source(project, "| ID | Result | Price |\n|---|---|---|\n| a | pass | SECRET |\n", keys, PAGE)
    )
    assert not project.has("site/spec")
