"""A table's best policy: the likeliest to win, then the quickest, and never an endless one."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from .._explore.ways import NotSolvable
from .table import END, Blend, Flags, Floats, Ints, Table, at_least, ever, on_average

BEST_PLAY = "best play"
_TIE = 1e-12
_FAR = 1e9
"""More goes than any game takes on average."""


class Contest(NamedTuple):
    """The seats in `high` maximise the total `gain`, and the other side minimises it."""

    gain: Floats
    high: Sequence[int]


def endless() -> NotSolvable:
    return NotSolvable("it need never end")


def can_stall(table: Table, barred: Flags | None = None) -> bool:
    """Whether there is a node from which the players can make sure of never reaching an end."""
    return not table.values((table.kind == END).astype(float), blend=ever, barred=barred).all()


class BestPlay:
    """Narrows each node's actions down to the best, by one measure after another.

    `may_stall` is false where it is already known that every way of playing comes to an end.
    """

    def __init__(self, table: Table, *, may_stall: bool = True) -> None:
        self._table, self._may_stall = table, may_stall
        self._barred: Flags = np.zeros(table.moves.shape[0], dtype=bool)

    def for_winning(self, contest: Contest) -> Floats:
        """Bar the actions that lose some chance to win. Returns that chance at each node."""
        table = self._table
        chances = table.values(contest.gain, high=contest.high)
        self._bar(chances, on_average, contest.high)
        # Those chances take an endless game for a loss of one side, and so for a win of the other.
        if len(contest.high) < table.won.shape[1] and self._stalls():
            raise endless()
        return chances

    def for_speed(self, cost: Floats) -> Floats:
        """Bar the actions that cost more. Returns the mean total cost from each node on."""
        table, start = self._table, None
        if stalls := self._stalls():
            self._steps_to_end()
            # Starting from 0, a loop that costs nothing would win.
            start = np.full(len(cost), _FAR)
        costs = table.values(cost, barred=self._barred, start=start)
        self._bar(costs, on_average)
        if stalls and self._stalls():
            self._bar(self._steps_to_end(), at_least)
        return costs

    @property
    def settled(self) -> bool:
        """Whether each node has just one action left."""
        return np.count_nonzero(~self._barred) == len(self._table.kind) and not self._stalls()

    @property
    def policy(self) -> Ints:
        """The number of each node's first action that is left."""
        policy = np.zeros(len(self._table.kind), dtype=np.intp)
        for _, nodes, actions, _ in self._table.layers:
            policy[nodes] = self._barred[actions].reshape(-1, len(nodes)).argmin(axis=0)
        return policy

    def _stalls(self) -> bool:
        # To bar more actions can only take ways of stalling away.
        self._may_stall = self._may_stall and can_stall(self._table, self._barred)
        return self._may_stall

    def _steps_to_end(self) -> Floats:
        """The fewest steps from each node to an end, with the best of luck."""
        table = self._table
        steps = table.values(
            (table.kind != END).astype(float),
            blend=at_least,
            barred=self._barred,
            start=np.full(len(table.kind), np.inf),
        )
        if np.isinf(steps).any():
            raise endless()
        return steps

    def _bar(self, values: Floats, blend: Blend, high: Sequence[int] = ()) -> None:
        for actor, nodes, actions, moves in self._table.layers:
            if len(actions) > len(nodes):
                cost = blend(moves, values) * (-1 if actor in high else 1)
                cost[self._barred[actions]] = np.inf
                cost = cost.reshape(-1, len(nodes))
                least = cost.min(axis=0)
                self._barred[actions] = (cost > least + _TIE * np.maximum(1, abs(least))).ravel()
