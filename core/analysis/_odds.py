"""The odds of a game: from its setup, or from where it stands."""

import contextlib
import functools
from typing import overload

import attrs
import numpy as np

from .._explore.walk import Unwalkable
from .._game import Game, code_of
from .._model.draws import Draws
from .._model.events import Started
from .._model.state import State, won_by_seat
from .._rules.resolve import resolve_for
from .._rules.rulebook import Rulebook
from ..hooks import Rules
from ._exact.models import SIZE, chances_at, model_at, model_from_start
from ._exact.race import course
from ._exact.table import Floats
from ._output.odds import Chances, Odds
from ._sampled.playing import POLICY, Z_95, Played, play, play_from_start, sample, share_margin


def analyze(game: Game) -> Odds:
    """The odds of this game's setup, before any die is rolled. Its seed and steps play no part."""
    setup, rules = game.setup, code_of(game).rulebook()
    with contextlib.suppress(Unwalkable):
        return exact_odds(setup, rules)
    return _sampled(setup, rules)


@overload
def win_chances(game: Game) -> Chances: ...
@overload
def win_chances(game: State, rules: Rules) -> Chances: ...
def win_chances(game: Game | State, rules: Rules = ()) -> Chances:
    """Each seat's chance to win from the step at the cursor, or from a state under its rules."""
    state = game if isinstance(game, State) else game.state
    if state.over:
        return Chances("exact", tuple(map(float, won_by_seat(state))), 0.0, None)
    rulebook = resolve_for(state, rules) if isinstance(game, State) else code_of(game).rulebook()
    with contextlib.suppress(Unwalkable):
        model = model_at(state, rulebook)
        return Chances("exact", tuple(chances_at(model, [state])[0].tolist()), 0.0, model.policy)
    games = list(sample(lambda key: play(state, rulebook, Draws(key), POLICY), 30, 1000, 25_000))
    return _chances_in(games)


def _chances_in(games: list[Played]) -> Chances:
    shares = tuple(np.mean([played.won for played in games], axis=0).tolist())
    policy = POLICY if any(played.choices for played in games) else None
    return Chances("sampled", shares, share_margin(len(games)), policy)


def exact_odds(setup: Started, rules: Rulebook, size: int = SIZE) -> Odds:
    """Raises `Unwalkable` if the game has no exact model of that size."""
    model, openings = model_from_start(setup, rules, size)
    weights, states = np.array([chance for chance, _ in openings]), [s for _, s in openings]
    run = functools.cache(course)
    courses = [run(tuple(field.values())) for field in model.runners(states)]
    lengths = np.zeros(max(len(each.lengths) for each in courses))
    for weight, each in zip(weights, courses, strict=True):
        lengths[: len(each.lengths)] += weight * each.lengths
    chances = Chances("exact", tuple((weights @ model.chances(states)).tolist()), 0.0, model.policy)
    tally = weights @ np.array([each.tally for each in courses])
    return _odds(setup, chances, lengths, min(each.fewest for each in courses), tally)


def _sampled(setup: Started, rules: Rulebook) -> Odds:
    games = list(
        sample(lambda key: play_from_start(setup, rules, key, POLICY), 30, 10_000, 150_000)
    )
    rolls, count = np.array([played.rolls for played in games]), len(games)
    columns = np.array([column for played in games for column in played.tally], dtype=int)
    odds = _odds(
        setup,
        _chances_in(games),
        np.bincount(rolls) / count,
        int(rolls.min()),
        np.bincount(columns, minlength=2 * setup.board.squares + 2) / count,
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
