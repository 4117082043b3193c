"""Turn points, curves and tracks into characters."""

import functools
import math
from collections.abc import Iterable, Sequence

import attrs

from .grid import Cell
from .shapes import Ladder, Shape
from .tracks import Track

Ink = dict[Cell, str]
"""Characters by column and row."""


@attrs.frozen
class DotPen:
    """Divides each cell into dots, two across. `bits` has their values, row by row."""

    bits: Sequence[tuple[int, int]]
    glyphs: str

    def plot(self, points: Iterable[complex]) -> Ink:
        cells: dict[Cell, int] = {}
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
_SIDES = [
    {(-1, 0), (1, 0)},
    {(0, -1), (0, 1)},
    *({(x, 0), (0, y)} for y in (1, -1) for x in (1, -1)),
]
"""The neighbours that each glyph of a track joins, as in `─│┌┐└┘`."""
_HEADINGS = [(0, -1), (0, 1), (-1, 0), (1, 0)]


@functools.lru_cache(maxsize=1024)
def ink_curve(shape: Shape, rows: range) -> Ink:
    """The part of a shape that lies in these rows."""
    ink = DOT_PENS["blocks"].plot(shape.points(2 * rows.start, 2 * rows.stop))
    if isinstance(shape, Ladder):
        ink = {cell: "━┃"[up] for cell, up in shape.rungs(2 * rows.start, 2 * rows.stop)} | ink
    return {cell: char for cell, char in ink.items() if cell[1] in rows}


@functools.lru_cache(maxsize=1024)
def ink_track(track: Track, glyphs: str, arrows: str) -> Ink:
    """A track from its second cell, since words or a face stand on the first, to an arrowhead."""
    ink = {}
    for before, (x, y), after in zip(track, track[1:], (*track[2:], None), strict=False):
        if after:
            sides = {(other[0] - x, other[1] - y) for other in (before, after)}
            ink[x, y] = glyphs[_SIDES.index(sides)]
        else:
            ink[x, y] = arrows[_HEADINGS.index((x - before[0], y - before[1]))]
    return ink
