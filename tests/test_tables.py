import io

import openpyxl
import pytest

from proofsite.files import limits

CLEAN = "id,result,notes\ncafé,pass,one\nb,fail,two\n"
VERDICTS = {"café": "verified", "b": "failed"}


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.encode("cp1252"),
        CLEAN.replace(",", ";"),
        CLEAN.replace(",", "\t"),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", "\n\n,,\n"),
        CLEAN.replace(",", " , "),
        CLEAN.rstrip(),
        CLEAN + CLEAN.partition("\n")[0],
        "sep=;\n" + CLEAN.replace(",", ";"),
        'Results, "nightly\n# by the rig\n\n' + CLEAN + "# the end\n# padded,,\n",
        "# " + CLEAN,
        "# Columns: id, result, notes\n" + CLEAN,
        " ID ,Result,NOTES\ncafé,PASS\nb, Fail ,two,,\n",
        'id,result,notes\ncafé,pass,"one\nline, and ""another"""\nb,fail,5" disk\n',
        'id,notes,result\ncafé,"one\ntwo, three",pass\nb,,fail\n',
        '#TYPE Row\n"id"\t"result"\t"notes"\n"café"\t"pass"\t"a\tb"\n"b"\t"fail"\t""\n',
        'id\tresult\tnotes\ncafé\tpass\t"open\nb\tfail\tclosed"\n',
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(project, saved):
    assert project.mapped("r.csv", saved).verdicts() == VERDICTS
    assert project.rule_counts() == {"failed": 1}


@pytest.mark.parametrize(
    ("saved", "message"),
    [
        ('id,result,notes\na,pass,"open\nb,fail,x\n', "r.csv:2: a quote opens here and is never"),
        ('id,result,notes\na,pass,"open\nb,fail,5"\n', "r.csv:2: a quote opens here and swallows line 3"),
        ('id,result,notes\na,pass,"open\nb,fail,"x"\n', "r.csv:2: a quote"),
        ('id,notes,result\na,"open,pass\nb,x,fail\nc,5",pass\n', "swallows line 3"),
        ('id,title,result,notes\na,"Big,fail\nb,24",pass\n', "swallows line 3"),
        ("id,result\ncafé,pass\n".encode() + b"b\x92,fail\n", "r.csv:3: this line is not UTF-8"),
        ('id,result,notes\na,pass,"cut', "r.csv:2: a quote"),
        ("id,result\na,pass\n<<<<<<< HEAD\n", "r.csv:3: it holds merge-conflict markers"),
        ("id,result,Result\na,pass,fail\n", 'column "result" is repeated'),
        ("b,fail\nid,result\na,pass\n", "r.csv:1: a row of data stands above the header"),
        ("id,result\n,pass\n", "r.csv:2: this record has no id"),
        ("id,result\na\n", 'r.csv:2: unknown word ""'),
        ("id,resutl\na,pass\n", 'the column "result" is missing; is it "resutl"?'),
        (CLEAN.encode("utf-16-le"), "UTF-16 with no byte-order mark"),
        ("", "empty"),
    ],
)
def test_an_ambiguous_table_is_refused(project, saved, message):
    assert message in project.mapped("r.csv", saved).refused()


def test_a_hash_line_that_reaches_the_status_column_is_a_row(project):
    assert project.mapped("r.csv", "id,result\n#7,fail\n# a remark\n").verdicts() == {"#7": "failed"}


@pytest.mark.parametrize("more", ["", "records: '.[]'"])
def test_a_long_row_is_read_with_a_finding(project, more):
    (finding,) = project.mapped("r.csv", "id,result\na,pass\nb,pass,extra\n", more).findings("ragged-row")
    assert (finding["id"], finding["line"]) == ("b", 3)


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for cells in rows:
            sheet.append([cell[0] if isinstance(cell, tuple) else cell for cell in cells])
            if cells and isinstance(cells[0], tuple):
                sheet.cell(sheet.max_row, 1).number_format = cells[0][1]
    book.save(saved := io.BytesIO())
    return saved.getvalue()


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


@pytest.mark.parametrize(
    ("limit", "message"), [("MAX_BYTES", "larger than the limit"), ("MAX_ITEMS", "limit of 200 items")]
)
def test_limits(project, monkeypatch, limit, message):
    project.mapped("r.csv", "id,result\n" + "".join(f"{n},pass\n" for n in range(201)))
    monkeypatch.setattr(limits, limit, 200)
    assert message in project.refused()


def test_merged_cells_hash_ids_and_unsaved_formulas_lose_nothing(project):
    book = openpyxl.load_workbook(
        io.BytesIO(workbook(Run=[["area", "id", "result"], ["door", "a", "pass"], [None, "b", "fail"]]))
    )
    book.active.merge_cells("A2:A3")
    book.save(project.path / "r.xlsx")
    project.mapped("r.xlsx", (project.path / "r.xlsx").read_bytes(), "group: area")
    assert {item["group"] for item in project.items().values()} == {"door"}
    assert (
        'unknown word ""'
        in project.mapped("r.xlsx", workbook(Run=[["id", "title", "result"], ["#12", "Logout"]])).refused()
    )
    assert (
        "no saved value" in project.mapped("r.xlsx", workbook(Run=[["id", "result"], ["a", '=IF(1,"fail")']])).refused()
    )


def test_a_filter_gets_the_columns_as_it_spells_them(project):
    program = '.[] | {id: .Test, error: .Error} | .Result = (if .error == "" then "pass" else "fail" end)'
    assert project.mapped("r.csv", "Test,Error\na,\nb,timeout\n", f"records: '{program}'").verdicts() == {
        "a": "verified",
        "b": "failed",
    }


def test_a_catch_all_word_above_the_header_is_a_row(project):
    project.mapped("r.csv", "a,timeout\nid,result\nb,pass\n")
    assert "above the header" in project.config(project.read("proofsite.yml").replace("[fail]", "'*'")).refused()


def test_a_repeated_column_is_hidden_with_the_first(project):
    assert (
        "SECRET"
        not in project.mapped("r.csv", "id,result,Comment,Comment\na,pass,SECRET,SECRET\n", "hide_fields: Comment")
        .ok("export")
        .out
    )
