"""What stands on a square: pawns, the numbers of choices, and the marks of rules."""

import re
from collections.abc import Sequence

from .canvas import Canvas, Span, line_width, width_of
from .grid import Cell
from .lettering import Lettering
from .marks import plate

_FIGURE = 3
"""The width of a pawn with its skirt, or of a choice's block."""


def _breadth(crowd: Sequence[Span]) -> int:
    return line_width(crowd) + (_FIGURE - 1) * len(crowd)


def draw_figure(canvas: Canvas, x: int, y: int, figure: Span, *, tall: bool = False) -> None:
    """A pawn's letter between the two halves of its skirt, or a choice's number on a block."""
    style, text = figure
    if "pawn" not in style.split():
        canvas.write(x - 1, y, (style, f" {text} "))
        return
    colour, (left, head, right) = style.split()[-1], list(canvas.theme.glyphs["pawn"])
    canvas.write_over(x - 1, y, colour, left + " " * width_of(text) + right)
    canvas.write(x, y, figure)
    if tall:
        canvas.write_over(x, y - 1, colour, head)


def fill_square(
    canvas: Canvas,
    corner: Cell,
    width: int,
    words: Lettering,
    symbols: Sequence[str],
    crowd: Sequence[Span],
) -> None:
    """Fill a square around its words. Only the pawns' own row may lose its words to them."""
    (x, y), height = corner, len(words.rows)
    floor = height // 2
    free = {row: range(words.used(row), width - (row == 0)) for row in reversed(range(height))}
    if crowd:
        canvas.write_over(x, y + floor, "", " " * len(words.rows[floor]))
        free[floor] = range(width)
    if symbols:
        least = width_of(symbols[0])
        if all(len(cells) < least for cells in free.values()):
            free |= _without_label(canvas, corner, words)
        rooms = {row: len(cells) for row, cells in free.items()}
        if crowd:
            # One symbol is always shown, but its brackets only if the pawns leave room.
            rooms[floor] = max(least, width - _breadth(crowd))
        row = next((row for row, room in rooms.items() if room >= least), floor)
        sign = plate(symbols, canvas.theme, rooms[row])
        canvas.write(x + free[row].start, y + row, sign)
        free[row] = free[row][width_of(sign[1]) :]
    if crowd:
        _stand(canvas, corner, width, free, crowd)


def _without_label(canvas: Canvas, corner: Cell, words: Lettering) -> dict[int, range]:
    """Rub out a jump's name, which matters less than a mark, and return the cells that frees."""
    for row, text in enumerate(words.rows):
        if label := re.search("[SL][0-9]+", text):
            canvas.write_over(corner[0] + label.start(), corner[1] + row, "", " " * len(label[0]))
            return {row: range(*label.span())}
    return {}


def _stand(
    canvas: Canvas, corner: Cell, width: int, free: dict[int, range], crowd: Sequence[Span]
) -> None:
    """Figures shrink to their letters as a square fills, and then spill into its other rows."""
    (x, y), floor = corner, len(free) // 2

    def clear(row: int, start: int, count: int) -> None:
        """These cells and one each side, so that a pawn does not merge with a snake."""
        for cell in set(range(start - 1, start + count + 1)).intersection(free[row]):
            canvas.write_over(x + cell, y + row, "", " ")

    room = free[floor]
    breadth = _breadth(crowd)
    if breadth <= len(room):
        column = max(room.start, (width - breadth + 1) // 2) + 1
        if breadth + 4 <= len(room):
            for row in (floor - 1, floor):
                clear(row, column - 1, breadth)
        for figure in crowd:
            tall = column in free[floor - 1] and width >= 2 * _FIGURE
            draw_figure(canvas, x + column, y + floor, figure, tall=tall)
            column += _breadth([figure])
        return
    room = room[max(0, len(room) - line_width(crowd)) // 2 :]
    clear(floor, room.start, line_width(crowd))
    waiting, last = list(crowd), (x + room.start, y + floor)
    for row in sorted(free, key=lambda row: row != floor):
        cells = room if row == floor else free[row]
        while waiting and (size := width_of(waiting[0][1])) <= len(cells):
            last = x + cells.start, y + row
            canvas.write(*last, waiting.pop(0))
            cells = cells[size:]
    if waiting:
        canvas.write(*last, ("mark", canvas.theme.glyphs["more"]))
