"""Learn a setup's `ValueModel` once, from seeded games that begin where its level does."""

from collections.abc import Callable

import attrs

from ..._decider.opening import open_game
from ..._errors import RuleError
from ..._model.board import fingerprint
from ..._model.draws import Draws
from ..._model.events import FORMAT, Seat, Started
from ..._model.state import State, changed
from ..._rules.rulebook import Rulebook
from .._cache import Cached
from .._progress import advance
from .rollouts import Rollout, roll_out
from .value_model import ValueModel

_STEPS, _QUICK_STEPS = 10_000, 1_500
_FEWEST_GAMES = 3


def learned_model(state: State, rules: Rulebook, *, quick: bool = False) -> ValueModel | None:
    """For the rest of this state's game. It is `None` if those games hold no roll.

    To be `quick`, it learns from few games, unless the full work has been done.
    """
    seats = tuple(Seat(player.name, player.computer) for player in state.players)
    setup = Started(FORMAT, state.board, seats, state.dice, 0, "roll-off", ())
    level = rules, setup, fingerprint(state.board), state.results[: state.level - 1]
    steps = _QUICK_STEPS if quick and not _from_the_opening.has(*level, _STEPS) else _STEPS
    try:
        return _from_the_opening(*level, steps)
    except RuleError:  # A rule need not be able to open a game on a later level's board.
        return _learn(lambda _: state, rules, steps)


@Cached
def _from_the_opening(
    rules: Rulebook, setup: Started, _board: bytes, results: tuple[tuple[str, ...], ...], steps: int
) -> ValueModel | None:
    def opening(key: str) -> State:
        _, state = open_game(attrs.evolve(setup, rules=rules.used), rules, Draws(key))
        return changed(state, level=len(results) + 1, results=results)

    return _learn(opening, rules, steps)


def _learn(opening: Callable[[str], State], rules: Rulebook, steps: int) -> ValueModel | None:
    games: list[Rollout] = []
    while steps > 0 or len(games) < _FEWEST_GAMES:
        key = f"lesson {len(games)}"
        games.append(game := roll_out(opening(key), rules, key))
        steps -= game.steps + 1
        advance(game.steps / 2 / _STEPS)
    games = [game for game in games if game.throws]
    return ValueModel(rules, games) if games else None
