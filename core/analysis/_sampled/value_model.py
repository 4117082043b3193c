"""Learn from some games how a position's features bear on each seat's chance to win.

It is a logistic regression, with two ways of making a few games go far. A position is fitted to
the model's own figure for the next, which is temporal-difference learning. And what the dice did in
between is taken off that figure, as a control variate.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..._model.state import State, won_by_seat
from ..._rules.rulebook import Rulebook
from .._exact.table import Flags, Floats, Ints
from .features import AT_HOME, Features, Readings, inputs_of
from .rollouts import Rollout, Throw

_MAIN_PENALTY, _EXTRA_PENALTY = 0.3, 4.0
"""The ridge penalties, which draw the weights towards 0."""
_MAIN_PRIOR, _EXTRA_PRIOR = 0.5, 0.1
"""The standard deviation that is assumed of a weight whose feature the games never varied."""
_MOST_ITERATIONS = 30
_BLOCK = 32
"""The errors of positions that are this far apart are taken to be independent."""
_SEATS_AT_FULL_RATE = 4
"""Each position has a row for every seat, so with more seats than this some are skipped."""


class Prediction(NamedTuple):
    """By position and seat."""

    chances: Floats
    slopes: Floats
    """And by weight: how fast the chance changes with it."""


class _Rolls(NamedTuple):
    """Positions, with the goes that each one's roll saved, and the least and most that any can."""

    before: Readings
    saved: Floats
    least: Floats
    most: Floats

    def after(self, saved: Floats) -> Readings:
        """The positions that would follow, if the rollers saved so many goes and did no more."""
        goes, wait = self.before.goes, self.before.wait
        moved = (goes - (wait == 0) * (1 + saved)).clip(0)
        return self.before._replace(goes=moved, wait=(wait - 1 / wait.shape[1]) % 1)


class _Data(NamedTuple):
    inputs: Floats
    """By position, seat and feature. One game follows another."""
    is_main: Flags
    ends: Ints
    """Each game's last position."""
    results: Floats


class ValueModel:
    """Fitted to games of at least one roll. `covariance` is that of its weights."""

    def __init__(self, rules: Rulebook, games: Sequence[Rollout]) -> None:
        results = np.array([won_by_seat(game.last) for game in games], dtype=float)
        seats, winners = results.shape[1], set(results.sum(axis=1).tolist())
        # A team that won every game, or none, may yet do otherwise from another position.
        is_fixed = len(winners) == 1 and (seats == 1 or 0 < max(winners) < seats)
        self._winners = max(winners) if is_fixed else None
        self._stride = math.ceil(seats / _SEATS_AT_FULL_RATE)
        kept = [game.throws[:: self._stride] for game in games]
        throws = [throw for game in kept for throw in game]
        self._features = Features(rules, [throw.state for throw in throws])
        rolls = self._read(throws)
        main, extra = inputs_of(rolls.before)
        is_main = np.arange(main.shape[2] + extra.shape[2]) < main.shape[2]

        # No roll is due once a pawn has won, but `luck` needs to know what getting home is worth.
        # So the position just after such a roll is put in among the others.
        after = rolls.after(rolls.saved)
        arrivals = np.flatnonzero(((after.goes < AT_HOME) & (rolls.before.goes > 0)).any(axis=1))
        inputs = np.concatenate([main, extra], axis=2)
        at_home = np.concatenate(inputs_of(after), axis=2)[arrivals]
        inputs = np.insert(inputs, arrivals + 1, at_home, axis=0)
        ends = np.cumsum(list(map(len, kept))) - 1
        ends += np.searchsorted(arrivals, ends, side="right")

        self._scale = np.sqrt((inputs**2).mean(axis=(0, 1)))
        self._scale[self._scale < 1e-9] = np.inf
        data = _Data(inputs / self._scale, is_main, ends, results)
        # The luck is judged by a model, so a first one is fitted without it.
        self._weights, _ = _fit(data, np.zeros(inputs.shape[:2]), np.zeros(len(is_main)))
        luck = np.insert(self._luck(rolls), arrivals + 1, 0, axis=0)
        self._weights, self.covariance = _fit(data, luck, self._weights)

    def predict(self, states: Sequence[State]) -> Prediction:
        """For positions in which a roll is due."""
        inputs = self._inputs(self._features.read(states))
        chances = _logistic(inputs @ self._weights)
        spread = chances * (1 - chances) + 1e-12
        if self._winners:  # Every game had this many winners, so the chances must add up to it.
            missing = self._winners - chances.sum(axis=1, keepdims=True)
            chances = (chances + missing * spread / spread.sum(axis=1, keepdims=True)).clip(0, 1)
        return Prediction(chances, inputs * spread[..., None])

    def luck(self, rollouts: Sequence[Rollout]) -> Floats:
        """By rollout and seat: what the dice seem to have added to the chance to win.

        It is 0 on average even if the model is wrong, so to take it off a result adds no bias.
        """
        kept = [rollout.throws[:: self._stride] for rollout in rollouts]
        total = np.zeros((len(rollouts), len(rollouts[0].last.names)))
        if throws := [throw for each in kept for throw in each]:
            luck = self._luck(self._read(throws))
            np.add.at(total, np.repeat(np.arange(len(kept)), list(map(len, kept))), luck)
        return total

    def _read(self, throws: Sequence[Throw]) -> _Rolls:
        savings = [self._features.pawn(state).luck(state, faces) for state, faces in throws]
        before = self._features.read([throw.state for throw in throws])
        return _Rolls(before, *np.array(savings).T[..., None])

    def _luck(self, rolls: _Rolls) -> Floats:
        """Each roll's goes saved, as chance to win: linear between the worst roll and the best."""
        worst, best = (
            _logistic(self._inputs(rolls.after(saved)) @ self._weights)
            for saved in (rolls.least, rolls.most)
        )
        luck: Floats = rolls.saved * (best - worst) / (rolls.most - rolls.least + 1e-9)
        # If the number of winners is fixed, what one seat gains the others lose.
        return luck - luck.mean(axis=1, keepdims=True) if self._winners else luck

    def _inputs(self, at: Readings) -> Floats:
        inputs: Floats = np.concatenate(inputs_of(at), axis=2) / self._scale
        return inputs


def _logistic(values: Floats) -> Floats:
    chances: Floats = (1 + np.tanh(values / 2)) / 2
    return chances


def _fit(data: _Data, luck: Floats, weights: Floats) -> tuple[Floats, Floats]:
    """Better weights by Newton's method, and their covariance by the sandwich estimator."""
    inputs, is_main, ends, results = data
    rows = inputs.reshape(-1, len(weights))
    penalty = np.where(is_main, _MAIN_PENALTY, _EXTRA_PENALTY)
    for _ in range(_MOST_ITERATIONS):
        chances = _logistic(inputs @ weights)
        slopes = inputs * (chances * (1 - chances))[..., None]
        later, later_slopes = np.roll(chances, -1, axis=0), np.roll(slopes, -1, axis=0)
        later[ends], later_slopes[ends] = results, 0
        errors = later - luck - chances
        change = (slopes - later_slopes).reshape(rows.shape)
        inverse = np.linalg.pinv(rows.T @ change + np.diag(penalty))
        step = inverse @ (rows.T @ errors.ravel() - penalty * weights)
        weights = weights + step / max(1, np.abs(step).max())
        if np.abs(step).max() < 0.01:
            break
    blocks = np.add.reduceat((inputs * errors[..., None]).sum(axis=1), range(0, len(luck), _BLOCK))
    prior = np.where(is_main, _MAIN_PRIOR, _EXTRA_PRIOR)
    noise = blocks.T @ blocks + np.diag(penalty**2 * (prior**2 + weights**2))
    return weights, inverse @ noise @ inverse.T
