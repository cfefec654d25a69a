import io
import zipfile

import openpyxl

from support.workbooks import workbook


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


def test_the_gaps_are_those_of_the_sheet_that_is_read(project):
    book = openpyxl.load_workbook(
        io.BytesIO(
            workbook(Cover=[["Hello"]], Run=[["area", "id", "result"], ["door", "a", "pass"], [None, "b", "fail"]])
        )
    )
    book["Run"].merge_cells("A2:A3")
    book["Cover"].merge_cells("C2:C3")
    book.save(saved := io.BytesIO())
    # Excel writes relative paths to its sheets, and a sheet's number says nothing of its position.
    with zipfile.ZipFile(saved) as old, zipfile.ZipFile(rewritten := io.BytesIO(), "w") as new:
        for name in old.namelist():
            content = old.read(name).replace(b'Target="/xl/worksheets/', b'Target="worksheets/')
            new.writestr(name.replace("sheet2", "sheet9"), content.replace(b"sheet2", b"sheet9"))
    items = project.mapped("r.xlsx", rewritten.getvalue(), "group: area").items()
    assert [(item["group"], item["verdict"]) for item in items.values()] == [("door", "verified"), ("door", "failed")]
