import pytest

from proofsite.docs_sync.conflicts import without_region_conflicts
from support import row
from support.growth import assert_linear

SYNC = ("check", "--only", "sync")
COUNT = "So <!-- proofsite: count ledger -->1<!-- /proofsite --> far.\n"
OPEN, CLOSE = "<!-- proofsite: table ledger -->\n", "<!-- /proofsite -->\n"
FENCE = "```\n"


def conflict(ours, theirs, size=7):
    return f"{'<' * size} HEAD\n{ours}{'=' * size}\n{theirs}{'>' * size} other\n"


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("# Title\n\n" + conflict(COUNT, COUNT.replace("far", "good")), 3),
        (conflict(COUNT, COUNT.replace("ledger", "ledger failed")), 1),
        (conflict(COUNT, COUNT) + conflict("a\n", "b\n"), 1),
        (conflict("a\n", "b\n").replace("\n", "\r\n"), 1),
        (conflict("a\n", "b\n", size=12), 1),
        ("a\n>>>>>>> other\n", 2),
        (conflict(OPEN, f"Yours\n\n{OPEN}") + CLOSE, 1),
        (OPEN + conflict(f"{CLOSE}\nmine\n\n{OPEN}", f"{CLOSE}\nyours\n\n{OPEN}") + CLOSE, 2),
        (FENCE + conflict(FENCE + COUNT + FENCE, FENCE + COUNT + FENCE) + FENCE, 2),
        ("- ```\n" + conflict("  a\n", "  b\n") + "  ```\n", 2),
    ],
)
def test_a_conflict_in_a_doc_is_refused_and_nothing_is_written(project, text, line):
    before = project.ledger(row()).write("README.md", text).files()
    for command in (SYNC, ["generate"]):
        assert project.refused(*command).startswith(f"README.md:{line}: it holds merge-conflict markers; resolve")
    assert project.files() == before


@pytest.mark.parametrize(
    "text",
    [
        FENCE + conflict("a\n", "b\n") + FENCE,
        f"{FENCE}<<<<<<< HEAD\n{FENCE}and\n{FENCE}>>>>>>> other\n{FENCE}",
        "Title\n=======\n\n`<<<<<<< HEAD`\n\n    <<<<<<< HEAD\n\n<<<<<<<<<< banner\n",
    ],
)
def test_markers_that_are_only_shown_are_no_conflict(project, text):
    project.ledger(row()).write("README.md", f"{COUNT}\n{text}").ok("generate")
    project.ok(*SYNC)


def test_a_conflict_that_git_wrote_inside_a_fence_is_refused(project):
    text = f"{COUNT}\n{FENCE}%s\n{FENCE}"
    project.ledger(row()).write("README.md", text % "old").ok("generate")
    project.commit()
    project.git("switch", "-c", "other")
    project.write("README.md", text % "theirs").commit()
    project.git("switch", "main")
    project.write("README.md", text % "ours").commit()
    project.spawn("git", "-c", "user.name=Test", "-c", "user.email=test@example.com", "merge", "other")
    assert project.refused(*SYNC).startswith("README.md:4: it holds merge-conflict markers")


def test_generate_resolves_a_conflict_that_is_all_inside_a_region(project):
    project.ledger(row()).write("README.md", f"Mine\n\n{OPEN}{conflict('', '')}{CLOSE}")
    assert project.run(*SYNC).code == 1
    project.ok("generate")
    project.ok(*SYNC)
    assert project.read("README.md").startswith("Mine")


def test_a_conflict_in_a_generated_page_fails_the_check(project):
    page = "docs_src/report/ledger/d/a.md"
    project.ledger(row()).ok("generate")
    title, _, body = project.read(page).partition("\n")
    result = project.write(page, f"{title}\n{conflict('', '')}{body}").run(*SYNC)
    assert (result.code, f"{page}:2" in result.out) == (1, True)
    project.ok("generate")
    project.ok(*SYNC)
    project.write(page, conflict(f"{title}\n", "# Mine\n") + body)
    assert project.refused(*SYNC).startswith(f"{page}:1: it holds merge-conflict markers")


def test_the_line_under_a_heading_is_no_marker(project):
    side = f"{COUNT}\nDetails here\n============\n"
    project.ledger(row()).write("README.md", conflict(side.replace(">1<", ">2<"), side)).ok("generate")
    assert project.read("README.md") == side


@pytest.mark.parametrize("style", ["merge", "diff3"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_generate_resolves_what_git_makes_of_two_changes_to_a_count(project, style, newline):
    text = f"# Home\n\n{COUNT}\nBetween.\n\nMore.\n\n{OPEN}{CLOSE}".replace("\n", newline)

    def generated(*files):
        for name, count in files:
            project.ledger(
                *(row(f"{name}{number}", domain=name) for number in range(count)), name=f"site_data/{name}.tsv"
            )
        project.ok("generate")
        return project.commit()

    project.write("docs_src/index.md", text)
    base, other = generated(("m", 1)), generated(("a", 1))
    project.git("switch", "--detach", base)
    generated(("z", 2))
    identity = ("-c", "user.name=Test", "-c", "user.email=test@example.com")
    project.spawn("git", *identity, "-c", f"merge.conflictStyle={style}", "merge", other)
    assert "<<<<<<<" in project.read("docs_src/index.md")
    assert "docs_src/index.md:3" in project.run(*SYNC).out
    project.ok("build")
    assert "So 4 far. Between." in project.text("")
    project.ok("generate")
    project.ok(*SYNC)
    assert project.read("docs_src/index.md").startswith(text.replace(">1<", ">4<").partition("<!-- proofsite: t")[0])


def test_many_conflicts_in_regions_take_linear_work():
    def resolve(size):
        text = (conflict(COUNT, COUNT.replace(">1<", ">2<")) + "\n") * size
        assert without_region_conflicts(text, "a.md") == f"{COUNT}\n" * size

    assert_linear(resolve, 8)


def test_a_conflict_in_prose_is_left_among_those_that_are_resolved():
    in_region, in_prose = conflict(COUNT, COUNT.replace(">1<", ">2<")), conflict("mine\n", "yours\n")
    for before in range(6):
        text = in_region * before + in_prose + in_region * (5 - before)
        assert without_region_conflicts(text, "a.md") == COUNT * before + in_prose + COUNT * (5 - before)
