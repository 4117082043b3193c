"""A workbook for people to fill in with a game of their own. As it stands it is a small game."""

import functools
import io
import tomllib
from importlib import resources

WORKBOOK_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


@functools.cache
def template_workbook() -> bytes:
    # openpyxl would slow the start of the server and of each of its workers.
    from openpyxl import Workbook
    from openpyxl.styles import Alignment, Font

    sheets = tomllib.loads((resources.files(__package__) / "template.toml").read_text("utf-8"))
    book = Workbook()
    book.remove(book.worksheets[0])
    for title, given in sheets.items():
        sheet = book.create_sheet(title)
        for letter, width in zip("ABCDE", given["widths"], strict=False):
            column = sheet.column_dimensions[letter]
            column.width, column.number_format = width, given["format"]
        for number, row in enumerate(given["rows"], 1):
            for place, value in enumerate(row, 1):
                cell = sheet.cell(number, place, value or None)
                cell.alignment = Alignment(horizontal="left")
                cell.font = Font(bold=number == given["header_row"])
                cell.number_format = given["format"]
    book.save(file := io.BytesIO())
    return file.getvalue()
