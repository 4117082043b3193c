"""Where squares lie, and the curves of the snakes and ladders between them.

A point is a complex number. Its real part counts columns, and its imaginary part counts half
rows downwards, which makes the two about the same length on a screen.
"""

import math
from collections.abc import Iterator

import attrs

from snakeladder._board import COLUMNS

_STRIDE = 0.25
"""Finer than any pen's dots, so that a traced line has no gaps."""


@attrs.frozen
class Grid:
    """A board of so many `rows` of squares, each `width` columns by `height` rows of text."""

    rows: int
    width: int
    height: int

    def place(self, square: int) -> tuple[int, int]:
        """A square's column and row, from the top left."""
        row, column = divmod(max(1, square) - 1, COLUMNS)
        return COLUMNS - 1 - column if row % 2 else column, self.rows - 1 - row

    def anchor(self, square: int) -> complex:
        """Where a pawn stands on a square, and where a jump meets it."""
        column, row = self.place(square)
        return complex((column + 0.5) * self.width, 2 * (row * self.height + self.height // 2) + 1)


@attrs.frozen
class Shape:
    """A straight way from one point to another, as large as suits squares `scale` wide."""

    start: complex
    end: complex
    scale: int

    @property
    def length(self) -> float:
        return abs(self.end - self.start)

    def at(self, distance: float) -> complex:
        return self.start + (self.end - self.start) * distance / self.length

    def heading(self, distance: float) -> complex:
        step = self.at(distance + _STRIDE) - self.at(distance - _STRIDE)
        return step / abs(step)

    def distances(self, top: float, bottom: float) -> Iterator[float]:
        """Close-set distances along it, leaving out what is far from that strip of the board."""
        first, last = 0.0, self.length
        if fall := (self.end - self.start).imag / self.length:
            edges = (top - self.scale / 2, bottom + self.scale / 2)
            near, far = sorted((edge - self.start.imag) / fall for edge in edges)
            first, last = max(first, near), min(last, far)
        return (n * _STRIDE for n in range(math.ceil(first / _STRIDE), int(last / _STRIDE) + 1))

    def points(self, top: float, bottom: float) -> Iterator[complex]:
        """The points to ink."""
        return map(self.at, self.distances(top, bottom))


@attrs.frozen
class Ladder(Shape):
    """Two rails, with rungs between them."""

    def points(self, top: float, bottom: float) -> Iterator[complex]:
        half = max(2, self.scale // 4 + 1) / 2
        across = self.heading(0) * 1j * half
        gap = round(half * 2 / _STRIDE)
        for distance in self.distances(top, bottom):
            middle = self.at(distance)
            reach = 4 if round(distance / _STRIDE) % gap == gap // 2 else 1
            yield from (middle + across * n / reach for n in range(-reach, reach + 1, 2))


@attrs.frozen
class Snake(Shape):
    """A body that winds from its head, at `start`, and tapers to its tail."""

    def at(self, distance: float) -> complex:
        ahead = (self.end - self.start) / self.length
        bends = max(2, round(self.length / (self.scale * 1.1)))
        sway = min(self.scale / 4.5, self.length / 10)
        aside = sway * math.sin(math.pi * bends * distance / self.length)
        return self.start + ahead * complex(distance, aside)

    def points(self, top: float, bottom: float) -> Iterator[complex]:
        for distance in self.distances(top, bottom):
            girth = self.scale / 16 * min(1, (self.length - distance) / self.scale / 1.5)
            middle, across = self.at(distance), self.heading(distance) * 1j * girth
            yield from (middle + across * side for side in (-1, -0.5, 0, 0.5, 1))
