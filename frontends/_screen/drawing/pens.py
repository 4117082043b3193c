"""Turn points and curves into characters."""

import math
from collections.abc import Iterable, Sequence

import attrs

from .shapes import Shape

Marks = dict[tuple[int, int], str]
"""Characters by column and row."""


@attrs.frozen
class DotPen:
    """Divides each cell into dots, two across. `bits` has their values, row by row."""

    bits: Sequence[tuple[int, int]]
    glyphs: str

    def plot(self, points: Iterable[complex]) -> Marks:
        cells: dict[tuple[int, int], int] = {}
        down = len(self.bits)
        for point in points:
            column, x = divmod(math.floor(point.real * 2), 2)
            row, y = divmod(math.floor(point.imag * down / 2), down)
            cells[column, row] = cells.get((column, row), 0) | self.bits[y][x]
        return {cell: self.glyphs[dots] for cell, dots in cells.items()}


DOT_PENS = {
    "blocks": DotPen([(1, 2), (4, 8)], " ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█"),
    "dots": DotPen([(1, 8), (2, 16), (4, 32), (64, 128)], "".join(map(chr, range(0x2800, 0x2900)))),
}


def stroke(shape: Shape, strokes: str, top: float, bottom: float) -> Marks:
    """Draw with ordinary characters, each chosen by the way that the shape runs there."""
    upright, rising, falling, flat = strokes.split()
    marks: Marks = {}
    for distance in shape.distances(top, bottom):
        point, heading = shape.at(distance), shape.heading(distance)
        row = math.floor(point.imag / 2)
        if abs(heading.real) > 1.3 * abs(heading.imag):
            marks.setdefault((math.floor(point.real), row), flat)
        elif abs(point.imag % 2 - 1) < 0.2:
            slope = heading.real / heading.imag
            text = upright if abs(slope) < 0.25 else rising if slope < 0 else falling
            for column, char in enumerate(text, round(point.real - len(text) / 2)):
                marks[column, row] = char
    return marks
