"""Which choice to take: for the `expert` computer, and for a person who asks."""

import contextlib
import math
from collections.abc import Sequence
from typing import overload

from .._errors import IllegalCommand
from .._game import Game
from .._model.state import State, automatic_index
from .._rules.resolve import resolve_for
from .._rules.rulebook import Rulebook
from ..hooks import Rules
from ._chances import rulebook_of, state_of, win_chances
from ._exact.best_play import BEST_PLAY
from ._exact.models import Model, chances_of_choices, model_at
from ._exact.race import Race
from ._explore.ways import NotSolvable
from ._lookahead import best_by_looking, look_ahead
from ._output.odds import Hints
from ._questions import is_question
from ._sampled.estimates import Estimates, Start
from ._sampled.learning import learned_model

_STEPS, _MOST_CHOICES = 3_000, 3
"""The steps of sampled play for each choice. More choices than this share the same total."""
_EQUAL_CHANCE, _EQUAL_GOES = 0.002, 0.1
"""Choices that differ by less than this are about equal."""


def best_choice(state: State, rules: Rules) -> int:
    """The index of the best of `state.choices` for whoever is to choose, under these variants.

    It plays as the exact odds do, where those find the best play or the pawns only race. Elsewhere
    it looks ahead to the end of the go.
    """
    if not state.choices:
        raise IllegalCommand("there is no choice to make", code="not-due")
    if (index := automatic_index(state)) is not None:
        return index
    rulebook = resolve_for(state, rules)
    with contextlib.suppress(NotSolvable):
        model = model_at(state, rulebook)
        if isinstance(model, Race) or model.policy in (BEST_PLAY, None):
            return model.choice(state)
    return best_by_looking(state, rulebook)


@overload
def advise(game: Game) -> tuple[int, ...]: ...
@overload
def advise(game: State, rules: Rules) -> tuple[int, ...]: ...
def advise(game: Game | State, rules: Rules = ()) -> tuple[int, ...]:
    """The index of the choice to take, or of several that are about equal, at once.

    It is exact if the game is small or has been solved already. Otherwise it looks ahead as the
    `expert` does. All the answers to a question count as equal.
    """
    state = state_of(game)
    if not state.choices or is_question(state):
        return tuple(range(len(state.choices)))
    rulebook = rulebook_of(game, rules)
    with contextlib.suppress(NotSolvable):
        return _exact(state, rulebook, model_at(state, rulebook, quick=True)).best
    return _near_the_top(look_ahead(state, rulebook), _EQUAL_GOES)


@overload
def hints(game: Game) -> Hints: ...
@overload
def hints(game: State, rules: Rules) -> Hints: ...
def hints(game: Game | State, rules: Rules = ()) -> Hints:
    """The chooser's chance to win after each of `state.choices`. It is empty if there are none.

    So as not to give it away, every answer to a question gets the chance before answering.
    """
    state = state_of(game)
    if not state.choices:
        return Hints()
    rulebook = rulebook_of(game, rules)
    if is_question(state):
        now, count = win_chances(state, rulebook.rules), len(state.choices)
        return Hints([now.win_chance[state.seat]] * count, now.method, now.margin, range(count))
    with contextlib.suppress(NotSolvable):
        return _exact(state, rulebook, model_at(state, rulebook))
    return _estimated(state, rulebook)


def _exact(state: State, rules: Rulebook, model: Model) -> Hints:
    chances = chances_of_choices(model, rules, [state])[0][:, state.seat].tolist()
    best = _near_the_top(chances, _EQUAL_CHANCE)
    if len(state.names) == 1:  # A lone player always wins, so the quickest choice is best.
        best = (model.choice(state),)
    return Hints(chances, best=best)


def _estimated(state: State, rules: Rulebook) -> Hints:
    """The advice is the look-ahead's, which is finer, among the choices that no other beats."""
    seat, choices = state.seat, range(len(state.choices))
    starts = [Start(state, index) for index in choices]
    steps = _STEPS * min(len(starts), _MOST_CHOICES)
    found = Estimates(starts, rules, learned_model(state, rules), steps)
    top = int(found.chances[:, seat].argmax())
    gains = (found.gains(top, index) for index in choices)
    beaten = [gain[seat] > margin[seat] for gain, margin in gains]
    worths = zip(look_ahead(state, rules), beaten, strict=True)
    best = _near_the_top([-math.inf if lost else worth for worth, lost in worths], _EQUAL_GOES)
    margin = float(found.margins[:, seat].max())
    return Hints(found.chances[:, seat].tolist(), "sampled", margin, best)


def _near_the_top(values: Sequence[float], slack: float) -> tuple[int, ...]:
    return tuple(index for index, value in enumerate(values) if value >= max(values) - slack)
