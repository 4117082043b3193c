"""Routes for snakes and ladders where squares are small, like the lines of a railway map.

A track runs across and down, between the numbers. It crosses others squarely, and shares a cell
with one or goes under words only where there is no other way.
"""

import heapq
from collections import defaultdict
from collections.abc import Callable, Sequence

from .grid import Cell, Grid

Track = tuple[Cell, ...]

# Costs, in steps across. A step up or down costs two, since a cell is twice as tall as it is wide.
_STEPS = ((1, 0, 1, False), (-1, 0, 1, False), (0, 1, 2, True), (0, -1, 2, True))
_NEVER = 10**9
BY_AN_END = 6
BY_A_NUMBER = 9
UNDER_WORDS = 40
_BEND = 5
_BACKWARDS = 4
_BESIDE = 3
_CROSSING = 4
_SHARING = 25
_HASTE = 1.6
"""Above 1, the search settles for a good route in a fraction of the time that the best takes."""


class Router:
    """Lays tracks one after another, each out of the way of those before it.

    `tolls` gives what it costs to enter each cell of a line, beyond the step itself.
    """

    def __init__(self, grid: Grid, tolls: Callable[[int], list[int]]) -> None:
        self._grid = grid
        self._tolls = tolls
        self._traffic: dict[tuple[Cell, bool], int] = defaultdict(int)
        """The further cost of a cell, for a step that is or is not upright."""

    def avoid(self, track: Track) -> None:
        cells, tips = set(track), {*track[:2], *track[-2:]}
        for cell in cells:
            x, y = cell
            across = (x - 1, y) in cells or (x + 1, y) in cells or cell in tips
            upright = (x, y - 1) in cells or (x, y + 1) in cells or cell in tips
            self._traffic[cell, True] += _SHARING if upright else _CROSSING
            self._traffic[cell, False] += _SHARING if across else _CROSSING
            for side in (-1, 1) if upright else ():
                self._traffic[(x + side, y), True] += _BESIDE

    def lay(
        self, starts: Sequence[Cell], ends: Sequence[Cell], *, rising: bool, winding: bool
    ) -> Track:
        """A cheap way from any start to any end, by A* search. It strays by a square at the most.

        A `winding` track bends freely, to stay near the straight line between them.
        """
        start, goals, bend = starts[-1], set(ends), 1 if winding else _BEND
        grid, (goal_x, goal_y), wrong_way = self._grid, ends[0], 1 if rising else -1
        columns = _around(start[0], goal_x, grid.width, grid.columns)
        lines = _around(start[1], goal_y, grid.height, grid.rows)
        cheapest: dict[tuple[Cell, bool], int] = {}
        queue: list[tuple[float, int, bool, Track]]
        queue = [(0, 0, upright, (cell,)) for cell in starts for upright in (False, True)]
        while True:
            _, cost, was_upright, track = heapq.heappop(queue)
            behind, here = track[-2:][0], track[-1]
            if here in goals and here != behind:
                self.avoid(track)
                return track
            if cost > cheapest.get((here, was_upright), cost):
                continue
            for dx, dy, stride, upright in _STEPS:
                cell = x, y = here[0] + dx, here[1] + dy
                key, total = (cell, upright), cost + stride + bend * (upright != was_upright)
                if cell == behind or total >= (least := cheapest.get(key, _NEVER)):
                    continue
                if not (arrived := cell in goals):
                    if x not in columns or y not in lines:
                        continue
                    total += self._tolls(y)[x]
                total += self._traffic.get(key, 0)
                if winding:
                    total += _off_line(start, ends[0], cell) // 2
                if dy == wrong_way:
                    total += _SHARING if arrived else _BACKWARDS
                if total < least:
                    cheapest[key] = total
                    left = 0 if arrived else abs(goal_x - x) + 2 * abs(goal_y - y)
                    heapq.heappush(queue, (total + _HASTE * left, total, upright, (*track, cell)))


def _off_line(start: Cell, end: Cell, cell: Cell) -> int:
    way, here = (complex(x - start[0], 2 * (y - start[1])) for x, y in (end, cell))
    return int(abs((here * way.conjugate()).imag) / (abs(way) or 1))


def _around(one: int, other: int, size: int, count: int) -> range:
    return range(max(0, min(one, other) - size), min(count * size, max(one, other) + size + 1))
