"""A walked game as sparse matrices, and sums over its future."""

import functools
from collections.abc import Callable, Collection, Iterable
from itertools import chain
from typing import Any, Self

import attrs
import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from ..._model.state import won_by_seat
from .._explore.walk import Walk
from .._explore.ways import NotSolvable
from .._progress import advance

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]
Flags = NDArray[np.bool_]
Matrix = Any
"""A SciPy sparse array. Its stubs lose track of the type at almost every operation."""
Blend = Callable[[Matrix, Floats], Floats]
"""What each action is worth, given its row of chances and what each node is worth."""

END, CHOICE, ROLL, BETWEEN_GOES, NEW_TURN = range(5)
_KINDS = {"over": END, "choice": CHOICE, "roll": ROLL, "go": BETWEEN_GOES, "turn": NEW_TURN}

WORK = 1e10
"""Multiplications that one calculation may take."""
_ROUND = 6e4
"""A round of them counts as at least so many, for the time that Python takes over it."""
MOST_ROUNDS = WORK / _ROUND


class Meter:
    """Stops a calculation that would take too long, at the same point on every machine."""

    def __init__(self) -> None:
        self.left = WORK

    def spend(self, work: float) -> None:
        self.left -= max(work, _ROUND)
        advance(max(work, _ROUND) / 1e9)
        if self.left < 0:
            raise too_long_to_solve()


def too_long_to_solve() -> NotSolvable:
    return NotSolvable("its games are too long")


def on_average(moves: Matrix, values: Floats) -> Floats:
    means: Floats = moves @ values
    return means


def at_least(moves: Matrix, values: Floats) -> Floats:
    """With the luck that makes the value lowest."""
    least, live = np.zeros(moves.shape[0]), np.flatnonzero(np.diff(moves.indptr))
    least[live] = np.minimum.reduceat(values[moves.indices], moves.indptr[live])
    return least


def ever(moves: Matrix, flags: Floats) -> Floats:
    """1 if any luck at all leads to a node that is flagged."""
    return np.sign(on_average(moves, flags))


def _same(new: Floats, old: Floats) -> bool:
    moved = new != old
    change = np.abs(new[moved] - old[moved]) / np.maximum(1, new[moved])
    return bool((change <= 1e-14).all())


def _counts(lists: Collection[tuple[int, ...]], width: int) -> Matrix:
    """A row for each list, which says how often it holds each number."""
    rows = np.repeat(np.arange(len(lists)), list(map(len, lists)))
    columns = np.fromiter(chain.from_iterable(lists), np.intp)
    return sparse.csr_array((np.ones(len(rows)), (rows, columns)), shape=(len(lists), width))


@attrs.frozen(eq=False)
class Table:
    """Nodes, each with one or more actions. An end has one, which leads nowhere."""

    kind: Ints
    actor: Ints
    first: Ints
    """Node `n` has the actions `first[n]` up to `first[n + 1]`."""
    moves: Matrix
    """Actions by nodes: the chance of getting there."""
    tallies: Matrix
    """By the columns of `ways.tally`: the mean count of each. The last row is blank."""
    tally_row: Ints
    """Each action's row in those. Tables that are made from this one share them."""
    won: Floats
    """Nodes by seats: 1 for the winners at an end."""

    @classmethod
    def of(cls, walk: Walk) -> Self:
        actions = [action for node in walk.actions for action in node or [()]]
        chances, *ends = np.fromiter(chain.from_iterable(actions), float).reshape(-1, 3).T
        targets, tallies = np.array(ends, dtype=np.int32)
        rows = np.repeat(np.arange(len(actions), dtype=np.int32), [len(a) // 3 for a in actions])
        frames = list(map(walk.positions.frame, walk.places))
        kind = np.array([_KINDS[kind] for kind in walk.kinds])
        won = np.zeros((len(frames), len(frames[0].names)))
        for node in np.flatnonzero(kind == END):
            won[node] = won_by_seat(frames[node])
        shape = len(actions) + 1, len(walk.tallies)
        tallied = sparse.csr_array((chances, (rows, tallies)), shape=shape)
        return cls(
            kind=kind,
            actor=np.array([frame.seat for frame in frames]),
            first=np.cumsum([0, *(len(node) or 1 for node in walk.actions)]),
            moves=sparse.csr_array((chances, (rows, targets)), shape=(len(actions), len(frames))),
            tallies=tallied @ _counts(walk.tallies, 2 * frames[0].board.squares + 2),
            tally_row=np.arange(len(actions)),
            won=won,
        )

    @property
    def has_choices(self) -> bool:
        return bool((np.diff(self.first)[self.kind == CHOICE] > 1).any())

    @functools.cached_property
    def tally(self) -> Matrix:
        """Each action's tally."""
        return self.tallies[self.tally_row]

    def each_action(self, of_nodes: NDArray[Any]) -> NDArray[Any]:
        """For each action, its node's entry."""
        return np.repeat(of_nodes, np.diff(self.first))

    def only(self, actions: Flags) -> Self:
        """The table with just these actions. Each node must keep one."""
        first = np.append(0, actions.cumsum())[self.first]
        return self._with(np.flatnonzero(actions), first)

    def following(self, policy: Ints) -> Self:
        """The table that is left when each node takes the action that the policy numbers."""
        if len(policy) == self.moves.shape[0]:
            return self
        return self._with(self.first[:-1] + policy, np.arange(len(policy) + 1))

    def _with(self, actions: Ints, first: Ints) -> Self:
        moves, tally_row = self.moves[actions], self.tally_row[actions]
        return attrs.evolve(self, first=first, moves=moves, tally_row=tally_row)

    def values(
        self,
        gain: Floats,
        *,
        blend: Blend = on_average,
        high: Iterable[int] = (),
        barred: Flags | None = None,
        start: Floats | None = None,
    ) -> Floats:
        """The total `gain` of the nodes from each node on, by value iteration from `start`.

        The seats in `high` take the action that makes it highest, and the rest the lowest. None
        takes an action that is `barred`.
        """
        values = gain.copy() if start is None else np.where(self.kind == END, gain, start)
        meter, high = Meter(), set(high)
        gains = [gain[nodes] for _, nodes, _, _ in self.layers]
        while True:
            settled = True
            for (actor, nodes, actions, moves), gained in zip(self.layers, gains, strict=True):
                worth = blend(moves, values)
                if len(actions) > len(nodes):
                    best, worst = (np.max, -np.inf) if actor in high else (np.min, np.inf)
                    if barred is not None:
                        worth[barred[actions]] = worst
                    worth = best(worth.reshape(-1, len(nodes)), axis=0)
                worth += gained
                settled = settled and _same(worth, values[nodes])
                values[nodes] = worth
            meter.spend(self.moves.nnz * values[0].size)
            if settled:
                return values

    @functools.cached_property
    def layers(self) -> list[tuple[int, Ints, Ints, Matrix]]:
        """Groups of nodes that have the same actor, kind and number of actions.

        Each has its actor, nodes, actions and moves, with every node's first action listed first.
        They are in the reverse order of play, so that one sweep carries values back a whole turn.
        """
        layers, counts = [], np.diff(self.first)
        for kinds in ((NEW_TURN,), (CHOICE, ROLL, BETWEEN_GOES)):
            for actor in np.flatnonzero(np.bincount(self.actor))[::-1].tolist():
                for kind in kinds:
                    inside = (self.actor == actor) & (self.kind == kind)
                    for count in np.flatnonzero(np.bincount(counts[inside])):
                        nodes = np.flatnonzero(inside & (counts == count))
                        actions = np.add.outer(np.arange(count), self.first[nodes]).ravel()
                        layers.append((actor, nodes, actions, self.moves[actions]))
        return layers
