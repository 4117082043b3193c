"""The odds of a game from its setup."""

import contextlib

import attrs
import numpy as np

from .._game import Game, code_of
from .._model.events import Started
from .._rules.rulebook import Rulebook
from ._exact.models import SIZE, chances_at, model_from_start
from ._exact.table import Floats
from ._explore.ways import NotSolvable
from ._output.odds import SLACK, Chances, Odds
from ._progress import OnProgress, reporting
from ._sampled.playing import POLICY, mean_and_margin, play_from_start, sample, share_margin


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
    weights, states = zip(*openings, strict=True)
    lengths, fewest, tally, won = model.course(openings)
    won = weights @ chances_at(model, states) if won is None else won.clip(0, 1)
    chances = Chances(
        "exact",
        tuple(won.tolist()),
        0.0,
        model.policy,
        mean_rolls=float(lengths @ np.arange(len(lengths))),
        min_rolls=fewest,
    )
    return _odds(setup, chances, lengths, tally)


def _sampled(setup: Started, rules: Rulebook) -> Odds:
    games = sample(lambda key: play_from_start(setup, rules, key, POLICY), 30, 10_000, 150_000)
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
    odds = _odds(
        setup,
        chances,
        np.bincount(rolls) / len(games),
        np.bincount(columns, minlength=2 * setup.board.squares + 2) / len(games),
    )
    return attrs.evolve(odds, games=len(games))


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
