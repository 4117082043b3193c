"""The odds of a game from its setup."""

import contextlib
from statistics import fmean

import attrs
import numpy as np

from .._game import Game, code_of
from .._model.events import Started
from .._rules.rulebook import Rulebook
from ._exact.models import SIZE, model_from_start
from ._exact.table import Floats
from ._explore.ways import NotSolvable
from ._output.odds import SLACK, Chances, Odds
from ._progress import OnProgress, reporting
from ._questions import assumed_answers, keeps_secrets
from ._sampled.playing import POLICY, mean_and_margin, play_from_start, sample, share_margin

_STEPS = 150_000
_STEPS_WITH_QUESTIONS = 8_000
"""How often people are right is only assumed, so a larger sample would be no truer."""


def analyze(game: Game, *, on_progress: OnProgress | None = None) -> Odds:
    """The odds of this game's setup, before any die is rolled. Its seed and steps play no part.

    `on_progress` is given an estimate of the share of the work that is done, and at last 1.
    """
    setup, rules = game.setup, code_of(game).rulebook()
    with reporting(on_progress):
        with contextlib.suppress(NotSolvable):
            return exact_odds(setup, rules)
        return _sampled(setup, rules)


def exact_odds(setup: Started, rules: Rulebook, size: int = SIZE) -> Odds:
    """Raises `NotSolvable` if the game has no exact model of that size."""
    model, openings = model_from_start(setup, rules, size)
    lengths = model.lengths(openings)
    *won, nobody = lengths.won.clip(0, 1).tolist()
    chances = Chances(
        "exact", tuple(won), 0.0, model.policy, mean_rolls=lengths.mean, min_rolls=lengths.fewest
    )
    odds = _odds(setup, chances, lengths.chances, lengths.tally)
    return attrs.evolve(odds, nobody_wins=nobody, tail_variance=lengths.tail_variance)


def _sampled(setup: Started, rules: Rulebook) -> Odds:
    steps = _STEPS_WITH_QUESTIONS if keeps_secrets(rules) else _STEPS
    games = sample(lambda key: play_from_start(setup, rules, key, POLICY), 30, 10_000, steps)
    columns = np.array([column for played in games for column in played.tally], dtype=int)
    rolls = [played.rolls for played in games]
    mean, margin = mean_and_margin(rolls)
    chances = Chances(
        "sampled",
        tuple(np.mean([played.won for played in games], axis=0).tolist()),
        share_margin(len(games)),
        POLICY if any(played.choices for played in games) else None,
        mean_rolls=mean,
        mean_margin=margin,
        min_rolls=min(rolls),
    )
    tally = np.bincount(columns, minlength=2 * setup.board.squares + 2)
    return attrs.evolve(
        _odds(setup, chances, np.bincount(rolls) / len(games), tally / len(games)),
        games=len(games),
        nobody_wins=fmean(not any(played.won) for played in games),
        mean_questions=fmean(played.questions for played in games),
        answers=assumed_answers(rules),
    )


def _odds(setup: Started, chances: Chances, lengths: Floats, tally: Floats) -> Odds:
    finished_by = lengths.cumsum().clip(0, 1)
    return Odds(
        **attrs.asdict(chances, recurse=False),
        names=tuple(seat.name for seat in setup.players),
        board=setup.board,
        median_rolls=int(np.searchsorted(finished_by, 0.5 - SLACK)),
        mode_rolls=int(np.argmax(lengths >= lengths.max() * (1 - SLACK))),
        finished_by=tuple(finished_by[: np.searchsorted(finished_by, 1 - SLACK) + 1].tolist()),
        jump_uses={square: float(tally[2 * square + 1]) for square in setup.board.labels},
        visits=tuple(tally[::2].tolist()),
    )
