"""What the screen shows of the analysis.

A game is worth more than its odds, so whatever goes wrong here, from a missing extra to a lack
of memory, only makes the answer empty.
"""

from collections.abc import Mapping
from importlib.util import find_spec

import attrs

import snakeladder as sl

from .child_process import in_child_process


@attrs.frozen
class Hindsight:
    """Each player's luck as text, and the step on which the game turned."""

    luck: Mapping[str, str] = attrs.Factory(dict)
    turning_point: int | None = None


def _percent(chance: float) -> int:
    """Never 0 or 100 for what is not certain."""
    return round(100 * chance) if chance in (0, 1) else min(99, max(1, round(100 * chance)))


def chances(game: sl.Game) -> tuple[str, ...]:
    """Each player's chance to win, with a `~` if it is an estimate."""
    try:
        rules = () if game.state.over else game.rules
    except sl.RuleError:
        return ()
    return in_child_process(_chances, game.state, rules) if _installed() else ()


def hindsight(game: sl.Game) -> Hindsight:
    return in_child_process(_hindsight, game) if _installed() else Hindsight()


def _installed() -> bool:
    return bool(find_spec("numpy") and find_spec("scipy"))


def _chances(state: sl.State, rules: tuple[sl.Rule, ...]) -> tuple[str, ...]:
    try:
        from snakeladder import analysis

        found = analysis.win_chances(state, rules)
    except Exception:
        return ()
    if found.method == "exact":
        return tuple(f"{_percent(round(chance, 9))}%" for chance in found.win_chance)
    return tuple(f"~{min(99, _percent(chance))}%" for chance in found.win_chance)


def _hindsight(game: sl.Game) -> Hindsight:
    try:
        from snakeladder import analysis

        review = analysis.review(game)
    except Exception:
        return Hindsight()
    mark = "" if review.method == "exact" else "~"
    luck = {player.name: f"{mark}{player.luck:+.0%}" for player in review.players}
    return Hindsight(luck, review.turning_point)
