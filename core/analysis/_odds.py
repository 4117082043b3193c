"""The odds of a game: from its setup, or from where it stands."""

import contextlib
import functools
import os
from collections.abc import Mapping
from typing import Literal

import attrs
import numpy as np

from .._explore.walk import Unwalkable
from .._game import Game, rulebook
from .._model.board import Board
from .._model.events import Started
from .._model.luck import Luck
from .._model.state import won_by_seat
from .._rules.rulebook import Rulebook
from ._exact.models import chances_at, model_at, model_from_start
from ._exact.race import course
from ._exact.table import Floats
from ._sampled.playing import POLICY, Z_95, Played, play, play_from_start, sample, share_margin

Method = Literal["exact", "sampled"]


@attrs.frozen
class Chances:
    """Each seat's chance to win, in listed order.

    `margin` is half the width of their 95% intervals, and 0 if they are exact. `policy` says how
    choices are taken to be made, if there are any: by `best play`, or as it names.
    """

    method: Method
    win_chance: tuple[float, ...]
    margin: float
    policy: str | None


@attrs.frozen(repr=False)
class Odds(Chances):
    """A setup's odds. `print` gives a report. Rolls are those of all players together."""

    names: tuple[str, ...]
    board: Board
    mean_rolls: float
    mean_margin: float
    min_rolls: int
    median_rolls: int
    mode_rolls: int
    finished_by: tuple[float, ...]
    """The chance that the game is over within 0, 1, 2... rolls."""
    jump_uses: Mapping[int, float]
    """The mean uses in a game of each snake and ladder of the first board, by first square."""
    visits: tuple[float, ...]
    """The mean arrivals in a game on each square of the first board, from square 0."""
    games: int | None = None
    """How many games were sampled, if any."""

    def __repr__(self) -> str:
        chances = ", ".join(f"{chance:.4f}" for chance in self.win_chance)
        return f"<Odds, {self.method}: {self.mean_rolls:.4f} rolls, win chances {chances}>"

    def __str__(self) -> str:
        from ._output.reports import odds_report  # It imports this module.

        return odds_report(self)

    def plot(self, path: str | os.PathLike[str]) -> None:
        """Draw the distribution of the length, and a heat map of the board, into an image file."""
        from ._output.plots import plot_odds  # Matplotlib is slow to load.

        plot_odds(self, path)


def analyze(game: Game) -> Odds:
    """The odds of this game's setup, before any die is rolled. Its seed and steps play no part."""
    setup, hooks = game.setup, rulebook(game)
    with contextlib.suppress(Unwalkable):
        return _exact(setup, hooks)
    return _sampled(setup, hooks)


def win_chances(game: Game) -> Chances:
    """Each seat's chance to win from the step at the cursor."""
    state = game.state
    if state.over:
        return Chances("exact", tuple(map(float, won_by_seat(state))), 0.0, None)
    hooks = rulebook(game)
    with contextlib.suppress(Unwalkable):
        model = model_at(state, hooks)
        return Chances("exact", tuple(chances_at(model, [state])[0].tolist()), 0.0, model.policy)
    games = list(sample(lambda key: play(state, hooks, Luck(key), POLICY), 30, 1000, 25_000))
    return _chances_in(games)


def _chances_in(games: list[Played]) -> Chances:
    shares = tuple(np.mean([played.won for played in games], axis=0).tolist())
    policy = POLICY if any(played.choices for played in games) else None
    return Chances("sampled", shares, share_margin(len(games)), policy)


def _exact(setup: Started, hooks: Rulebook) -> Odds:
    model, openings = model_from_start(setup, hooks)
    weights, states = np.array([chance for chance, _ in openings]), [s for _, s in openings]
    run = functools.cache(course)
    courses = [run(tuple(field.values())) for field in model.runners(states)]
    lengths = np.zeros(max(len(each.lengths) for each in courses))
    for weight, each in zip(weights, courses, strict=True):
        lengths[: len(each.lengths)] += weight * each.lengths
    chances = Chances("exact", tuple((weights @ model.chances(states)).tolist()), 0.0, model.policy)
    tally = weights @ np.array([each.tally for each in courses])
    return _odds(setup, chances, lengths, min(each.fewest for each in courses), tally)


def _sampled(setup: Started, hooks: Rulebook) -> Odds:
    games = list(
        sample(lambda key: play_from_start(setup, hooks, key, POLICY), 30, 10_000, 150_000)
    )
    rolls, count = np.array([played.rolls for played in games]), len(games)
    marks = np.array([mark for played in games for mark in played.marks], dtype=int)
    odds = _odds(
        setup,
        _chances_in(games),
        np.bincount(rolls) / count,
        int(rolls.min()),
        np.bincount(marks, minlength=2 * setup.board.squares + 2) / count,
    )
    return attrs.evolve(odds, games=count, mean_margin=float(Z_95 * rolls.std(ddof=1) / count**0.5))


def _odds(setup: Started, chances: Chances, lengths: Floats, fewest: int, tally: Floats) -> Odds:
    finished_by = lengths.cumsum().clip(0, 1)
    # Rounding must not decide a median or a mode that is an exact tie.
    slack = 1e-12
    return Odds(
        **attrs.asdict(chances, recurse=False),
        names=tuple(seat.name for seat in setup.players),
        board=setup.board,
        mean_rolls=float(lengths @ np.arange(len(lengths))),
        mean_margin=0.0,
        min_rolls=fewest,
        median_rolls=int(np.searchsorted(finished_by, 0.5 - slack)),
        mode_rolls=int(np.argmax(lengths >= lengths.max() * (1 - slack))),
        finished_by=tuple(finished_by[: np.searchsorted(finished_by, 1 - slack) + 1].tolist()),
        jump_uses={square: float(tally[2 * square + 1]) for square in setup.board.labels},
        visits=tuple(tally[::2].tolist()),
    )
