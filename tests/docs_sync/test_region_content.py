import pytest

from support import case, row, task
from support.growth import assert_linear
from support.regions import refreshed, region
from support.shapes import with_areas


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


def test_a_badge_is_the_sites_own_file_and_so_never_changes(project):
    text = "<!-- proofsite: badge ledger group=D --><!-- /proofsite -->\n\nAnd <!-- proofsite: badge tests --><!-- /proofsite -->\n"
    project.ledger(row()).write("docs_src/index.md", text)
    assert "set `site_url`" in project.refused("generate")
    assert "warning" not in project.config("site_url: https://pages.example.com/r").ok("generate").err
    page = project.read("docs_src/index.md")
    assert (
        'href="https://pages.example.com/r/report/ledger/d/"><img src="https://pages.example.com/r/report/-/badges/groups/ledger/d.svg"'
        in page
    )
    project.ledger(row(level="fail"), row("b")).junit(case()).ok("generate")
    assert project.read("docs_src/index.md") == page
    project.ok("build")
    images = [project.read(f"site/{image['src']}") for image in project.page("").select("article a > img[alt^=How]")]
    assert ["1 of 2 verified, 1 failed" in images[0], "1 of 1 verified" in images[1]] == [True, True]
    for wrong, message in (
        ("ledger group=x", 'no group "x"'),
        ("ledger verified", "no filter"),
        ("leger", "no source"),
    ):
        assert message in project.write("README.md", f"A <!-- proofsite: badge {wrong} --><!-- /proofsite -->").refused(
            "generate"
        )


@pytest.mark.parametrize(
    "words",
    [
        "count rows status=pass",
        "count rows owner=team-#-lead tier=t#",
        "table rows group=area# columns=id",
    ],
)
def test_many_regions_take_linear_work(project, words):
    def generate(size):
        text = "\n\n".join(region(words.replace("#", str(number))) for number in range(size))
        with_areas(project, size, commit_pages=False).write("README.md", text).ok("generate")

    assert_linear(generate, 20)


@pytest.mark.parametrize("start", ["", "So far "])
def test_many_summaries_take_linear_work(project, start):
    def generate(size):
        project.plan(*[task(f"T{number}") for number in range(4 * size)]).config({"commit_pages": False})
        project.write("README.md", f"{start}{region('summary plan')}\n\n" * size).ok("generate")

    assert_linear(generate, 80)
