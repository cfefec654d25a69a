from support.workbooks import workbook


def test_a_workbook_gives_ids_as_it_shows_them(project):
    rows = [
        ["Results"],
        [],
        ["ID", "Result"],
        [1.1, "pass"],
        [(1.1, "0.00"), "fail"],
        [(7, "000"), "pass"],
        [2, "pass"],
    ]
    project.mapped("r.xlsx", workbook(Cover=[["Hello"]], Run=rows))
    assert project.verdicts() == {"1.1": "verified", "1.10": "failed", "007": "verified", "2": "verified"}


def test_two_likely_sheets_need_a_choice(project):
    book = workbook(Old=[["id", "result"], ["a", "pass"]], New=[["id", "result"], ["a", "fail"]])
    assert "name one with `sheet:`" in project.mapped("r.xlsx", book).refused()
    assert project.mapped("r.xlsx", book, "sheet: new").verdicts() == {"a": "failed"}
    assert 'did you mean "New"?' in project.mapped("r.xlsx", book, "sheet: Neww").refused()
    assert "cannot be read as an .xlsx" in project.mapped("r.xlsx", book[:300]).refused()
