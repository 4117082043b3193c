"""Estimate the chances in several positions at once, each with a margin that covers all error.

Every rollout counts as its result, less what the dice seem to have done for each seat. That is a
control variate, so it adds no bias whatever the model. If the budget of steps is too small for
whole games, a rollout stops early and counts as the model's figure, whose error joins the margin.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..._model.state import State, won_by_seat
from ..._rules.rulebook import Rulebook
from .._exact.table import Floats, Ints
from .._progress import advance
from .playing import Z_95, small_sample_z
from .rollouts import TO_THE_END, Rollout, roll_out
from .value_model import ValueModel

_FEWEST_ROLLOUTS, _USUAL_ROLLOUTS, _MOST_ROLLOUTS = 12, 24, 1_000
"""For each start. Rollouts are cut short so that the usual number fits into the steps."""
_FEWEST_ROLLS = 4
"""A rollout of fewer rolls than this tells too little for its cost."""
_MODEL_ERROR = 0.05
"""The typical error, at an even chance, that comes of what the features overlook. It was measured
against exact answers and long play."""
_UNCANCELLED_SHARE = 0.4
"""The part of that error that does not cancel between two choices in one position."""


class Start(NamedTuple):
    """A position, and any choice that is made in it."""

    state: State
    choice: int | None = None


class Estimates:
    """`chances` and `margins` are by start and seat. All the starts meet the same luck."""

    def __init__(
        self,
        starts: Sequence[Start],
        rules: Rulebook,
        model: ValueModel | None,
        steps: int,
        key: str = "sample",
    ) -> None:
        settled = [_at_next_roll(start, rules) for start in starts]
        distinct = {start: number for number, start in enumerate(dict.fromkeys(settled))}
        rolls = steps // len(distinct) // _USUAL_ROLLOUTS if model else TO_THE_END
        if rolls < _FEWEST_ROLLS:
            rolls = 0
        rollouts = _in_rounds(list(distinct), rules, rolls, steps, key)
        scored, numbers = _scored(rollouts, model), [distinct[start] for start in settled]
        self.rollouts = [rollouts[number] for number in numbers]
        self._scored = [scored[number] for number in numbers]
        self._covariance = model.covariance if model else np.zeros((0, 0))
        self.chances = np.array([each.values.mean(axis=0) for each in self._scored]).clip(0, 1)
        self.margins = np.array(list(map(self._margin, self._scored)))

    def gains(self, start: int, other: int) -> tuple[Floats, Floats]:
        """By seat: how much better one start is than the other, and the margin of that."""
        one, two = self._scored[start], self._scored[other]
        model_error = _UNCANCELLED_SHARE * np.maximum(one.model_error, two.model_error)
        difference = _Scored(one.values - two.values, one.slopes - two.slopes, model_error)
        return difference.values.mean(axis=0), self._margin(difference)

    def _margin(self, scored: "_Scored") -> Floats:
        values, slopes, model_error = scored
        squared = Z_95**2 * (((slopes @ self._covariance) * slopes).sum(axis=1) + model_error**2)
        if (size := len(values)) > 1:
            # The last term is for an upset that is too rare to have been seen.
            squared += small_sample_z(size) ** 2 * values.var(axis=0, ddof=1) / size + 2 / size**2
        margins: Floats = np.sqrt(squared).clip(0, 1)
        return margins


def _at_next_roll(start: Start, rules: Rulebook) -> Start:
    """The next position in which a roll is due, if it is certain, so that starts can share it."""
    rollout = roll_out(start.state, rules, "", 0, start.choice)
    return start if rollout.by_chance else Start(rollout.last)


def _in_rounds(
    starts: Sequence[Start], rules: Rulebook, rolls: int, steps: int, key: str
) -> list[list[Rollout]]:
    """Equally many rollouts from each start, but only one if it leaves nothing to chance."""
    found: list[list[Rollout]] = [[] for _ in starts]
    for number in range(_MOST_ROLLOUTS):
        spent = 0
        for (state, choice), rollouts in zip(starts, found, strict=True):
            if not rollouts or rollouts[0].by_chance:
                rollouts.append(roll_out(state, rules, f"{key} {number}", rolls, choice))
                spent += rollouts[-1].steps
        advance(spent / max(steps, 1) / 3)
        steps -= spent
        if not spent or (steps <= 0 and number + 1 >= _FEWEST_ROLLOUTS):
            break
    return found


class _Scored(NamedTuple):
    """One start's rollouts."""

    values: Floats
    """By rollout and seat."""
    slopes: Floats
    """By seat and weight of the model: how fast the mean value changes with it."""
    model_error: Floats
    """By seat: the typical error of that mean, if the model's weights were right."""


def _scored(by_start: list[list[Rollout]], model: ValueModel | None) -> list[_Scored]:
    rollouts = [rollout for each in by_start for rollout in each]
    values = np.array([won_by_seat(rollout.last) for rollout in rollouts], dtype=float)
    slopes = np.zeros((*values.shape, len(model.covariance) if model else 0))
    model_error, cuts = np.zeros(values.shape), np.cumsum(list(map(len, by_start)))[:-1]
    if model:
        if going := [n for n, rollout in enumerate(rollouts) if not rollout.last.over]:
            values[going], slopes[going] = model.predict([rollouts[n].last for n in going])
            model_error[going] = _MODEL_ERROR * 2 * np.sqrt(0.02 + values * (1 - values))[going]
        luck = model.luck(rollouts)
        values -= _control_coefficient(luck, values, cuts) * luck
    parts = zip(*(np.split(each, cuts) for each in (values, slopes, model_error)), strict=True)
    return [_Scored(own, slope.mean(axis=0), error.mean(axis=0)) for own, slope, error in parts]


def _control_coefficient(luck: Floats, values: Floats, cuts: Ints) -> float:
    """The slope of the values against the luck. Scaled by it, a poor model adds no noise."""
    centred = np.concatenate([each - each.mean(axis=0) for each in np.split(luck, cuts)])
    return float(np.clip((centred * values).sum() / ((centred**2).sum() + 1e-9), 0, 1.5))
