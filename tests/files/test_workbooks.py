import pytest

from support import LEDGER_COLUMNS
from support.workbooks import edited, rewritten, with_columns, workbook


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


def test_an_id_has_the_text_of_its_format(project):
    rows = [["id", "result"], [(7, '"REQ-"000'), "pass"], [("x", '"REQ-"@'), "fail"], [(7, r"\S\Y\S\-0"), "pass"]]
    verdicts = project.mapped("r.xlsx", workbook(Run=rows)).verdicts()
    assert verdicts == {"REQ-007": "verified", "REQ-x": "failed", "SYS-7": "verified"}


@pytest.mark.parametrize("state", ["hidden", "veryHidden"])
def test_a_hidden_sheet_is_read_only_by_name(project, state):
    def book(*header):
        content = workbook(Old=[["id", "result"], ["a", "pass"]], New=[header, ["a", "fail"]])
        return edited(content, lambda book: setattr(book["Old"], "sheet_state", state))

    assert project.mapped("r.xlsx", book("id", "result")).verdicts() == {"a": "failed"}
    message = project.mapped("r.xlsx", book("id", "outcome")).refused()
    assert 'r.xlsx: only the hidden sheet "Old" has the expected columns' in message
    assert project.mapped("r.xlsx", book("id", "outcome"), "sheet: Old").verdicts() == {"a": "verified"}
    (project.path / "proofsite.yml").unlink()
    project.ok("init", "r.xlsx")
    assert project.verdicts() == {"a": "failed"}


def test_a_hidden_row_is_read(project):
    book = rewritten(workbook(Run=[["id", "result"], ["a", "fail"]]), ('<row r="2"', '<row hidden="1" r="2"'))
    assert project.mapped("r.xlsx", book).verdicts() == {"a": "failed"}


PRICED = [["id", "secret cost", "margin", "result"], ["a", "secret", "secret", "pass", "secret"], [None, "secret"]]


@pytest.mark.parametrize("more", ["", "records: '.[]'", "records: '.[] | select(.id != \"margin\")'"])
@pytest.mark.parametrize("how", ['hidden="1"', 'hidden="true" outlineLevel="1"', 'width="0"'])
def test_hidden_columns_are_not_published(project, how, more):
    book = with_columns(PRICED, f'<col min="2" max="3" {how}/><col min="5" max="16384" {how}/>')
    exported = project.mapped("r.xlsx", book, more).ok("export").out
    assert "secret" not in exported
    assert project.verdicts() == {"a": "verified"}
    assert not project.findings("ragged-row")


def test_hidden_columns_are_in_no_message_and_no_draft(project):
    book = with_columns(PRICED, '<col min="2" max="3" hidden="1"/><col min="5" max="5" hidden="1"/>')
    project.write("r.xlsx", book).ok("init", "r.xlsx")
    assert "secret" not in project.read("proofsite.yml")
    assert "secret" not in project.mapped("r.xlsx", book, "group: area").refused()


@pytest.mark.parametrize("more", ["", "records: '.[] | {id, result: .RESULT}'", "records: '.[] | {id, result}'"])
def test_a_hidden_column_that_is_read_by_name_counts(project, more):
    book = with_columns([["id", "Result"], ["a", "fail"]], '<col min="2" max="2" hidden="1"/>')
    assert project.mapped("r.xlsx", book, more).verdicts() == {"a": "failed"}


def test_a_filter_may_not_lose_the_results_in_a_hidden_column(project):
    book = with_columns([["id", "linux", "mac"], ["a", "pass", "fail"]], '<col min="3" max="3" hidden="1"/>')
    unpivot = "records: '.[] | .id as $id | %s | to_entries[] | {id: $id, result: .value}'"
    assert "a hidden column changes" in project.mapped("r.xlsx", book, unpivot % "del(.id)").refused()
    assert project.mapped("r.xlsx", book, unpivot % "{linux, mac}").verdicts() == {"a": "failed"}


def test_a_native_ledger_leaves_out_a_hidden_column_that_it_only_shows(project):
    rows = [[*LEDGER_COLUMNS, "key"], ["d", "a", "true", "pass", "id", "p", "", "secret"]]
    project.write("site_data/live.xlsx", with_columns(rows, '<col min="8" max="8" hidden="1"/>'))
    assert "secret" not in project.ok("export").out
