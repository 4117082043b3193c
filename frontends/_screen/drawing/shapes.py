"""The curves of snakes and ladders, for boards that have room for them.

A point is a complex number. Its real part counts columns, and its imaginary part counts half
rows downwards, which makes the two about the same length on a screen.
"""

import math
from collections.abc import Iterator

import attrs

from .grid import Cell

_DOT = 0.5
"""The size of the finest pen's dots."""
_STRIDE = _DOT / 2


def point_of(cell: Cell) -> complex:
    """The middle of a cell."""
    return complex(cell[0] + 0.5, 2 * cell[1] + 1)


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

    def stretch(self, top: float, bottom: float) -> tuple[float, float]:
        """The distances along it between which it may touch that strip of the board."""
        fall = (self.end - self.start).imag / self.length
        if not fall:
            return 0, self.length
        edges = (top - self.scale / 2, bottom + self.scale / 2)
        near, far = sorted((edge - self.start.imag) / fall for edge in edges)
        return max(0, near), min(self.length, far)

    def distances(self, top: float, bottom: float) -> Iterator[float]:
        """Close-set distances over that stretch."""
        first, last = self.stretch(top, bottom)
        return (n * _STRIDE for n in range(math.ceil(first / _STRIDE), int(last / _STRIDE) + 1))

    def points(self, top: float, bottom: float) -> Iterator[complex]:
        """The points to ink."""
        raise NotImplementedError


@attrs.frozen
class Ladder(Shape):
    """Two rails, with rungs between them."""

    def points(self, top: float, bottom: float) -> Iterator[complex]:
        first, last = self.stretch(top, bottom)
        for side in (self._across, -self._across) if first <= last else ():
            yield from _thin_line(self.at(first) + side, self.at(last) + side)

    def rungs(self, top: float, bottom: float) -> Iterator[tuple[Cell, bool]]:
        """The cells between the rails that bear a rung, and whether it stands upright."""
        way = self.heading(0)
        upright = abs(way.real) > 1.5 * abs(way.imag)
        for distance in self.distances(top, bottom):
            for side in (-0.8, -0.4, 0, 0.4, 0.8):
                point = self.at(distance) + self._across * side
                if 1 < distance < self.length - 1 and not (upright and int(point.real) % 2):
                    yield (int(point.real), int(point.imag / 2)), upright

    @property
    def _across(self) -> complex:
        return self.heading(0) * 1j * (0.75 + self.scale / 10)


def _thin_line(start: complex, end: complex) -> Iterator[complex]:
    """One point for each dot along the line's longer axis, so that it is nowhere two thick."""
    way = end - start
    low, span = (start.real, way.real) if abs(way.real) > abs(way.imag) else (start.imag, way.imag)
    near, far = sorted((low / _DOT, (low + span) / _DOT))
    for dot in range(round(near), round(far)):
        yield start + way * ((dot + 0.5) * _DOT - low) / span


@attrs.frozen
class Snake(Shape):
    """A body that winds from its head, at `start`, and tapers to its tail."""

    def at(self, distance: float) -> complex:
        ahead = (self.end - self.start) / self.length
        bends = max(2, round(self.length / (self.scale * 0.8)))
        # A flat snake sways less, to keep to its own row of squares.
        sway = min(self.scale * (0.13 + 0.12 * abs(ahead.imag)), self.length / 9)
        aside = sway * math.sin(math.pi * bends * distance / self.length)
        return self.start + ahead * complex(distance, aside)

    def points(self, top: float, bottom: float) -> Iterator[complex]:
        for distance in self.distances(top, bottom):
            girth = self.scale / 16 * min(1, (self.length - distance) / self.scale / 1.5)
            middle, across = self.at(distance), self.heading(distance) * 1j * girth
            yield from (middle + across * side for side in (-1, -0.5, 0, 0.5, 1))
