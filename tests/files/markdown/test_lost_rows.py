import pytest

from support.markdown import LEDGER, with_source

TABLE = "| ID | Result |\n|---|---|\n| a | pass |\n"


@pytest.mark.parametrize(
    ("more", "line"),
    [
        ("\n| b | fail |\n", 5),
        ("<!-- later -->\n| b | fail |\n", 5),
        ("    | b | fail |\n", 4),
        ("\n## More\n\n| ID | Result | Note |\n|---|---|\n| b | fail | |\n", 7),
        ("\n## More\n\n<p>Rows:\n| ID | Result |\n|---|---|\n| b | fail |\n</p>\n", 8),
        ("## More\n| b | fail |\n", 5),
    ],
)
def test_a_row_that_markdown_takes_for_text_is_refused(project, more, line):
    assert (
        f"spec.md:{line}: this looks like a row, and is in no table"
        in with_source(project, TABLE + more, LEDGER).refused()
    )


def test_a_column_that_one_table_spells_another_way_is_refused(project):
    text = "| ID | Test |\n|---|---|\n| R-1 | a.py |\n\n| ID | Tests |\n|---|---|\n| R-2 | b.py |\n"
    with_source(project, text, "kind: requirements, fields: {test_names: Test}")
    assert 'spec.md:5: the column "Tests" is not read, as other tables call it "Test"' in project.refused()


@pytest.mark.parametrize(
    "more",
    [
        "| Case | Result |\n|---|---|\n| TC-2 | pass |\n",
        "| Case | Rig | Result |\n|---|---|---|\n| b | 2 | pass |\n",
        "| ID | TC-2 |\n|---|---|\n| Result | pass |\n",
        "<table><tr><th>ID</th><th>Result</th></tr><tr><td>b</td><td>fail</td></tr></table>\n",
    ],
)
def test_a_table_of_items_that_is_not_read_gets_a_warning(project, more):
    with_source(project, f"{TABLE}\n{more}", LEDGER)
    assert [finding["line"] for finding in project.findings("passed-over")] == [5]


def test_a_key_to_the_words_gets_none(project):
    assert (
        with_source(project, f"{TABLE}\n| Result | Meaning |\n|---|---|\n| fail | Broken |\n", LEDGER).rule_counts()
        == {}
    )


@pytest.mark.parametrize(
    "more", ["| Test | Result |\n|---|---|\n| a | fail |\n", "| ID | TC-2 |\n|---|---|\n| Result | fail |\n"]
)
def test_one_with_a_failure_is_refused(project, more):
    assert "spec.md:7: this failure would not count" in with_source(project, f"{TABLE}\n{more}", LEDGER).refused()
