"""Play games through the real engine, keeping no log."""

import math
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from ... import _limits
from ..._decider.computers import DEFAULT_LEVEL, automatic_choice
from ..._decider.engine import Step
from ..._decider.opening import open_game
from ..._errors import IllegalCommand
from ..._explore.walk import marks
from ..._model.events import Started
from ..._model.luck import Luck
from ..._model.state import State, won_by_seat
from ..._rules.rulebook import Rulebook
from .._exact.table import Floats

Z_95 = 1.96
POLICY = DEFAULT_LEVEL
"""Every seat of a sampled game plays at this level, which is quick enough for large samples."""


class Played(NamedTuple):
    won: list[bool]
    rolls: int
    choices: int
    marks: list[int]


def too_long() -> IllegalCommand:
    return IllegalCommand(f"a game is not over after {_limits.AUTOMATIC_STEPS:,} steps")


def play(state: State, hooks: Rulebook, luck: Luck, level: str | None = None) -> Played:
    """Play to the end. With no `level`, each seat plays as its own computer does."""
    computer_luck, rolls, tally = Luck(f"computer {luck.key}"), 0, list[int]()
    for steps in range(_limits.AUTOMATIC_STEPS):
        if state.over:
            return Played(won_by_seat(state), rolls, steps - rolls, tally)
        step = Step(hooks, state, luck)
        if state.choices:
            step.choose(automatic_choice(state, hooks.rules, computer_luck, level))
        else:
            step.roll(luck.roll(state.rolling), real=False)
            rolls += 1
        tally += marks(state, step.events)
        state = step.state
    raise too_long()


def play_from_start(setup: Started, hooks: Rulebook, key: str, level: str | None = None) -> Played:
    luck = Luck(key)
    return play(open_game(setup, hooks, luck).state, hooks, luck, level)


def sample(game: Callable[[str], Played], least: int, most: int, steps: int) -> Iterator[Played]:
    """Games from a fixed series of seeds: `least` of them, then more while `steps` last."""
    for number in range(most):
        if number >= least and steps <= 0:
            return
        played = game(f"sample {number}")
        steps -= played.rolls + played.choices
        yield played


def chances_from(state: State, hooks: Rulebook, games: int) -> Floats:
    """Each seat's share of the wins in games played on from here, always with the same seeds."""
    played = sample(lambda key: play(state, hooks, Luck(key), POLICY), games, games, 0)
    shares: Floats = np.mean([game.won for game in played], axis=0)
    return shares


def share_margin(games: int) -> float:
    """Half the width of a 95% interval that holds for any share of this many games."""
    return Z_95 / 2 / math.sqrt(games)
