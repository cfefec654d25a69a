import pytest

from support.markdown import LEDGER, with_source

TABLE = "| ID | Result |\n|---|---|\n| {} | pass |\n"


def indented(text):
    return "".join(f"    {line}\n" for line in text.splitlines())


@pytest.mark.parametrize(
    "around",
    [
        f"```\n{TABLE.format('x')}```",
        f"~~~md\n{TABLE.format('x')}~~~",
        f"An example:\n\n{indented(TABLE.format('x'))}",
        f"<!--\n{TABLE.format('x')}\n-->",
        f"<!-- proofsite: table spec -->\n\n{TABLE.format('x')}\n<!-- /proofsite -->",
    ],
)
def test_code_comments_and_live_regions_are_left_alone(project, around):
    with_source(project, f"{around}\n\n{TABLE.format('a')}\n## More\n\n{around}", LEDGER)
    assert project.verdicts() == {"a": "verified"}


@pytest.mark.parametrize(
    "opening",
    ['!!! note "Rig"', "??? info", '=== "Linux"', "- Rig", "<!-- proofsite: assert spec a verified -->\n\n1.  Rig"],
)
def test_what_stands_in_an_admonition_a_tab_or_a_list_is_read(project, opening):
    assert with_source(project, f"{opening}\n\n{indented(TABLE.format('a'))}", LEDGER).verdicts() == {"a": "verified"}


def test_front_matter_is_no_heading_and_moves_no_line(project):
    with_source(project, "---\ntitle: Rig\n---\n" + TABLE.format("a").replace("pass", "odd"), LEDGER)
    assert 'spec.md:6: unknown word "odd"' in project.refused()
    assert with_source(project, "---\ntitle: Rig\n---\n" + TABLE.format("a"), LEDGER).items()["a"]["group"] == "all"


@pytest.mark.parametrize(
    ("opening", "what"),
    [("```", "code fence"), ("<!-- old", "comment"), ("<!-- proofsite: table spec -->", "live region")],
)
def test_what_is_never_closed_is_refused_as_it_would_swallow_a_failure(project, opening, what):
    with_source(project, f"{TABLE.format('a')}\n{opening}\n\n{TABLE.format('b').replace('pass', 'fail')}", LEDGER)
    assert f"spec.md:5: this {what} is never closed" in project.refused()


def test_a_glob_over_the_docs_does_not_read_the_generated_pages(project):
    project.write("docs_src/spec.md", "- REQ-1: Locks\n- REQ-2: Opens\n").write("docs_src/empty.md", "")
    project.config("sources: {spec: {kind: requirements, path: 'docs_src/**/*.md'}}").ok("generate")
    project.ok("check")
    project.ok("build", "--strict")
    assert project.rule_counts() == {"empty-file": 1}


def test_a_fence_that_takes_the_end_of_the_next_is_refused(project):
    with_source(project, "## R-1: Locks\n```\ncode\n\n## R-2: Opens\n```python\ncode\n```\n")
    assert "spec.md:2: this code fence is never closed" in project.refused()


def test_front_matter_that_never_ends_is_refused(project):
    assert "spec.md:1: this front matter is never closed" in with_source(project, "---\nactive: true\n").refused()


@pytest.mark.parametrize(
    "text", ["</details>\n## R-1: Locks", "---\nOwner: Ann\n\n## R-1: Locks\n\n---", "-\u00a0R-1: Locks"]
)
def test_what_a_strict_parser_would_swallow_is_read(project, text):
    assert list(with_source(project, f"{text}\n").items()) == ["R-1"]


def test_an_open_fence_that_swallows_nothing_of_ours_is_no_fault(project):
    assert list(with_source(project, "## R-1: Locks\n\n```md\nSome code:\n```js\nlock()\n").items()) == ["R-1"]
