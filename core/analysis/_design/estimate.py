"""A quick estimate of one pawn's mean rolls, wherever the snakes and ladders are put.

The rules are asked once where each roll leads on a board with no jumps. Landings are then
redirected. That is exact if rules neither remember anything nor treat jumps in their own way.
"""

from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from ..._decider.outcomes import outcomes
from ..._errors import IllegalCommand
from ..._game import Game
from ..._model.commands import Roll
from ..._model.dice import ways_to_fall
from ..._model.events import Sent
from ..._model.reducer import fold
from ..._model.state import State
from ...hooks import Rules

Floats = NDArray[np.float64]
Squares = NDArray[np.intp]
Landings = Mapping[tuple[int, ...], float]
"""The chance of each set of squares among which a roll lets the pawn choose."""

_USUAL_STEPS, _MOST_STEPS = 1_500, 5_000
"""How many steps of the engine are spent on asking the rules."""
_ENDLESS = 1e12
"""The mean rolls of a pawn that is stuck. Being finite, it keeps the equations solvable."""


class Forecast(NamedTuple):
    mean: float
    left: Floats
    """The mean rolls from each square, for a pawn that stands there."""
    landings: Floats
    """How often each square is landed on in a game."""

    def effect(self, origins: Squares, targets: Squares) -> Floats:
        """About how many rolls each of these jumps adds to the mean."""
        return self.landings[origins] * (self.left[targets] - self.left[origins])


class Estimator:
    """The moves of one pawn, as arrays by square, way for the roll to go, and choice."""

    def __init__(self, moves: Mapping[int, Landings], last: int) -> None:
        """Squares below those in `moves` take the moves of the lowest, shifted down."""
        ways = max(map(len, moves.values()))
        choices = max(len(targets) for landings in moves.values() for targets in landings)
        self._squares = np.arange(last + 1)
        self._chances = np.zeros((last + 1, ways))
        self._targets = np.full((last + 1, ways, choices), last)
        for square, landings in moves.items():
            self._chances[square, : len(landings)] = list(landings.values())
            self._targets[square, : len(landings)] = [(t * choices)[:choices] for t in landings]
        lowest = min(moves)
        shifts = (lowest - self._squares[:lowest])[:, None, None]
        self._chances[:lowest] = self._chances[lowest]
        self._targets[:lowest] = (self._targets[lowest] - shifts).clip(1)
        self._moved = self._targets != self._squares[:, None, None]
        self._left = (last - self._squares).astype(float)

    @property
    def size(self) -> int:
        """What the time of a forecast grows with."""
        return self._targets.size

    def forecast(self, origins: Squares, targets: Squares) -> Forecast:
        """With these jumps, and the choices that take the fewest rolls."""
        ends = self._squares.copy()
        ends[origins] = targets
        reached = np.where(self._moved, ends[self._targets], self._targets)
        while True:  # Choose by the last forecast, until that brings no gain.
            best = self._left[reached].argmin(axis=2)[..., None]
            chosen = np.take_along_axis(reached, best, axis=2)[..., 0]
            self._left, visits = self._solve(chosen)
            if (self._left[chosen] <= self._left[reached].min(axis=2) * (1 + 1e-3)).all():
                break
        landed = np.take_along_axis(self._targets, best, axis=2)[..., 0]
        often = visits[:, None] * self._chances * (landed != self._squares[:, None])
        landings = np.bincount(landed.ravel(), often.ravel(), len(ends)).astype(float)
        return Forecast(float(self._left[1]), self._left, landings)

    def _solve(self, reached: Squares) -> tuple[Floats, Floats]:
        """The rolls left from each square, and how many are made from each in a game."""
        squares = self._squares
        rows = np.concatenate([squares, squares.repeat(reached.shape[1])])
        columns = np.concatenate([squares, reached.ravel()])
        entries = np.concatenate([np.full(len(squares), 1 + 1 / _ENDLESS), -self._chances.ravel()])
        equations = sparse.linalg.splu(sparse.csc_array((entries, (rows, columns))))
        left = equations.solve((squares != squares[-1]).astype(float))
        visits = equations.solve((squares == 1).astype(float), trans="T")  # type: ignore[call-overload]
        return left.clip(0), visits


def estimator_for(bare: Game) -> Estimator:
    """For a lone pawn's game on a board that has no jumps, and starts on 1."""
    state = _under_way(bare)
    last, dice = state.board.squares, state.rolling
    reach, ways = min(dice.count * dice.faces + 1, last - 1), ways_to_fall(dice)
    if state.phase == "roll" and reach * ways <= _MOST_STEPS:
        asked = range(1, last)[-max(reach, _USUAL_STEPS // ways) :]
        try:
            estimator = Estimator({n: _landings(state, n, bare.rules) for n in asked}, last)
        except IllegalCommand:  # A step can go in too many ways.
            pass
        else:
            if estimator.forecast(*np.empty((2, 0), np.intp)).mean < _ENDLESS**0.5:
                return estimator
    return _by_the_dice_alone(state, reach)


def _under_way(game: Game) -> State:
    """A state in which a roll is due and the pawn has moved, as a rule may hold it at first."""
    opening = game.state
    for _ in range(200):
        state = game.state
        if state.over or state.level > 1:
            break
        if state.phase == "roll" and state.roller.square != opening.roller.square:
            return state
        game = game.play_step()
    return opening


def _landings(state: State, square: int, rules: Rules) -> Landings:
    pawn, last = state.roller, state.board.squares
    state = fold([Sent(pawn.name, pawn.square, square)], start=state)
    found = defaultdict[tuple[int, ...], float](float)
    for chance, events in outcomes(state, Roll(), rules):
        after = fold(events, start=state)
        here = last if after.level > state.level else after.roller.square
        targets = {here if choice.target is None else choice.target for choice in after.choices}
        found[tuple(sorted(targets or {here}))] += float(chance)
    return found


def _by_the_dice_alone(state: State, reach: int) -> Estimator:
    last, totals = state.board.squares, state.rolling.totals()
    whole = sum(totals.values())
    moves = {n: defaultdict[tuple[int, ...], float](float) for n in range(last - reach, last)}
    for square, landings in moves.items():
        for total, weight in totals.items():
            landings[(min(square + total, last),)] += weight / whole
    return Estimator(moves, last)
