"""One pawn's mean rolls to within a few percent, for rules that take seconds to analyse."""

import numpy as np

from ..._decider.opening import open_game
from ..._game import Game, code_of
from ..._model.draws import Draws
from .._lone_pawn import lone_pawn
from .._lookahead import best_by_looking
from .._sampled.rollouts import roll_out

_STEPS = 3_000
_FEWEST_GAMES = 5


def rough_mean(game: Game) -> float:
    """Seeded games are played nearly as well as the analysis plays, and corrected for luck."""
    rules, steps = code_of(game).rulebook(), _STEPS
    pawn, rolls, luck = lone_pawn(game.state, rules), list[int](), list[float]()
    while steps > 0 or len(rolls) < _FEWEST_GAMES:
        key = f"rough {len(rolls)}"
        _, opening = open_game(game.setup, rules, Draws(key))
        played = roll_out(opening, rules, key, chooser=lambda state: best_by_looking(state, rules))
        rolls.append(len(played.throws))
        first_level = (throw for throw in played.throws if throw.state.level == 1)
        luck.append(sum(pawn.luck(*throw).saved for throw in first_level))
        steps -= played.steps + 1
    # Luck is 0 on average, so the mean is where the line of best fit meets that.
    mean, _ = np.linalg.lstsq(np.column_stack([np.ones(len(luck)), luck]), rolls, rcond=None)[0]
    return max(1.0, float(mean))
