"""A walked game as sparse matrices, and the best way to play it."""

import functools
from collections.abc import Sequence
from typing import Any, Self

import attrs
import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from ..._explore.walk import Unwalkable, Walk
from ..._model.state import won_by_seat

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]
Flags = NDArray[np.bool_]
Matrix = Any
"""A SciPy sparse array. Its stubs lose track of the type at almost every operation."""

END, CHOICE, ROLL, BETWEEN_GOES = range(4)
_KINDS = {"over": END, "choice": CHOICE, "roll": ROLL, "playing": BETWEEN_GOES}

WORK = 1e10
"""Multiplications that one calculation may take. A round counts as at least `_ROUND`."""
_ROUND = 6e4


class Meter:
    """Stops a calculation that would take too long, at the same point on every machine."""

    def __init__(self) -> None:
        self.left = WORK

    def spend(self, work: float) -> None:
        self.left -= max(work, _ROUND)
        if self.left < 0:
            raise Unwalkable("its games are too long")


@attrs.frozen(eq=False)
class Table:
    """Nodes, each with one or more actions. An end has one, which leads nowhere."""

    kind: Ints
    actor: Ints
    first: Ints
    """Node `n` has the actions `first[n]` up to `first[n + 1]`."""
    moves: Matrix
    """Actions by nodes: the chance of getting there."""
    tally: Matrix
    """Actions by the columns of `walk.tally`: the mean count of each."""
    won: Floats
    """Nodes by seats: 1 for the winners at an end."""

    @classmethod
    def of(cls, walk: Walk) -> Self:
        actions = [edges for node in walk.actions for edges in node or [[]]]
        edges = [(e.chance, row, e.target) for row, es in enumerate(actions) for e in es]
        tallied = [
            (e.chance, row, m) for row, es in enumerate(actions) for e in es for m in e.tally
        ]
        states = walk.states
        won = np.zeros((len(states), len(states[0].names)))
        for node, state in enumerate(states):
            if state.winners:
                won[node] = won_by_seat(state)
        return cls(
            kind=np.array([_KINDS[state.phase] for state in states]),
            actor=np.array([state.seat for state in states]),
            first=np.cumsum([0, *(len(node) or 1 for node in walk.actions)]),
            moves=_matrix(edges, (len(actions), len(states))),
            tally=_matrix(tallied, (len(actions), 2 * states[0].board.squares + 2)),
            won=won,
        )

    @property
    def has_choices(self) -> bool:
        return bool(self.moves.shape[0] > len(self.kind))

    def following(self, policy: Ints) -> Self:
        """The table that is left when each node takes the action that the policy numbers."""
        rows = self.first[:-1] + policy
        first = np.arange(len(rows) + 1)
        return attrs.evolve(self, first=first, moves=self.moves[rows], tally=self.tally[rows])

    def best_policy(self, gain: Floats, sense: Floats) -> Ints:
        """Each node's action that does best by the total `gain` of the nodes to come.

        `sense` is 1 at the nodes of an actor who wants that total high, and -1 if low.
        """
        counts = np.diff(self.first)
        worth = self.moves @ self.values(gain, sense) * np.repeat(sense, counts)
        best = np.repeat(np.maximum.reduceat(worth, self.first[:-1]), counts)
        numbers = np.arange(len(worth)) - np.repeat(self.first[:-1], counts)
        good = np.where(worth >= best - 1e-12, numbers, len(worth))
        policy: Ints = np.minimum.reduceat(good, self.first[:-1])
        return policy

    def values(self, gain: Floats, sense: Floats | None = None) -> Floats:
        """The mean total `gain` from each node on, by value iteration."""
        values, meter = gain.copy(), Meter()
        while True:
            change = 0.0
            for nodes, moves in self._layers:
                worth = moves @ values
                if sense is not None and len(worth) > len(nodes):
                    best = np.max if sense[nodes[0]] > 0 else np.min
                    worth = best(worth.reshape(-1, len(nodes)), axis=0)
                worth += gain.take(nodes, axis=0)
                change = max(change, np.abs(worth - values.take(nodes, axis=0)).max())
                values[nodes] = worth
            meter.spend(self.moves.nnz * values[0].size)
            if change <= 1e-13 * max(1, values.max()):
                return values

    @functools.cached_property
    def _layers(self) -> list[tuple[Ints, Matrix]]:
        """Like nodes and their actions, against the flow of play: one sweep covers a turn."""
        layers, counts = [], np.diff(self.first)
        for actor in np.unique(self.actor)[::-1]:
            for kind in (CHOICE, ROLL, BETWEEN_GOES):
                inside = (self.actor == actor) & (self.kind == kind)
                for count in np.unique(counts[inside]):
                    nodes = np.flatnonzero(inside & (counts == count))
                    actions = np.add.outer(np.arange(count), self.first[nodes])
                    layers.append((nodes, self.moves[actions.ravel()]))
        return layers


def _matrix(entries: Sequence[tuple[float, int, int]], shape: tuple[int, int]) -> Matrix:
    chances, rows, columns = np.array(entries).reshape(-1, 3).T
    return sparse.csr_array((chances, (rows.astype(int), columns.astype(int))), shape=shape)
