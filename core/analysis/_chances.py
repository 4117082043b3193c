"""The chances in a game in progress: as it stands, and after each choice."""

import contextlib
from collections.abc import Sequence
from typing import overload

import numpy as np

from .._decider.decide import take_step
from .._game import Game, code_of
from .._model.commands import Choose
from .._model.draws import Draws
from .._model.state import State, won_by_seat
from .._rules.resolve import resolve_for
from .._rules.rulebook import Rulebook
from ..hooks import Rules
from ._exact.models import chances_at, chances_of_choices, model_at
from ._explore.ways import NotSolvable
from ._output.odds import Chances, Hints
from ._sampled.playing import POLICY, Z_95, Played, play, sample, share_margin

_STEPS = 25_000


@overload
def win_chances(game: Game) -> Chances: ...
@overload
def win_chances(game: State, rules: Rules) -> Chances: ...
def win_chances(game: Game | State, rules: Rules = ()) -> Chances:
    """Each seat's chance to win, and the rolls left: from the cursor, or from a state."""
    state = game if isinstance(game, State) else game.state
    if state.over:
        return Chances("exact", tuple(map(float, won_by_seat(state))), 0.0, None)
    rulebook = _rulebook(game, rules)
    with contextlib.suppress(NotSolvable):
        model = model_at(state, rulebook)
        chances, (mean, fewest) = chances_at(model, [state])[0], model.rolls_left(state)
        return Chances(
            "exact", tuple(chances.tolist()), 0.0, model.policy, mean_rolls=mean, min_rolls=fewest
        )
    return chances_in(
        sample(lambda key: play(state, rulebook, Draws(key), POLICY), 30, 1000, _STEPS)
    )


@overload
def hints(game: Game) -> Hints: ...
@overload
def hints(game: State, rules: Rules) -> Hints: ...
def hints(game: Game | State, rules: Rules = ()) -> Hints:
    """The chooser's chance to win after each of `state.choices`. It is empty if there are none."""
    state = game if isinstance(game, State) else game.state
    if not state.choices:
        return Hints()
    rulebook = _rulebook(game, rules)
    with contextlib.suppress(NotSolvable):
        [chances] = chances_of_choices(model_at(state, rulebook), rulebook, [state])
        return Hints(chances[:, state.seat].tolist())

    def won(index: int, least: int, most: int) -> list[bool]:
        """Every choice meets the same luck, so that what differs is the choice."""

        def game(key: str) -> Played:
            _, after = take_step(state, Choose(index), rulebook, Draws(f"{key} choice"))
            return play(after, rulebook, Draws(key), POLICY)

        steps = 2 * _STEPS // len(state.choices)
        return [played.won[state.seat] for played in sample(game, least, most, steps)]

    games = len(first := won(0, 30, 1000))
    results = [first, *(won(index, games, games) for index in range(1, len(state.choices)))]
    return Hints(np.mean(results, axis=1).tolist(), "sampled", share_margin(games))


def _rulebook(game: Game | State, rules: Rules) -> Rulebook:
    return resolve_for(game, rules) if isinstance(game, State) else code_of(game).rulebook()


def chances_in(games: Sequence[Played]) -> Chances:
    rolls = np.array([played.rolls for played in games])
    return Chances(
        "sampled",
        tuple(np.mean([played.won for played in games], axis=0).tolist()),
        share_margin(len(games)),
        POLICY if any(played.choices for played in games) else None,
        mean_rolls=float(rolls.mean()),
        mean_margin=float(Z_95 * rolls.std(ddof=1) / len(games) ** 0.5),
        min_rolls=int(rolls.min()),
    )
