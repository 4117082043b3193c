"""Who wins a race of independent pawns, from many positions at once."""

import math
from collections.abc import Sequence

import numpy as np

from .best_play import can_stall
from .finish import Finish
from .go_table import GoTable
from .lengths import UNFINISHED
from .pawns import HOME
from .table import MOST_ROUNDS, Floats, Ints, Matrix, Meter, too_long_to_solve

_MOST_DENSE_NODES = 300


def ways_to_finish(goes: Sequence[GoTable], nodes: Ints, orders: Ints, finish: Finish) -> Floats:
    """By position: the chance of each row of the finish.

    `nodes` holds each position's node by seat, and `orders` its seats as they next play.
    """
    if len(goes) == 1 and not can_stall(goes[0].table):
        return np.ones((len(nodes), 1))  # However long it takes.
    steps = {g: sum(g.by_rolls.values())[:, :-1] for g in set(goes)}  # type: ignore[index]
    running = {g: np.ones(len(g.nodes)) for g in steps}
    rows = [g.rows(column) for g, column in zip(goes, nodes.T, strict=True)]
    at_the_limit = {g: _running_at_the_limit(step) for g, step in steps.items()}
    still_running = np.column_stack([at_the_limit[g][r] for g, r in zip(goes, rows, strict=True)])
    if still_running.prod(axis=1, where=nodes != HOME).max() > UNFINISHED:
        raise too_long_to_solve()
    ending = _first_home if finish.needed == 1 else _last_needed
    work = nodes.size * (1 if finish.needed == 1 else len(finish.last))
    groups = math.comb(nodes.shape[1], finish.needed - 1)
    # By position and seat: the chance that the pawn is not home, before this turn and after it.
    before = out = (nodes != HOME).astype(float)
    ways, meter = np.zeros((len(nodes), len(finish.last))), Meter()
    while groups * np.sort(before)[:, finish.needed - 1 :].prod(axis=1).max() > UNFINISHED:
        meter.spend(sum(step.nnz for step in steps.values()) + work)
        running = {g: step @ running[g] for g, step in steps.items()}
        now = out * np.column_stack([running[g][r] for g, r in zip(goes, rows, strict=True)])
        ways += ending(before, now, orders, finish)
        before = now
    return ways


def _running_at_the_limit(step: Matrix) -> Floats:
    """By node: a lower bound on the chance that the pawn is not home when a `Meter` runs out.

    Squaring the matrix finds in milliseconds what following the turns would take seconds to.
    """
    if step.shape[0] > _MOST_DENSE_NODES:
        return np.zeros(step.shape[0])
    power, turns = step.toarray(), 1
    while turns < MOST_ROUNDS:
        if power.max() < UNFINISHED:
            return np.zeros(len(power))
        power, turns = power @ power, 2 * turns
    running: Floats = power.sum(axis=1)
    return running


def _last_needed(before: Floats, now: Floats, orders: Ints, finish: Finish) -> Floats:
    """By position and row of the finish: the chance that the game ends so in this turn."""
    places, last = orders.argsort(axis=1), finish.last
    running = np.where(places[:, None, :] < places[:, last, None], now[:, None], before[:, None])
    fates = np.where(finish.earlier, 1 - running, running)
    fates[:, np.arange(len(last)), last] = (before - now)[:, last]
    ways: Floats = fates.prod(axis=2)
    return ways


def _first_home(before: Floats, now: Floats, orders: Ints, finish: Finish) -> Floats:
    """The same where one pawn is needed, in a time that does not grow as the seats squared."""
    in_order, edge = (np.arange(len(now))[:, None], orders), np.ones((len(now), 1))
    before, now = before[in_order], now[in_order]
    earlier = np.hstack([edge, now[:, :-1].cumprod(axis=1)])
    later = np.hstack([before[:, :0:-1].cumprod(axis=1)[:, ::-1], edge])
    ways = np.empty(now.shape)
    ways[in_order] = earlier * (before - now) * later
    return ways
