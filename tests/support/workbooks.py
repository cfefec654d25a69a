"""Small Excel files."""

import io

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
