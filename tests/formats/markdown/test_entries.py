import pytest

from support.markdown import fields, with_source, with_tests

OTHERS = "## S-1: One\n\n## S-2: Two\n\n"


@pytest.mark.parametrize(
    "lines",
    [
        "Parents: S-1, S-2",
        "**Parents:** `S-1`; [S-2](#s-2)",
        "- _Parents_: S-1,\n  S-2",
        "Parents: S-1\nparents: S-2\nIt shall lock.",
        "**Priority**: high | **Parents**: S-1, S-2",
        "Parents:\nS-1\nS-2",
        "**Parents** — S-1, S-2",
        "**Parents** S-1, S-2",
        "Parents:\n\n```text\nS-1\n\nS-2\n```",
        "### Parents\n\n| Name | Why |\n|---|---|\n| `S-1` | Safety |\n| S-2 | Cost |",
        "### Parents\n\n| # | Parent |\n|---|---|\n| 1 | S-1 |\n| 2 | S-2 |",
        "### Parents\n\nS-1\n\nS-2",
        "Priority: high, Parents: S-1, S-2",
        "**Priority:** high<br>✅ **Parents:** S-1, S-2",
        "**Priority:** high **Parents:** S-1, S-2",
        "It locks in under two seconds at any rate (Parents: S-1, S-2).",
        "Parents\n:   S-1, S-2",
        "### Notes\n\nSee the wiki.\n\nParents: S-1, S-2",
        "| Priority | Parents | Risk |\n|---|---|---|\n| high | S-1, S-2 | low |",
        "Parents:\n\n- S-1: One\n- S-2",
        "- Parents:\n  - S-1\n  - S-2\n- It shall lock.",
        "### Parents\n\nS-1, S-2",
        "| Field | Value |\n|---|---|\n| Parents | S-1<br>S-2 |",
        "| ID | R-1 |\n|---|---|\n| **Parents** | S-1, S-2 |",
    ],
)
def test_ways_to_write_a_field(project, lines):
    with_source(project, f"{OTHERS}## R-1: Locks\n\n{lines}\n")
    assert fields(project, "parents") == {"S-1": None, "S-2": None, "R-1": "S-1\nS-2"}
    assert project.rule_counts() == {}


def test_a_key_that_is_nearly_built_in_is_refused_until_it_is_mapped(project):
    text = f"{OTHERS}## R-1: Locks\n\nParent: S-1\n"
    assert 'spec.md:5: "parent" is not read' in with_source(project, text).refused()
    assert (
        fields(with_source(project, text, "kind: requirements, fields: {parents: Parent}"), "parents")["R-1"] == "S-1"
    )


def test_what_it_demands_is_text_even_after_a_colon(project):
    with_source(
        project,
        "## R-1: Locks\n\nDescription: It locks.\nIn winter: it shall thaw.\nOwner: Ann\n\nIt must:\n\n- hold\n",
    )
    assert fields(project, "text") == {"R-1": "Description: It locks.\nIn winter: it shall thaw.\n\nIt must:\n\n- hold"}
    assert fields(project, "Owner") == {"R-1": "Ann"}


def test_code_in_its_text_gives_no_field_and_no_requirement(project):
    code = "```\nParents: S-9\n- R-2: Opens\n```"
    assert fields(with_source(project, f"## R-1: Locks\n\n{code}\n"), "text") == {"R-1": code}


@pytest.mark.parametrize(
    ("keys", "text"),
    [
        ("kind: requirements", "## R-1: Locks\n\nIn %s.\n"),
        ("kind: requirements", "## R-1: Locks\n\n- Timeout: %s\n"),
        ("kind: plan", "- [x] R-1 Locks\n  - In %s.\n"),
    ],
)
def test_a_record_lapses_when_the_text_changes(project, keys, text):
    with_tests(project, text % "2 s", {"R-1": ""}, keys).commit()
    project.ok("record")
    with_tests(project, text % "2 s", {}, keys)
    assert project.verdicts("spec") == {"R-1": "verified"}
    assert with_tests(project, text % "1 s", {}, keys).verdicts("spec") == {"R-1": "partial"}


def test_a_new_owner_lapses_no_record(project):
    with_tests(project, "## R-1: Locks\n\nOwner: Ann\n", {"R-1": ""}).commit()
    project.ok("record")
    assert with_tests(project, "## R-1: Locks\n\nOwner: Bo\n", {}).verdicts("spec") == {"R-1": "verified"}


def test_a_slip_in_a_mapped_key_is_refused(project):
    text = "## R-1: Locks\n\nVerified by: a.py\n\n## R-2: Opens\n\nVerifed by: b.py\n"
    with_source(project, text, "kind: requirements, fields: {test_names: Verified by}")
    assert 'spec.md:7: the key "Verifed by" is not read' in project.refused()


@pytest.mark.parametrize(
    "lines",
    [
        "Test names:\n- a.py\n\nParents:\n- S-1\n\nCost:\n- secret",
        "- Test names:\n  - a.py\n- Cost:\n  - secret\n- Parents:\n  - S-1",
        "Test names:\n- a.py\nCost:\n- secret\n\nParents: S-1",
        "Test names:\n- a.py\nParents: S-1",
        "Cost:\n- secret\nParents: S-1\nTest names: a.py",
        "Test names: a.py\\\nParents: S-1\\\nCost: secret",
    ],
)
def test_a_field_ends_at_the_next_key(project, lines):
    with_source(project, f"{OTHERS}## R-1: Locks\n\n{lines}\n", "kind: requirements, hide_fields: [Cost]")
    assert (fields(project, "test_names")["R-1"], fields(project, "parents")["R-1"]) == ("a.py", "S-1")
    assert "secret" not in project.ok("export").out


@pytest.mark.parametrize("key", ["Related requirements", "Parent requirements"])
def test_the_ids_below_a_relation_are_no_children(project, key):
    with_source(project, f"## R-1: Locks\n\n{key}:\n\n- S-9: Holds\n")
    assert list(project.items()) == ["R-1"]


@pytest.mark.parametrize("fence", ["```", "~~~"])
def test_a_live_region_beside_code_is_no_part_of_the_text(project, fence):
    code = f"{fence}\n# <!-- kept -->\n{fence}"
    region = "<!-- proofsite: count spec --><!-- /proofsite -->"
    with_source(project, f"## R-1: Locks\n\nOne of {region}.\n\n{code}\n", name="docs_src/spec.md").ok("generate")
    project.ok("check", "--only", "sync")
    assert fields(project, "text") == {"R-1": f"One of .\n\n{code}"}


def test_names_in_a_list_below_a_first_one_count_too(project):
    with_source(project, f"{OTHERS}## R-1: Locks\n\nParents: S-1\n\n- S-2\n- It locks fast.\n")
    assert (fields(project, "parents")["R-1"], fields(project, "text")["R-1"]) == ("S-1\nS-2", "- It locks fast.")


def test_the_status_of_one_of_its_sections_does_not_exclude_it(project):
    with_source(
        project, "## R-1: Locks\n\n### The old way\n\nStatus: removed\n", "kind: requirements, excluded: removed"
    )
    assert project.verdicts() == {"R-1": "unverified"}


def test_the_summary_of_a_fold_may_start_one(project):
    text = "**R-1**: Locks\n\n<details><summary><b>R-2</b>: Opens</summary>\n\nTest names: test_0\n\n</details>\n"
    assert with_tests(project, text, {"other": ""}).verdicts("spec") == {"R-1": "unverified", "R-2": "verified"}


def test_filling_a_region_in_its_text_leaves_the_docs_in_sync(project):
    text = "## R-1: Locks\n\nAbove.\n<!-- proofsite: table spec -->\n<!-- /proofsite -->\nBelow.\n"
    with_source(project, text, name="docs_src/spec.md").ok("generate")
    project.ok("check", "--only", "sync")


@pytest.mark.parametrize(
    "line",
    [
        "Parents - and other guardians - shall be told within 2 s.",
        "Covers — the lid and the hatch — are made of steel.",
        "Environments - hot, cold or wet - make no difference",
        "Evidence — such as logs — is kept for a year.",
        "**Parents** approve.",
    ],
)
def test_a_sentence_that_starts_with_a_key_for_links_is_prose(project, line):
    with_tests(project, f"## R-1: Locks\n\n{line}\n", {"R-1": ""})
    assert (fields(project, "text")["R-1"], project.rule_counts()) == (line, {})


@pytest.mark.parametrize(
    ("key", "value"), [("Test names", "the latch opens"), ("Test names", "latch.test.js::it should open")]
)
def test_a_name_with_spaces_may_follow_a_dash(project, key, value):
    assert fields(with_source(project, f"## R-1: Locks\n\n{key} — {value}\n"), "test_names") == {"R-1": value}


def test_colour_codes_are_passed_over(project):
    with_source(project, f"{OTHERS}\x1b[1;32m## R-1: Locks\x1b[0m\n\n\x1b[33mParents:\x1b[m S-1\n")
    assert fields(project, "parents") == {"S-1": None, "S-2": None, "R-1": "S-1"}
