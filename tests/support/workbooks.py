"""Small Excel files."""

import io
import zipfile

import openpyxl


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


def edited(content, edit):
    """A workbook after a function has changed it."""
    book = openpyxl.load_workbook(io.BytesIO(content))
    edit(book)
    book.save(saved := io.BytesIO())
    return saved.getvalue()


def rewritten(content, *replacements):
    """A workbook with pieces of its XML replaced, as another program would write them."""
    with zipfile.ZipFile(io.BytesIO(content)) as old, zipfile.ZipFile(saved := io.BytesIO(), "w") as new:
        parts = {name: old.read(name).decode() for name in old.namelist()}
        for before, after in replacements:
            assert any(before in part for part in parts.values()), before
            parts = {name: part.replace(before, after) for name, part in parts.items()}
        for name, part in parts.items():
            new.writestr(name, part)
    return saved.getvalue()


def with_columns(rows, columns):
    """A workbook of one sheet, with some XML before its rows."""
    return rewritten(workbook(Run=rows), ("<sheetData>", f"<cols>{columns}</cols><sheetData>"))
