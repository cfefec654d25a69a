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
    assert project.page("spec/").select_one("article li:has(input[checked])").get_text().split() == [
        "○",
        "unverified",
        "1.",
        "Set",
        "up",
    ]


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
        ("cost", "## R-1: Locks\n\n| Aspect | Details |\n|---|---|\n| **Cost:** | SECRET |"),
        ("cost", "## R-1: Locks\n\n| Priority | Cost | Risk |\n|---|---|---|\n| high | SECRET | low |"),
        ("cost", "## R-1: Locks\n\n| Field | Value | Note |\n|---|---|---|\n| Cost | SECRET | low |"),
        ("cost", "## R-1: Locks\n\nCost\n:   SECRET"),
        ("cost", "## R-1: Locks\n\nCost:\n\n<p>\nSECRET\n</p>"),
        ("cost", "## R-1: Locks\n\nCost: 5\n<br>\nSECRET"),
        ("cost", "## R-1: Locks\n\n**Cost**\n\nSECRET"),
        ("cost", "## R-1: Locks\n\n### Cost\n\nHigh.\n\n#### Parts\n\nSECRET"),
        ("cost", "## Cost\n\nSECRET\n\n## R-1: Locks\n\nCost: 1"),
        ("cost", "<table><tr><th>Cost</th></tr><tr><td>SECRET</td></tr></table>\n\n## R-1: Locks\n\nCost: 1"),
        ("description", "## R-1: Locks\n\nDescription: SECRET"),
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


@pytest.mark.parametrize(
    ("hidden", "text"),
    [
        ("title", "| ID | Title |\n|---|---|\n| R-1 | SECRET too |\n\n# R-1: SECRET\n\n| ID |\n|---|\n| R-2 |\n"),
        ("text", "## R-1: Locks\n\nIt is SECRET.\n"),
    ],
)
def test_so_is_one_whose_titles_or_texts_are_hidden(project, hidden, text):
    assert "SECRET" not in published(with_source(project, text, f"kind: requirements, hide_fields: {hidden}", PAGE))
    assert not project.has("site/spec")


def test_a_page_may_not_take_in_a_source_that_hides_something(project):
    with_source(project, "- R-1: Locks\n  - Cost: 5\n", "kind: requirements, hide_fields: cost")
    assert "index.md: it takes in spec.md" in project.write("docs_src/index.md", '--8<-- "spec.md"\n').refused("build")


def test_an_id_that_could_mean_another_item_shows_no_verdict(project):
    text = "| ID | Rig | Result |\n|---|---|---|\n| B-1 | cold | pass |\n| B-1 | hot | fail |\n\nSee B-1.\n"
    assert marks(with_source(project, text, LEDGER + """, records: '.[] | select(.Rig == "cold")'""", PAGE)) == []
    text = "| ID | Result |\n|---|---|\n| B-1 | pass |\n| B-1 hot | fail |\n\nSee B-1 hot.\n"
    assert [mark for mark, _ in marks(with_source(project, text, LEDGER, PAGE))] == ["✓ verified", "✗ failed"]


def test_a_mention_means_the_id_on_its_own_page(project):
    project.write("o.csv", "ID,Result\nR-1,pass\n")
    with_source(
        project,
        "- R-1: Locks\n\nSee R-1.\n",
        "kind: requirements, id: [$file, id]",
        PAGE,
        f"o: {{path: o.csv, {LEDGER}}}",
    )
    assert [mark for mark, _ in marks(project)] == ["○ unverified", "○"]


def test_the_title_of_a_tab_is_left_alone(project):
    with_source(project, '=== "R-2: Tab"\n\n    - R-1: Locks\n', name=PAGE)
    assert list(project.items()) == ["R-1"]


def test_a_filter_that_does_not_name_a_hidden_field_keeps_the_page(project):
    keys = LEDGER + ", records: '.[] | select(.ID != \"x\")', hide_fields: price"
    assert "SECRET" not in published(
        with_source(project, "| ID | Result | Price |\n|---|---|---|\n| a | pass | SECRET |\n", keys, PAGE)
    )
    assert "✓ verified a" in project.text("spec/")


@pytest.mark.parametrize("lines", ["Cost:\n- Q1: secret", "- Cost:\n  - BUG-7: secret", "### Cost\n\n- BUG-7: secret"])
def test_a_hidden_value_that_starts_like_an_id_stays_hidden(project, lines):
    with_source(project, f"## R-1: Locks\n\n{lines}\n", "kind: requirements, hide_fields: [Cost]", PAGE)
    assert list(project.items()) == ["R-1"]
    assert "secret" not in published(project)


def test_a_hidden_field_needs_no_colon(project):
    labels = ["**Cost** —", "**Cost**", "Cost -", "<b>Cost</b>", "*Cost*.", "Cost →"]
    text = "".join(f"- R-{number}: Locks\n  {label} SECRET\n" for number, label in enumerate(labels))
    assert "SECRET" not in published(with_source(project, text, "kind: requirements, hide_fields: cost", PAGE))
    assert {item["title"] for item in project.items().values()} == {"Locks"}


@pytest.mark.parametrize(
    "lines",
    [
        "Cost (EUR): SECRET",
        "**Cost [€]:**\n\nSECRET",
        "**Cost (EUR)** SECRET",
        "It locks. Cost (net, in EUR) — SECRET",
        "| Part | Cost (€) |\n|---|---|\n| Latch | SECRET |",
        "\x1b[1mCost\x1b[0m: SECRET",
    ],
)
def test_a_hidden_field_may_have_a_unit_or_a_colour(project, lines):
    with_source(project, f"## R-1: Locks\n\n{lines}\n", "kind: requirements, hide_fields: cost", PAGE)
    assert "SECRET" not in published(project)
