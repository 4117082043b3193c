"""The chances in a game in progress."""

import contextlib
from typing import overload

from .._game import Game, code_of
from .._model.state import State, won_by_seat
from .._rules.resolve import resolve_for
from .._rules.rulebook import Rulebook
from ..hooks import Rules
from ._exact.models import chances_at, model_at
from ._explore.ways import NotSolvable
from ._output.odds import Chances
from ._sampled.estimates import Estimates, Start
from ._sampled.learning import learned_model
from ._sampled.playing import POLICY, mean_and_margin
from ._sampled.rollouts import roll_out

_STEPS, _QUICK_STEPS = 3_000, 1_000
"""The steps of sampled play for one answer."""
_GAMES_FOR_LENGTH = 4


@overload
def win_chances(game: Game, *, quick: bool = False) -> Chances: ...
@overload
def win_chances(game: State, rules: Rules, *, quick: bool = False) -> Chances: ...
def win_chances(game: Game | State, rules: Rules = (), *, quick: bool = False) -> Chances:
    """Each seat's chance to win, and the rolls left: from the cursor, or from a state.

    The first call for a setup can take seconds. With `quick` it takes under one, and may give a
    rough estimate of what could be solved.
    """
    state = state_of(game)
    if state.over:
        return Chances("exact", tuple(map(float, won_by_seat(state))), 0.0, None)
    rulebook = rulebook_of(game, rules)
    with contextlib.suppress(NotSolvable):
        model = model_at(state, rulebook, quick=quick)
        chances, (mean, fewest) = chances_at(model, [state])[0], model.rolls_left(state)
        return Chances(
            "exact", tuple(chances.tolist()), 0.0, model.policy, mean_rolls=mean, min_rolls=fewest
        )
    return _estimated(state, rulebook, quick)


def _estimated(state: State, rules: Rulebook, quick: bool) -> Chances:
    model = learned_model(state, rules, quick=quick)
    found = Estimates([Start(state)], rules, model, _QUICK_STEPS if quick else _STEPS)
    [games] = found.rollouts
    if 2 * sum(game.last.over for game in games) < len(games):
        games = games[:_GAMES_FOR_LENGTH]  # They are too long for all to be played to the end.
    # Games that were cut short are played on, since the model knows nothing of lengths.
    rests = [roll_out(game.last, rules, f"rest {number}") for number, game in enumerate(games)]
    rolls = [len(game.throws) + len(rest.throws) for game, rest in zip(games, rests, strict=True)]
    mean, margin = mean_and_margin(rolls)
    steps = sum(game.steps for game in (*games, *rests))
    return Chances(
        "sampled",
        tuple(found.chances[0].tolist()),
        float(found.margins.max()),
        POLICY if state.choices or steps > sum(rolls) else None,
        mean_rolls=mean,
        mean_margin=margin,
        min_rolls=min(rolls),
    )


def state_of(game: Game | State) -> State:
    return game if isinstance(game, State) else game.state


def rulebook_of(game: Game | State, rules: Rules) -> Rulebook:
    return resolve_for(game, rules) if isinstance(game, State) else code_of(game).rulebook()
