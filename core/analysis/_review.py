"""What decided a game: luck, or the choices made."""

import contextlib
from collections.abc import Mapping
from itertools import count, groupby, takewhile
from typing import NamedTuple

import numpy as np

from .._game import Game, code_of
from .._model.events import Chose
from .._model.state import State, automatic_index, changed
from .._rules.rulebook import Rulebook
from ._exact.models import chances_at, chances_of_choices, model_at
from ._exact.table import Floats
from ._explore.ways import NotSolvable
from ._goes_saved import goes_saved
from ._output.odds import Method
from ._output.review import Account, Mistake, Review
from ._progress import OnProgress, reporting
from ._questions import is_question
from ._sampled.estimates import Estimates, Start
from ._sampled.learning import learned_model
from ._sampled.playing import POLICY
from ._sampled.value_model import ValueModel

_ROUNDING = 1e-9
_STEPS = 15_000
"""The steps of sampled play that all the positions of a review share."""
_LEAST_GAIN = 0.03
"""A choice that seems to cost less than this could not be shown to be a mistake."""


class _Findings(NamedTuple):
    method: Method
    margin: float
    policy: str | None
    chances: Floats
    options: Mapping[int, Mapping[int, Floats]]
    """For a step that was a choice: all seats' chances after each option that was weighed."""
    shifts: Mapping[int, Floats]
    """For such a step: how far the choice itself moved all seats' chances."""


def review(game: Game, *, on_progress: OnProgress | None = None) -> Review:
    """Review the steps up to the cursor. `on_progress` is as for `analyze`."""
    rules = code_of(game).rulebook()
    states = [game.at(step).state for step in range(game.step + 1)]
    made = {
        step: first.index
        for step, (first, *_) in enumerate(game.steps)
        if isinstance(first, Chose) and automatic_index(states[step - 1]) is None
    }
    with reporting(on_progress):
        found = _exact(states, made, rules) or _estimated(states, made, rules)
        saved = goes_saved(states, game.steps, rules, solved=found.method == "exact")
    chances, names = found.chances, game.state.names

    mistakes, cost = [], np.zeros(len(names))
    for step, options in found.options.items():
        before = states[step - 1]
        best = max(options, key=lambda index: options[index][before.seat])
        loss = float(options[best][before.seat] - options[made[step]][before.seat])
        if loss > _ROUNDING:
            chosen, better = (before.choices[index].label for index in (made[step], best))
            mistakes.append(Mistake(step, before.roller.name, chosen, better, loss))
            cost[before.seat] += loss
    choices = sum(found.shifts.values(), np.zeros(len(names)))
    luck = chances[-1] - chances[0] - choices
    columns = np.array([chances[0], luck, choices, cost, chances[-1]]).tolist()

    turning = _turning_point(chances)
    return Review(
        found.method,
        found.margin,
        found.policy,
        tuple(map(tuple, chances.tolist())),
        turning,
        _story(game, turning) if turning else "",
        tuple(map(Account, names, *columns, saved)),
        tuple(mistakes),
    )


def _story(game: Game, step: int) -> str:
    """The step's narration, with that of the choices that follow it and tell what a roll did."""
    steps, later = game.steps, range(step + 1, game.step + 1)
    choices = takewhile(lambda number: isinstance(steps[number][0], Chose), later)
    return " ".join(game.narrate([step, *choices]))


def _exact(states: list[State], made: dict[int, int], rules: Rulebook) -> _Findings | None:
    chances: list[Floats] = []
    options: dict[int, dict[int, Floats]] = {}
    with contextlib.suppress(NotSolvable):
        # A rule may ask who is a computer, so each way of seating them has its own model.
        for seating, run in groupby(range(len(states)), key=lambda step: _seating(states[step])):
            steps, players = list(run), zip(states[0].players, seating, strict=True)
            seated = tuple(changed(player, computer=level) for player, level in players)
            model = model_at(changed(states[0], players=seated), rules)
            chances += list(chances_at(model, [states[step] for step in steps]))
            chosen = [step for step in steps if step in made]
            weighed = chances_of_choices(model, rules, [states[step - 1] for step in chosen])
            options |= {
                step: dict(enumerate(rows)) for step, rows in zip(chosen, weighed, strict=True)
            }
        shifts = {step: options[step][index] - chances[step - 1] for step, index in made.items()}
        return _Findings("exact", 0.0, model.policy, np.array(chances), options, shifts)
    return None


def _seating(state: State) -> list[str | None]:
    return [player.computer for player in state.players]


def _estimated(states: list[State], made: dict[int, int], rules: Rulebook) -> _Findings:
    """A choice counts only if another is better by more than the margin."""
    model = learned_model(states[0], rules)
    alternatives = _likely_improvements(states, made, rules, model)
    starts = [Start(state) for state in states]
    for step, other in alternatives.items():
        starts += [Start(states[step - 1], made[step]), Start(states[step - 1], other)]
    found = Estimates(starts, rules, model, _STEPS)

    options, shifts = {}, {}
    for row, (step, other) in zip(count(len(states), 2), alternatives.items()):
        gains, margins = found.gains(row + 1, row)
        if gains[seat := states[step - 1].seat] > margins[seat]:
            options[step] = {made[step]: found.chances[row], other: found.chances[row] + gains}
            shifts[step] = -gains
    # A review has one margin for all its steps, so it takes one that covers most of theirs.
    margin = float(np.quantile(found.margins[: len(states)].max(axis=1), 0.8))
    played = (rollout for rollouts in found.rollouts for rollout in rollouts)
    policy = POLICY if made or any(each.steps > len(each.throws) for each in played) else None
    return _Findings("sampled", margin, policy, found.chances[: len(states)], options, shifts)


def _likely_improvements(
    states: list[State], made: dict[int, int], rules: Rulebook, model: ValueModel | None
) -> dict[int, int]:
    """By step: a choice that looks much better than the one that was made.

    The best of several noisy estimates is too high, so these are weighed again with other luck.
    """
    asked = {step: states[step - 1] for step in made if not is_question(states[step - 1])}
    starts = [Start(state, n) for state in asked.values() for n in range(len(state.choices))]
    if not starts:
        return {}
    # With so few steps nothing is played out, and the model alone judges each choice.
    rows = iter(Estimates(starts, rules, model, len(starts), "screening").chances)
    better = {}
    for step, state in asked.items():
        chances = [next(rows)[state.seat] for _ in state.choices]
        if max(chances) - chances[made[step]] > _LEAST_GAIN:
            better[step] = chances.index(max(chances))
    return better


def _turning_point(chances: Floats) -> int | None:
    """The step from which those who lead at the end have always led, unless that is step 0."""
    last = chances[-1]
    leaders = last > (0.5 if np.ptp(last) < _ROUNDING else last.max() - _ROUNDING)
    # With no rivals, the contest is with the board, and to lead is to be likelier to win than not.
    theirs = chances[:, leaders].min(axis=1) if leaders.any() else np.full(len(chances), 0.5)
    others = 0.5 if leaders.all() else chances[:, ~leaders].max(axis=1)
    behind = np.flatnonzero(theirs <= others + _ROUNDING)
    return int(behind[-1]) + 1 if behind.size and behind[-1] + 1 < len(chances) else None
