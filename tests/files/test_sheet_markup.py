import pytest

from support.workbooks import rewritten, workbook

CALCULATED = (' fullCalcOnLoad="1"', "")


def with_cell(cell, *more, rows=(("id", "result"), (77, "pass"))):
    """A workbook in which some XML stands for the cell that holds 77."""
    return rewritten(workbook(Run=rows), ('t="n"><v>77</v>', cell), *more)


@pytest.mark.parametrize(
    "cell",
    [
        "><f>ROW()</f><v/>",
        "><f>ROW()</f><v>0</v>",  # As XlsxWriter writes it.
        't="str"><f>ROW()</f>',
        '>\n <f t="shared" si="0"/>\n',
    ],
)
@pytest.mark.parametrize("more", ["", "records: '.[]'"])
def test_a_formula_with_no_saved_value_is_refused(project, cell, more):
    message = project.mapped("r.xlsx", with_cell(cell), more).refused()
    assert 'r.xlsx:2: the formula in A2, under "id", has no saved value' in message


def test_a_saved_value_is_read(project):
    assert project.mapped("r.xlsx", with_cell("><f>1-1</f><v>0</v>", CALCULATED)).verdicts() == {"0": "verified"}
    assert project.mapped("r.xlsx", with_cell("><f>1+1</f><v>2</v>")).verdicts() == {"2": "verified"}
    empty = with_cell('t="str"><f>""</f><v></v>', rows=[["id", "result"], [77], ["a", "pass"]])
    assert project.mapped("r.xlsx", empty).verdicts() == {"a": "verified"}


def test_a_row_or_a_header_of_formulas_is_not_passed_over(project):
    rows = [["id", "result"], ["a", "pass"], ["=X1", "=X2"]]
    assert "the formula in B3" in project.mapped("r.xlsx", workbook(Run=rows)).refused()
    rows = [["id", "result", "=X1"], ["a", "pass", "b"]]
    assert "the formula in C1" in project.mapped("r.xlsx", workbook(Run=rows)).refused()


def test_an_array_formula_leaves_its_whole_range_without_values(project):
    book = with_cell('><f t="array" ref="A2:B2">X1:Y1</f><v>0</v>', rows=[["n", "id", "result"], [77, 0, "pass"]])
    assert "the formula in B2" in project.mapped("r.xlsx", book).refused()


def test_in_a_column_that_is_only_shown_it_is_a_remark(project):
    book = with_cell("><f>1+1</f><v>0</v>", rows=[["id", "result", "hours"], ["a", "pass", 77]])
    assert "no saved value" in project.mapped("r.xlsx", book).ok("export").out
    by_position = "records: '.[] | {id: [.[]][2], result}'"
    assert "no saved value" in project.mapped("r.xlsx", book, by_position).refused()
