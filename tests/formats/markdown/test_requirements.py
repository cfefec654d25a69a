import pytest

from support import case, junit
from support.markdown import fields, with_source, with_tests

SPEC = """\
# Locker

- [SYS-1: Holds a parcel](#sys-1-holds-a-parcel)

## 1.1 Goals

### SYS-1: Holds a parcel

It stays locked.

#### SW-1 Locks

## Functions

- **SW-2**: The keypad shall lock,
  unlike SW-1.
  - Parents: SYS-1
- UTF-8 is used.

**SW-3** The alarm shall sound.
**SW-4:** It shall stop.

## Order

- SW-2 comes before SW-3.
"""


def test_headings_items_and_paragraphs_that_start_with_an_id(project):
    assert fields(with_source(project, SPEC), "title") == {
        "SYS-1": "Holds a parcel",
        "SW-1": "Locks",
        "SW-2": "The keypad shall lock, unlike SW-1.",
        "SW-3": "The alarm shall sound.",
        "SW-4": "It shall stop.",
    }
    assert list(fields(project, "group").values()) == ["1.1 Goals"] * 2 + ["Functions"] * 3
    assert fields(project, "text")["SYS-1"] == "It stays locked."
    assert project.rule_counts() == {}


@pytest.mark.parametrize("failing", ["SW-1", "SW-2"])
def test_a_failure_reaches_the_requirement_around_it_and_the_one_that_it_names(project, failing):
    with_tests(project, SPEC, {"SYS-1": "", "SW-1": "", "SW-2": ""})
    assert project.verdicts("spec")["SYS-1"] == "verified"
    with_tests(project, SPEC, {"SYS-1": "", "SW-1": "", "SW-2": "", failing: "failure"})
    assert project.verdicts("spec")["SYS-1"] == "failed"


def test_numbers_are_ids_only_in_a_file_with_no_others(project):
    with_source(project, "## 3 Doors\n\n### 3.2 Locking\n\n- 3.2.1 It shall lock.\n")
    assert fields(project, "parents") == {"3.2": None, "3.2.1": "3.2"}
    assert list(with_source(project, "### 3.2 Locking\n\n| ID |\n|---|\n| a |\n").items()) == ["a"]


def test_id_pattern_says_what_an_id_is(project):
    with_source(project, "## Requirement 1\n\n- TC-1: A test\n", r"kind: requirements, id_pattern: 'Requirement \d+'")
    assert fields(project, "text") == {"Requirement 1": "- TC-1: A test"}


def test_the_default_pattern_finds_no_unknown_ids_in_the_docs(project):
    project.write("docs_src/index.md", "See `SW-9`.")
    assert with_source(project, SPEC).rule_counts() == {}


def test_a_row_in_an_overview_and_a_section_are_one_requirement(project):
    text = "| ID | Title | test_names |\n|---|---|---|\n| R-1 | Locks | test_1 |\n\n## R-1: Locks fast\n\nTest names: test_0\n"
    with_tests(project, text, {"other": "", "another": "failure"})
    assert (project.verdicts("spec"), fields(project, "test_names")) == ({"R-1": "failed"}, {"R-1": "test_0\ntest_1"})
    assert "duplicate-conflict" not in project.rule_counts()


def test_a_row_that_excludes_it_does_not_outweigh_a_section_that_does_not(project):
    text = "| ID | Status |\n|---|---|\n| R-1 | obsolete |\n\n## R-1: Locks\n\nStatus: approved\n"
    assert with_source(project, text, "kind: requirements, excluded: obsolete").verdicts() == {"R-1": "unverified"}


def test_two_requirements_with_one_id_are_a_conflict(project):
    with_tests(project, "- R-1: Locks\n- R-1: Opens\n", {"R-1": ""})
    assert (project.verdicts("spec"), project.rule_counts()["duplicate-conflict"]) == ({"R-1": "partial"}, 1)


@pytest.mark.parametrize("mention", ["See also:\n\n- R-1: Locks", "- **R-1**: Locks", "- R-1 must hold first."])
def test_a_requirement_that_another_mentions_is_not_its_child(project, mention):
    with_tests(project, f"## R-1: Locks\n\n## R-2: Opens\n\n{mention}\n", {"R-1": ""})
    assert project.verdicts("spec") == {"R-1": "verified", "R-2": "unverified"}


def test_files_that_each_count_from_one_get_their_folder_in_the_id(project):
    for feature in ("login", "pay"):
        project.write(f"specs/{feature}/spec.md", "- FR-1: Whole\n  - FR-2: Part\n")
    project.config("sources: {spec: {kind: requirements, path: specs/*/spec.md, id: [$folder, id]}}")
    assert fields(project, "parents") == {
        "login FR-1": None,
        "login FR-2": "login FR-1",
        "pay FR-1": None,
        "pay FR-2": "pay FR-1",
    }


def test_markdown_beside_the_data_stays_a_note(project):
    project.ledger().write("site_data/README.md", "- R-1: Locks\n- R-2: Opens\n- [ ] T001 Tidy\n")
    assert list(project.export()["items"]) == []


@pytest.mark.parametrize(
    "paragraph",
    [
        "**R-2** — it shall open.",
        "[R-2] It opens.",
        "R-2 - It opens.",
        "R-2 It opens.",
        "**R-2** 门应当打开。",
        "**R-2**",
    ],
)
def test_a_paragraph_keeps_its_own_tests(project, paragraph):
    with_tests(project, f"**R-1**: It locks.\n\n{paragraph}\nTest names: test_0\n", {"other": ""})
    assert project.verdicts("spec") == {"R-1": "unverified", "R-2": "verified"}


def test_a_paragraph_about_another_does_not_take_them(project):
    with_tests(project, "## R-1: Locks\n\n## R-2: Opens\n\nR-1: see there.\n\nTest names: test_0\n", {"other": ""})
    assert project.verdicts("spec") == {"R-1": "unverified", "R-2": "verified"}


def test_a_row_in_a_section_is_its_child(project):
    with_tests(project, "# Doors\n\n## SYS-1: Holds\n\n| ID |\n|---|\n| SW-1 |\n", {"SYS-1": "", "SW-1": "failure"})
    assert (project.verdicts("spec")["SYS-1"], fields(project, "group")["SW-1"]) == ("failed", "Doors")


@pytest.mark.parametrize("heading", ["Safety goal R-2: Opens", "r-2: Opens", "R-2/3: Opens"])
def test_a_heading_that_was_meant_for_one_gets_a_warning(project, heading):
    with_source(project, f"## R-1: Locks\n\n## {heading}\n\n## More on R-1\n")
    assert [finding["line"] for finding in project.findings("passed-over")] == [3]


def test_a_numbered_demand_counts_beside_other_ids(project):
    assert list(with_source(project, "## 3.1 Doors\n\n- 3.1.1 It shall lock.\n- ADR-1: We use C.\n").items()) == [
        "3.1.1",
        "ADR-1",
    ]


@pytest.mark.parametrize(
    ("name", "tag"),
    [
        ("j.xml", junit(case(child="failure", attributes='req="FR-1"'))),
        ("c.json", {"results": {"tests": [{"name": "a", "status": "failed", "tags": ["@FR-1"]}]}}),
    ],
)
def test_a_failure_that_is_tagged_without_the_folder_counts_for_each_that_it_may_mean(project, name, tag):
    project.write("login/spec.md", "- FR-1: Locks\n- FR-2: Opens\n").write(f"results/{name}", tag)
    project.write("results/good.xml", junit(case(name="b", attributes='req="login FR-1, FR-2"')))
    project.config(
        "sources: {spec: {kind: requirements, path: '*/spec.md', id: [$folder, id]}, t: {kind: tests, path: results/*}}"
    )
    assert project.verdicts("spec") == {"login FR-1": "failed", "login FR-2": "unverified"}


def test_a_plain_list_sums_up_requirements_in_bold(project):
    with_tests(project, "- **R-1**: It shall lock.\n\n## Order of work\n\n1. R-1 - The simplest\n", {"R-1": ""})
    assert (project.verdicts("spec"), project.rule_counts()) == ({"R-1": "verified"}, {})


@pytest.mark.parametrize(("line", "verdict"), [("is met by the latch.", "verified"), ("shall open.", "partial")])
def test_a_mention_in_another_file_is_no_repeat(project, line, verdict):
    with_tests(project, "## R-1: Locks\n", {"R-1": ""}).write("design.md", f"- R-1 {line}\n")
    project.config("sources: {spec: {kind: requirements, path: '*.md'}, unit: {kind: tests, path: junit.xml}}")
    assert project.verdicts("spec") == {"R-1": verdict}


@pytest.mark.parametrize("before", ['<requirement id="2">\n', "<br>\n", '<img src="a.png">\n', '<a id="r2"/>\n'])
def test_a_tag_on_the_line_above_swallows_no_requirement(project, before):
    with_tests(project, f"## R-1: Locks\n\n{before}## R-2: Opens\n\nTest names: test_0\n", {"other": ""})
    assert project.verdicts("spec") == {"R-1": "unverified", "R-2": "verified"}


def test_a_line_that_starts_with_a_comment_is_read(project):
    with_source(project, "- R-1: Locks\n- <!-- new --> R-2: Opens\n\n  <!-- agreed --> Parents: R-1\n")
    assert fields(project, "parents") == {"R-1": None, "R-2": "R-1"}


@pytest.mark.parametrize(
    "line", ["- **R-SEC**: Is safe", "R-2 shall open.", "- Cost:\n  - R-2: Opens", "- R-2/3: Opens"]
)
def test_a_line_that_was_meant_for_one_gets_a_warning(project, line):
    text = f"## R-1: Locks\n\nSee also:\n- R-8: Holds\n\nR-9 is in another file.\n\n- R-value: 3\n\n{line}\n"
    with_source(project, text, "kind: requirements, hide_fields: [Cost]")
    assert [finding["line"] for finding in project.findings("passed-over")] == [text.count("\n")]


@pytest.mark.parametrize(
    ("spec", "other"),
    [
        ("- S-1: Holds\n  - R-1: Locks\n\n## Order\n\n- **R-1**: First\n", ""),
        ("## S-1: Holds\n\n- R-1\n", "## R-1: Locks"),
    ],
)
def test_a_summary_takes_no_child_from_its_parent(project, spec, other):
    with_tests(project, spec, {"S-1": "", "R-1": "failure"}).write("other.md", other)
    project.config("sources: {spec: {kind: requirements, path: '*.md'}, unit: {kind: tests, path: junit.xml}}")
    assert project.verdicts("spec")["S-1"] == "failed"


def test_a_list_of_ids_in_code_marks_is_no_repeat(project):
    with_source(project, "- R-1: Locks\n- R-2: Opens\n\n## Design\n\n- `R-1`, `R-2`: the latch\n")
    assert project.rule_counts() == {}


@pytest.mark.parametrize("start", ["**Requirement R-2**:", "Requirement R-2:", "## Req. R-2 —"])
def test_an_id_may_follow_the_word_requirement(project, start):
    with_source(project, f"**R-1**: Locks\n\n{start} Opens\n\nTest names: test_a\n\nRequirement R-9 is elsewhere.\n")
    assert fields(project, "title") == {"R-1": "Locks", "R-2": "Opens"}
    assert [id for id, names in fields(project, "test_names").items() if names] == ["R-2"]


@pytest.mark.parametrize("start", ["**Safety goal R-2**:", "**R-SEC**:"])
def test_proof_below_a_line_that_was_passed_over_is_not_given_to_the_requirement_above(project, start):
    with_source(project, f"**R-1**: Locks\n\n{start} It shall open.\n\nTest names: test_a\n")
    assert 'spec.md:3: this looks like a requirement but is not read as one, so "Test names"' in project.refused()


def test_long_padding_and_a_tall_drawing_are_only_text(project):
    drawing = "+---+\n" * 30_000
    project.write("r.md", f"## R-1: Opens\n\nOwner: a{' ' * 100_000}b\n\n```\n{drawing}```\n\n## R-2: Shuts\n")
    assert list(project.config({"sources": {"r": {"kind": "requirements", "path": "r.md"}}}).items()) == ["R-1", "R-2"]
