"""What the screen shows of the analysis.

A game is worth more than its odds, so whatever goes wrong here, from a missing extra to a lack
of memory, only makes the answer empty.
"""

from importlib.util import find_spec

import snakeladder as sl

from ..._shared.hindsight import Hindsight, look_back
from ..._shared.phrases import percent
from .worker import in_process


def chances(game: sl.Game) -> tuple[str, ...]:
    """Each player's chance to win, with a `~` if it is an estimate."""
    try:
        rules = () if game.state.over else game.rules
        return in_process(_chances, game.state, rules) if installed() else ()
    except sl.SnakeLadderError:
        return ()


def review(game: sl.Game) -> Hindsight:
    try:
        return in_process(look_back, game) if installed() else look_back(game)
    except sl.SnakeLadderError as error:
        return Hindsight(f"There is no review: {error}")


def installed() -> bool:
    return bool(find_spec("numpy") and find_spec("scipy"))


def _chances(state: sl.State, rules: tuple[sl.Rule, ...]) -> tuple[str, ...]:
    try:
        from snakeladder import analysis

        found = analysis.win_chances(state, rules)
    except Exception:
        return ()
    if found.method == "exact":
        return tuple(f"{percent(round(chance, 9))}%" for chance in found.win_chance)
    return tuple(f"~{min(99, percent(chance))}%" for chance in found.win_chance)
