"""Combine independent pawns: they take goes in turn, and the first to end wins."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse

from ..._explore.walk import Unwalkable
from .go_table import NEGLIGIBLE, GoTable
from .table import Floats, Ints, Meter

_UNFINISHED = 1e-13
"""Turns are added until the chance that the game is still on is below this."""


class Runner(NamedTuple):
    goes: GoTable
    start: int


class Course(NamedTuple):
    """How a race goes."""

    lengths: Floats
    """The chance that it takes 0, 1, 2... rolls in all."""
    fewest: int
    tally: Floats


class _Rolls(NamedTuple):
    """Chances for `least`, `least + 1`... rolls. They sum to the chance of whatever they count."""

    least: int
    chances: Floats

    def plus(self, other: "_Rolls") -> "_Rolls":
        return _Rolls(self.least + other.least, np.convolve(self.chances, other.chances))


_NO_ROLLS = _Rolls(0, np.ones(1))


class _Spread:
    """Where one pawn may be, and after how many rolls, as the turns pass."""

    def __init__(self, runner: Runner) -> None:
        goes, self.size = runner.goes, len(runner.goes.nodes)
        self.costs = sorted(goes.by_rolls)
        self.onward = sparse.vstack([goes.by_rolls[cost].T for cost in self.costs], format="csr")
        self.where = np.zeros((self.size, 1))
        self.where[goes.rows(np.array(runner.start))] = 1
        self.running = self.ran = self.ended = _NO_ROLLS
        self.visits = np.zeros(self.size)

    def take_go(self, meter: Meter) -> None:
        width, least = self.where.shape[1], self.running.least + self.costs[0]
        self.was = self.where.sum(axis=1) if width > 1 else self.where[:, 0]
        self.ran = self.running
        meter.spend(self.onward.nnz * width)
        layers = (self.onward @ self.where).reshape(len(self.costs), -1, width)
        after = layers[0]
        if len(layers) > 1:
            after = np.zeros((len(after), width + self.costs[-1] - self.costs[0]))
            for cost, layer in zip(self.costs, layers, strict=True):
                after[:, cost - self.costs[0] :][:, :width] += layer
        self.ended = _Rolls(least, after[self.size :].sum(axis=0))
        running = after[: self.size].sum(axis=0)
        kept = np.flatnonzero(running > NEGLIGIBLE).tolist() or [0]
        self.where = after[: self.size, kept[0] : kept[-1] + 1]
        self.running = _Rolls(least + kept[0], running[kept[0] : kept[-1] + 1])


def course(runners: Sequence[Runner]) -> Course:
    """The race of these runners, given in the order in which they next play."""
    fewest = _fewest(runners)
    spreads = {runner: _Spread(runner) for runner in set(runners)}
    field = [spreads[runner] for runner in runners]
    endings: list[_Rolls] = []
    meter, unfinished = Meter(), 1.0
    while unfinished > _UNFINISHED:
        for spread in spreads.values():
            spread.take_go(meter)
        # A pawn has its go if those before it are still running now, and the rest were.
        later = [_NO_ROLLS]
        for spread in field[:0:-1]:
            later.append(later[-1].plus(spread.ran))
        earlier = _NO_ROLLS
        for spread in field:
            others = earlier.plus(later.pop())
            endings.append(others.plus(spread.ended))
            spread.visits += others.chances.sum() * spread.was
            earlier = earlier.plus(spread.running)
        unfinished = earlier.chances.sum()

    lengths = np.zeros(max(least + len(chances) for least, chances in endings))
    for least, chances in endings:
        lengths[least : least + len(chances)] += chances
    tally = np.sum(
        [spread.visits @ runner.goes.tally for runner, spread in spreads.items()], axis=0
    )
    return Course(lengths, fewest, tally)


def _fewest(runners: Sequence[Runner]) -> int:
    quickest = {runner: runner.goes.quickest(runner.start) for runner in set(runners)}
    longest = max((goes for ways in quickest.values() for goes, _ in ways), default=0)
    rivals = set(runners) if len(runners) > 1 else ()
    thrifty = {runner: runner.goes.thriftiest(runner.start, longest) for runner in rivals}
    totals = [
        rolls + sum(thrifty[r][goes - (p > place)] for p, r in enumerate(runners) if p != place)
        for place, runner in enumerate(runners)
        for goes, rolls in quickest[runner]
    ]
    if not totals:
        raise Unwalkable("it never ends")
    return int(min(totals))


def chances(goes: Sequence[GoTable], nodes: Ints, orders: Ints) -> Floats:
    """Each seat's chance to win, for many positions at once.

    `nodes` holds each position's node by seat, and `orders` its seats as they next play.
    """
    steps = {g: sum(g.by_rolls.values())[:, : len(g.nodes)] for g in set(goes)}  # type: ignore[index]
    running = {g: np.ones(len(g.nodes)) for g in steps}
    rows = [g.rows(column) for g, column in zip(goes, nodes.T, strict=True)]
    in_order = np.arange(len(nodes))[:, None], orders
    wins, before, meter = np.zeros(nodes.shape), np.ones(nodes.shape), Meter()
    edge = np.ones((len(nodes), 1))
    while before.prod(axis=1).max() > _UNFINISHED:
        meter.spend(sum(step.nnz for step in steps.values()) + nodes.size)
        running = {g: step @ running[g] for g, step in steps.items()}
        now = np.column_stack([running[g][r] for g, r in zip(goes, rows, strict=True)])[in_order]
        earlier = np.hstack([edge, now[:, :-1].cumprod(axis=1)])
        later = np.hstack([before[:, :0:-1].cumprod(axis=1)[:, ::-1], edge])
        wins[in_order] += earlier * (before - now) * later
        before = now
    return wins
