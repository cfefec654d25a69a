import pytest

from support.markdown import LEDGER, fields, with_source, with_tests

PAGE = """\
# Rig

| Word | Meaning |
|---|---|
| pass | It works |

## Doors {#doors}

| ID | Result | Owner |
|:--|:-:|---|
| **a** | `pass` | — |
| [b](b.md) | **fail** | Ann \\| Bo |

> ## Alarms
>
> Result | `ID`
> --- | ---
> pass | c
"""


def test_every_table_with_the_id_column_is_read_under_its_nearest_heading(project):
    assert with_source(project, PAGE, LEDGER).verdicts() == {"a": "verified", "b": "failed", "c": "verified"}
    assert fields(project, "group") == {"a": "Doors", "b": "Doors", "c": "Alarms"}
    assert fields(project, "Owner") == {"a": None, "b": "Ann | Bo", "c": None}
    assert set(project.rule_counts()) == {"failed"}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_as_windows_saves_it(project, encoding):
    clean = with_source(project, PAGE, LEDGER).items()
    assert with_source(project, PAGE.replace("\n", "\r\n").encode(encoding), LEDGER).items() == clean


def test_a_row_that_is_cut_off_is_never_a_pass(project):
    whole = "| ID | Result |\n|---|---|\n| a | fail |\n| b | pass |\n"
    for end in range(len(whole)):
        assert with_source(project, whole[:end], LEDGER).run("check", "--only", "rules").code != 0, end


def test_a_row_with_a_dash_for_its_id_is_passed_over_with_a_warning(project):
    with_source(project, "| ID | Result |\n|---|---|\n| a | pass |\n| – | fail |\n", LEDGER)
    (finding,) = project.findings("passed-over")
    assert (finding["line"], finding["severity"], list(project.items())) == (4, "warning", ["a"])


def test_a_row_with_a_blank_id_is_refused_as_it_may_go_on_from_the_one_above(project):
    with_source(project, "| ID | Result |\n|---|---|\n| a | pass |\n| | fail |\n", LEDGER)
    assert "spec.md:4: this record has no id" in project.refused()


def test_bold_words_alone_in_a_row_head_the_rows_below(project):
    with_source(project, "| ID | Title | Owner |\n|---|---|---|\n| **Doors** | |\n| R-1 | Opens |\n| **R-2** | |\n")
    assert fields(project, "group") == {"R-1": "Doors", "R-2": "Doors"}


def test_a_bar_in_a_cell_makes_a_ragged_row(project):
    with_source(
        project,
        "| ID | Note | Result |\n|---|---|---|\n| a | `x|pass` | fail |\n",
        LEDGER.replace("[pass]", "['pass*']"),
    )
    assert project.rule_counts()["ragged-row"] == 1


def test_a_status_that_is_struck_out_is_not_that_status(project):
    assert (
        'unknown word "~~pass~~"'
        in with_source(project, "| ID | Result |\n|---|---|\n| a | ~~pass~~ |\n", LEDGER).refused()
    )


def test_a_title_stays_prose_and_names_lose_their_marks(project):
    text = "| ID | Words | Test |\n|---|---|---|\n| R-1 | Calls `lock()` **once** | `test_a.py::test_0`<br>[test_a.py](t/test_a.py) |\n"
    with_tests(project, text, {"R-1": ""}, "kind: requirements, title: Words, fields: {test_names: Test}")
    assert (fields(project, "title"), project.verdicts("spec")) == ({"R-1": "Calls `lock()` once"}, {"R-1": "verified"})


def test_a_filter_gets_the_rows_with_their_headings(project):
    with_source(project, PAGE, LEDGER + """, records: '.[] | select(."$heading" == "Doors")'""")
    assert fields(project, "group") == {"a": "Doors", "b": "Doors"}
    assert list(project.items()["b"]["fields"]) == ["Owner"]


def test_the_heading_may_be_a_field_of_the_mapping(project):
    assert list(with_source(project, PAGE, LEDGER.replace("id: ID", "id: [$heading, ID]")).items()) == [
        "Alarms c",
        "Doors a",
        "Doors b",
    ]
