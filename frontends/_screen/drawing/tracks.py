"""Routes for snakes and ladders where squares are small, like the lines of a railway map.

A track runs across, and up for a ladder or down for a snake, never the other way. It keeps to the
board and off the words, and meets another track only to cross it squarely.
"""

import heapq
from collections import Counter
from collections.abc import Callable, Sequence

from .grid import Cell

Track = tuple[Cell, ...]
"""The cells from a jump's start to its end. With no room for that, it is the last cell alone."""

# Costs, in steps across. A step up or down costs two, since a cell is twice as tall as it is wide.
BLOCKED = 10**9
BY_AN_END = 6
BY_A_NUMBER = 9
_BEND = 5
_BESIDE = 3
_CROSSING = 4
_HEURISTIC_WEIGHT = 1.6
"""Above 1, the search settles for a good route in a fraction of the time that the best takes."""


class Router:
    """Lays tracks one after another, each out of the way of those before it.

    `costs` gives what it costs to enter each cell of a line, beyond the step itself.
    """

    def __init__(self, costs: Callable[[int], list[int]]) -> None:
        self._costs = costs
        self._taken: set[Cell] = set()
        self._track_costs: Counter[tuple[Cell, bool]] = Counter()
        """The further cost of a cell, for a step that is or is not upright."""

    def avoid(self, track: Track) -> None:
        cells, tips = set(track), {*track[:2], *track[-2:]}
        self._taken |= cells
        for cell in cells:
            x, y = cell
            across = (x - 1, y) in cells or (x + 1, y) in cells or cell in tips
            upright = (x, y - 1) in cells or (x, y + 1) in cells or cell in tips
            self._track_costs[cell, True] += BLOCKED if upright else _CROSSING
            self._track_costs[cell, False] += BLOCKED if across else _CROSSING
            for side in (-1, 1) if upright else ():
                self._track_costs[(x + side, y), True] += _BESIDE

    def free(self, cells: Sequence[Cell]) -> list[Cell]:
        return [cell for cell in cells if cell not in self._taken]

    def lay(
        self, starts: Sequence[Cell], ends: Sequence[Cell], columns: range, dy: int, winding: bool
    ) -> Track:
        """A cheap track from any start to any end within these columns, by A* search, if any fits.

        `dy` is -1 for one that rises and 1 for one that falls. A `winding` track bends freely, to
        stay near the straight line between its ends.
        """
        if not (ends := self.free(ends)):
            return ()
        start, (goal_x, goal_y), bend = starts[-1], ends[0], 1 if winding else _BEND
        last_line = max(dy * y for _, y in ends)
        cheapest: dict[tuple[Cell, bool], int] = {}
        queue: list[tuple[float, int, bool, Track]]
        queue = [(0, 0, upright, (cell,)) for cell in starts for upright in (False, True)]
        while queue:
            _, cost, was_upright, track = heapq.heappop(queue)
            behind, here = track[-2:][0], track[-1]
            if here in ends and here != behind:
                self.avoid(track)
                return track
            if cost > cheapest.get((here, was_upright), cost):
                continue
            for across, down in ((1, 0), (-1, 0), (0, dy)):
                cell = x, y = here[0] + across, here[1] + down
                if cell == behind or x not in columns or dy * y > last_line:
                    continue
                key = _, upright = cell, bool(down)
                total = (
                    cost + 1 + upright + bend * (upright != was_upright) + self._track_costs[key]
                )
                if not (arrived := cell in ends):
                    total += self._costs(y)[x]
                if winding:
                    total += _off_line(start, ends[0], cell) // 2
                if total < cheapest.get(key, BLOCKED):
                    cheapest[key] = total
                    left = 0 if arrived else abs(goal_x - x) + 2 * abs(goal_y - y)
                    heapq.heappush(
                        queue, (total + _HEURISTIC_WEIGHT * left, total, upright, (*track, cell))
                    )
        return ()


def _off_line(start: Cell, end: Cell, cell: Cell) -> int:
    way, here = (complex(x - start[0], 2 * (y - start[1])) for x, y in (end, cell))
    return int(abs((here * way.conjugate()).imag) / (abs(way) or 1))
