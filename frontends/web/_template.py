"""A workbook for people to fill in with a game of their own. As it stands it is a small game."""

import functools
import io

from openpyxl import Workbook
from openpyxl.styles import Alignment, Font

WORKBOOK_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"

_SQUARES_HEADER = ("Square", "To", "Text", "Action")
_QUESTIONS_HEADER = ("Question", "Answer", "Wrong 1", "Wrong 2", "Wrong 3")
_BOARD = (
    ("Title", "My game"),
    ("Size", 30),
    ("Columns", 6),
    ("Rules", "overshoot"),
    (),
    _SQUARES_HEADER,
    (4, 16, "A ladder goes to a higher square"),
    (19, 7, "A snake goes to a lower square"),
    (13, 25),
    (28, 15),
    (5, None, None, "question"),
    (8, None, "Write any words here"),
    (10, None, "You stop for a rest", "miss a go"),
    (11, None, None, "question"),
    (17, None, None, "roll again"),
    (20, None, None, "forward 2"),
    (23, None, None, "question"),
    (27, None, None, "back 3"),
)
_QUESTIONS = (
    _QUESTIONS_HEADER,
    ("How many legs has a spider?", "8", "6", "10", "12"),
    ("Which planet is nearest to the Sun?", "Mercury", "Venus", "Mars"),
    ("With no wrong answers, the player says theirs aloud. What is 6 x 7?", "42"),
)
_SHEETS = {"Board": (_BOARD, (10, 14, 44, 16)), "Questions": (_QUESTIONS, (64, 18, 18, 18, 18))}
"""Each sheet's rows, and the widths of its columns."""


@functools.cache
def template_workbook() -> bytes:
    book = Workbook()
    book.remove(book.worksheets[0])
    for title, (rows, widths) in _SHEETS.items():
        sheet = book.create_sheet(title)
        for letter, width in zip("ABCDE", widths, strict=False):
            column = sheet.column_dimensions[letter]
            column.width = width
            if rows is _QUESTIONS:
                column.number_format = "@"  # As text, so that an answer of 1/2 is not made a date.
        for number, row in enumerate(rows, 1):
            for place, value in enumerate(row, 1):
                cell = sheet.cell(number, place, value)
                cell.alignment = Alignment(horizontal="left")
                cell.font = Font(bold=row in (_SQUARES_HEADER, _QUESTIONS_HEADER))
                cell.number_format = "@" if rows is _QUESTIONS else "General"
    book.save(file := io.BytesIO())
    return file.getvalue()
