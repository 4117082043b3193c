"""The choice with the best chance to win."""

import contextlib
from collections.abc import Iterable

from .._errors import IllegalCommand
from .._model.state import State, automatic_index
from .._rules.resolve import resolve_for
from ._exact.best_play import BEST_PLAY
from ._exact.models import model_at
from ._exact.race import Race
from ._explore.ways import NotSolvable
from ._lookahead import look_ahead


def best_choice(state: State, rules: Iterable[object]) -> int:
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
    return look_ahead(state, rulebook)
