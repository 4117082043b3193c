"""What decided a game: luck, or the choices made."""

import contextlib
import math
from collections.abc import Mapping
from itertools import groupby
from typing import NamedTuple

import numpy as np

from .._decider.decide import take_step
from .._game import Game, code_of
from .._model.commands import Choose
from .._model.draws import Draws
from .._model.events import Chose
from .._model.state import State, automatic_index, changed
from .._rules.rulebook import Rulebook
from ._exact.models import chances_at, chances_of_choices, model_at
from ._exact.table import Floats
from ._explore.ways import NotSolvable
from ._lookahead import look_ahead
from ._output.odds import Method
from ._output.review import Account, Mistake, Review
from ._progress import OnProgress, advance, reporting
from ._sampled.playing import POLICY, chances_from, play, share_margin

_NOTHING = 1e-9
_STEPS = 300_000
_GAMES = range(50, 401)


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
        found = _exact(states, made, rules) or _sampled(states, made, rules)
    chances, names = found.chances, game.state.names

    mistakes, cost = [], np.zeros(len(names))
    for step, options in found.options.items():
        before = states[step - 1]
        best = max(options, key=lambda index: options[index][before.seat])
        loss = float(options[best][before.seat] - options[made[step]][before.seat])
        if loss > _NOTHING:
            chosen, better = (before.choices[index].label for index in (made[step], best))
            mistakes.append(Mistake(step, before.roller.name, chosen, better, loss))
            cost[before.seat] += loss
    choices = sum(found.shifts.values(), np.zeros(len(names)))
    luck = chances[-1] - chances[0] - choices
    columns = np.column_stack([chances[0], luck, choices, cost, chances[-1]]).tolist()

    swings = np.diff(chances, axis=0) @ np.sign(chances[-1] - chances[0])
    turning = int(swings.argmax()) + 1 if swings.size and swings.max() > _NOTHING else None
    return Review(
        found.method,
        found.margin,
        found.policy,
        tuple(map(tuple, chances.tolist())),
        turning,
        " ".join(game.narrate(turning)) if turning else "",
        tuple(Account(name, *row) for name, row in zip(names, columns, strict=True)),
        tuple(mistakes),
    )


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


def _sampled(states: list[State], made: dict[int, int], rules: Rulebook) -> _Findings:
    """Within a fixed amount of work. In a long game, only every so many steps is sampled."""
    trial = play(states[0], rules, Draws("trial"), POLICY)
    one_game_each = (len(states) + len(made)) * max(1, trial.rolls + trial.choices) // 2 + 1
    games = min(max(_STEPS // one_game_each, _GAMES[0]), _GAMES[-1])
    stride = math.ceil(games * one_game_each / _STEPS)

    rows: list[Floats] = []
    options, shifts = {}, {}
    for step, state in enumerate(states):
        advance(1 / (len(states) + 1 - step))
        if step % stride and step < len(states) - 1:
            rows.append(rows[-1])
            continue
        rows.append(chances_from(state, rules, games))
        # Picking the best of several noisy estimates would find mistakes everywhere, so a choice
        # is weighed only against the look-ahead's, and counts only if the games bear that out.
        if step in made and (better := look_ahead(states[step - 1], rules)) != made[step]:
            _, other = take_step(states[step - 1], Choose(better), rules, Draws("trial"))
            weighed = {made[step]: rows[-1], better: chances_from(other, rules, games)}
            if (shift := rows[-1] - weighed[better])[states[step - 1].seat] < 0:
                options[step], shifts[step] = weighed, shift
    policy = POLICY if made or trial.choices else None
    return _Findings("sampled", share_margin(games), policy, np.array(rows), options, shifts)
