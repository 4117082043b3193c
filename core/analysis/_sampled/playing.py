"""Play games through the real engine, keeping no log."""

import math
import statistics
from collections.abc import Callable, Sequence
from typing import NamedTuple

from ... import _limits
from ..._decider.computers import DEFAULT_LEVEL, Scripts, automatic_choice
from ..._decider.decide import take_step
from ..._decider.opening import open_game
from ..._errors import IllegalCommand
from ..._model.commands import Choose, Command, Roll
from ..._model.draws import Draws
from ..._model.events import Started
from ..._model.state import State, won_by_seat
from ..._rules.rulebook import Rulebook
from .._explore.ways import tally
from .._progress import advance
from .._questions import asks_a_question, with_stand_ins

Z_95 = 1.96
NO_SCRIPTS: Scripts = {}
_ROLL = Roll()
POLICY = DEFAULT_LEVEL
"""Every seat of a sampled game plays at this level, which is quick enough for large samples."""


class Played(NamedTuple):
    won: list[bool]
    rolls: int
    choices: int
    questions: int
    tally: list[int]


def too_long() -> IllegalCommand:
    return IllegalCommand(
        f"a game is not over after {_limits.AUTOMATIC_STEPS:,} steps", code="too-big"
    )


def play(
    state: State,
    rules: Rulebook,
    luck: Draws,
    level: str | None = None,
    scripts: Scripts = NO_SCRIPTS,
) -> Played:
    """Play to the end. With no `level`, each seat plays as its own computer does."""
    computer_luck, rolls, columns = Draws(f"computer {luck.key}"), 0, list[int]()
    state, questions = with_stand_ins(state, rules), 0
    for steps in range(_limits.AUTOMATIC_STEPS):
        if state.over:
            return Played(won_by_seat(state), rolls, steps - rolls, questions, columns)
        command: Command = _ROLL
        if state.choices:
            command = Choose(automatic_choice(state, rules, computer_luck, scripts, level))
        else:
            rolls += 1
        events, after = take_step(state, command, rules, luck)
        columns += tally(state, events)
        questions += asks_a_question(events, rules)
        state = after
    raise too_long()


def play_from_start(
    setup: Started,
    rules: Rulebook,
    key: str,
    level: str | None = None,
    scripts: Scripts = NO_SCRIPTS,
) -> Played:
    luck = Draws(key)
    return play(open_game(setup, rules, luck)[1], rules, luck, level, scripts)


def sample(game: Callable[[str], Played], least: int, most: int, steps: int) -> list[Played]:
    """Games from a fixed series of seeds: `least` of them, then more while `steps` last."""
    games: list[Played] = []
    while len(games) < least or (len(games) < most and steps > 0):
        games.append(played := game(f"sample {len(games)}"))
        taken = played.rolls + played.choices + 1
        advance(1 / (1 + min(most - len(games), max(least - len(games), steps // taken, 0))))
        steps -= taken - 1
    return games


def share_margin(games: int) -> float:
    """Half the width of a 95% interval that holds for any share of this many games."""
    return Z_95 / 2 / math.sqrt(games)


def small_sample_z(size: int) -> float:
    """Close to Student's t for a 95% interval, and never below it from a size of 4."""
    return Z_95 * (1 + 2.5 / size)


def mean_and_margin(counts: Sequence[int]) -> tuple[float, float]:
    spread = statistics.stdev(counts) if len(counts) > 1 else 0
    return statistics.fmean(counts), small_sample_z(len(counts)) * spread / math.sqrt(len(counts))
