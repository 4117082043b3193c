"""What the screen asks of the analysis. Each function waits, so it is a job for a `Worker`.

The game goes on without win chances or a review, so those are empty whatever goes wrong, from a
missing extra to a lack of memory.
"""

from importlib.util import find_spec

import snakeladder as sl

from ..._shared.choices import is_question
from ..._shared.hindsight import Hindsight, look_back
from ..._shared.hints import Hints, hints_for, rules_for_hints
from ..._shared.view import chances_view
from .worker import in_process

_PROCESSES = {True: "quick answers", False: "full answers"}
"""Hints and chances share what a process has learnt, and a quick one never waits for a full one."""


def installed() -> bool:
    return bool(find_spec("numpy") and find_spec("scipy"))


def chances(game: sl.Game, quick: bool) -> dict[str, str]:
    """Each player's chance to win, as it is shown."""
    if not installed():
        return {}
    try:
        rules = () if game.state.over else rules_for_hints(game)
        found = in_process(_win_chances, game.state, rules, quick, process=_PROCESSES[quick])
    except Exception:
        return {}
    players = chances_view(game.step, *found)["players"]
    return {name: chance["text"] for name, chance in players.items()}


def _win_chances(
    state: sl.State, rules: tuple[sl.Rule, ...], quick: bool
) -> tuple[dict[str, float], bool]:
    from snakeladder import analysis

    found = analysis.win_chances(state, rules, quick=quick)
    by_name = dict(zip(state.names, map(float, found.win_chance), strict=True))
    return by_name, found.method == "exact"


def hints(game: sl.Game, quick: bool) -> Hints:
    rules = rules_for_hints(game)
    if not game.state.choices or is_question(game.state):  # These need no analysis.
        return hints_for(game.state, rules)
    return in_process(hints_for, game.state, rules, quick, process=_PROCESSES[quick])


def review(game: sl.Game) -> Hindsight:
    try:
        return in_process(look_back, game) if installed() else look_back(game)
    except sl.SnakeLadderError as error:
        return Hindsight(f"There is no review: {error}")
