"""Refuse at the start a game that would go wrong later."""

import functools

from .._decider.decide import take_step
from .._errors import Clash, RuleError
from .._model.board import fingerprint
from .._model.commands import Choose, Roll
from .._model.draws import Draws
from .._model.state import State
from .._rules.rulebook import Rulebook
from .stuck import refuse_if_stuck

_TRIAL_STEPS = 3_000


def refuse_if_unplayable(opening: State, rules: Rulebook) -> None:
    """Raise if a pawn can be stuck for good, or if two rules are seen to contradict each other."""
    _check(opening, rules, fingerprint(opening.board))


@functools.lru_cache(maxsize=256)
def _check(opening: State, rules: Rulebook, _board: bytes) -> None:
    refuse_if_stuck(opening, rules)
    if rules.may_clash:
        _try_out(opening, rules)


def _try_out(opening: State, rules: Rulebook) -> None:
    """Play at random. Whatever this meets can happen in the real game, whatever its seed."""
    state, luck = opening, Draws("trial")
    for _ in range(0 if opening.over else _TRIAL_STEPS // (1 + len(opening.names) // 10)):
        command = Choose(luck.below(len(state.choices))) if state.choices else Roll()
        try:
            state = take_step(state, command, rules, luck)[1]
        except Clash:
            raise
        except RuleError:  # Any other fault is reported if real play ever meets it.
            return
        state = opening if state.over or state.level > opening.level else state
