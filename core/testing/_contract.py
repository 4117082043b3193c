"""Play a variant, alone and beside the built-in ones, and see that it keeps the contract."""

import contextlib
import copy
import pickle
import random
from importlib.util import find_spec

from .._decider.computers import Computer
from .._errors import BoardError, Refusal, RuleError, SnakeLadderError
from .._game import Game
from .._model.board import Board
from .._model.dice import Dice
from .._model.reducer import fold
from .._rules.registry import variants
from .._rules.resolve import instance
from .._rules.variants import OWN_PACKAGE, class_of, describe
from ..hooks import Rule
from ..storage import dumps, loads
from ._lint import lint_docstring, lint_steps
from ._require import require

_NAMES = ("Ada", "Ben", "Cleo", "Dev")
_RANDOM_STEPS, _MOST_STEPS = 2_000, 20_000


def check_variant(
    variant: str | Rule | type[Rule],
    *,
    games: int = 8,
    board: Board | str = "starter",
    dice: Dice | str = "1d6",
) -> None:
    """Play a variant, given as a name, a class or an instance, alone and beside each built-in.

    It must be deterministic, keep no state of its own, survive saving and undoing, let its games
    end, and make none of the mistakes that play would not show. With the extra `analysis`, any
    exact odds of it must also agree with its games. It may refuse some setups and later levels.
    """
    rule = instance(variant)
    lint_docstring(rule)
    offer = variants()
    built_in = [name for name in offer if offer[name].package == OWN_PACKAGE and name != rule.name]
    finisher = _finisher(rule, board, dice, built_in)
    trials: list[tuple[str, ...]] = [()] * games + [(name,) for name in built_in]
    played, refusals = [], []
    for seed, others in enumerate(trials):
        where = f"{rule.name}{f' beside {others[0]}' if others else ''}, with seed {seed}"
        try:
            played.append(_check_game(rule, (*others, *finisher), board, dice, seed))
        except Refusal as refusal:
            refusals.append(refusal)
        except (AssertionError, SnakeLadderError) as error:
            advice = "".join(f". {note}" for note in getattr(error, "__notes__", ()))
            raise AssertionError(f"{where}: {error}{advice}") from error
    if not played:
        raise AssertionError(
            f"{rule.name} refuses every game of two to four players ({refusals[0]}); "
            "give it a `board=` and `dice=` that it takes"
        )
    if find_spec("numpy") and find_spec("scipy"):
        from ._odds import check_odds  # NumPy is slow to import.

        check_odds(played[0], rule.name)


def _finisher(rule: Rule, board: Board | str, dice: Dice | str, built_in: list[str]) -> list[str]:
    """A variant for rolls that pass home, if a pawn could be stuck without one, as with 2d6."""
    if hasattr(rule, "travel"):
        return []
    try:
        Game.new(_NAMES, board, (), dice)
        with contextlib.suppress(RuleError):  # The trials report it.
            _started([rule], board, dice, seed=0)
    except BoardError as error:
        if error.code == "stuck":
            cures = (name for name in built_in if hasattr(class_of(variants()[name]), "travel"))
            return [name for name in cures if name not in describe(rule).conflicts][:1]
    return []


def _check_game(
    rule: Rule, others: tuple[str, ...], board: Board | str, dice: Dice | str, seed: int
) -> Game:
    """The game that was checked. Raises `Refusal` if a rule refuses it, or one of its levels."""
    before, generator = _contents(rule), random.getstate()
    start = _started([rule, *others], board, dice, seed)
    game = _played(start)
    require(random.getstate() == generator, "it calls `random`; state a `Chance` instead")
    require(_contents(rule) == before, "it keeps state on itself; remember with `Noted` instead")
    lint_steps(game, rule.name)
    require(game.state.over, f"the game is not over after {_MOST_STEPS} steps")
    again = _played(start.rematch(seed=seed))
    require(again == game, "it is not deterministic: the same seed gave another game")

    require(fold(game.events) == game.state, "the state is not the fold of the events")
    require(loads(dumps(game), [rule]) == game, "the game does not survive a save")
    require(pickle.loads(pickle.dumps(game.state)) == game.state, "the state does not pickle")
    middle = game.at(game.step // 2)
    require(_played(middle) == game, "it goes differently after an undo, so it keeps state")
    loaded = loads(dumps(middle), [rule])
    require(_played(loaded) == game, "it goes differently after a save, so it keeps state")
    return game


def _started(rules: list[str | Rule], board: Board | str, dice: Dice | str, seed: int) -> Game:
    """A game for two, three or four players by turns, or for the next that the rules allow."""
    seats = [Computer(name, "easy") for name in _NAMES]
    *counts, last = (2 + (seed + refused) % 3 for refused in range(3))
    for count in counts:
        with contextlib.suppress(Refusal):
            return Game.new(seats[:count], board, rules, dice, seed)
    return Game.new(seats[:last], board, rules, dice, seed)


def _played(game: Game) -> Game:
    while not game.state.over and game.step < _MOST_STEPS:
        # Choices at random try more of a rule, but need not lead home.
        if game.step >= _RANDOM_STEPS and (seat := game.state.roller).computer == "easy":
            game = game.reseat(seat.name, "normal")
        else:
            game = game.play_step()
    return game


def _contents(rule: object) -> dict[str, object]:
    """A copy of the plain data that the rule or its class holds."""
    values = {name: getattr(rule, name, None) for name in dir(rule) if not name.startswith("__")}
    plain = (int, float, str, list, dict, set)
    return {name: copy.copy(value) for name, value in values.items() if isinstance(value, plain)}
