"""For the authors of variants: test one rule's behaviour, and check that it keeps the contract.

Nothing here needs pytest. A failure is an `AssertionError` that says what went wrong.
"""

import copy
import pickle
import random
from collections.abc import Iterable, Mapping
from typing import Self

import attrs

from ._decider.computers import Computer
from ._errors import Refusal, SnakeLadderError
from ._game import Game, resumed
from ._history import Record
from ._model import events as e
from ._model.board import Board
from ._model.dice import Dice
from ._model.reducer import evolve, fold
from ._model.state import State, changed
from ._rules.registry import registry
from ._rules.resolve import instance
from ._rules.variants import describe
from .storage import dumps, loads

__all__ = ["Scenario", "check_variant", "given"]

_NAMES = ("Ada", "Ben", "Cleo")
_MOST_STEPS = 20_000
_BOOKKEEPING = (e.Rolled, e.Chose, e.Drew, e.GoBegan, e.LevelEnded, e.Closing)


@attrs.frozen
class Scenario:
    """A game under test. `when_rolled` and `when_chosen` act; `then` checks the last step."""

    game: Game

    @property
    def state(self) -> State:
        """Where the game stands."""
        return self.game.state

    def when_rolled(self, *rolls: int | tuple[int, ...]) -> Self:
        """Make these rolls, one after another. A roll of several dice is a tuple."""
        game = self.game
        for roll in rolls:
            game = game.roll(*roll) if isinstance(roll, tuple) else game.roll(roll)
        return attrs.evolve(self, game=game)

    def when_chosen(self, choice: int | str) -> Self:
        """Take a choice, given by its index or by part of its label."""
        if isinstance(choice, str):
            labels = [offered.label for offered in self.state.choices]
            found = [index for index, label in enumerate(labels) if choice in label]
            _require(len(found) == 1, f"{choice!r} is not in exactly one of {labels}")
            choice = found[0]
        return attrs.evolve(self, game=self.game.choose(choice))

    def then(self, *events: e.Event, up: str | None = None) -> Self:
        """Require that the last step held just these events, and that `up` is next to act.

        The command and the engine's bookkeeping are left out, and so is `Noted` unless one is
        expected. An expected event that names no rule matches that event from any rule.
        """
        ignored = _BOOKKEEPING if e.Noted in map(type, events) else (*_BOOKKEEPING, e.Noted)
        found = [event for event in self.game.last_events if not isinstance(event, ignored)]
        alike = len(found) == len(events) and all(
            expected == attrs.evolve(event, rule=expected.rule and event.rule)
            for expected, event in zip(events, found, strict=True)
        )
        _require(alike, f"expected {list(events)}\n but got {found}")
        current = self.state.current and self.state.current.name
        _require(up in (None, current), f"expected {up} to be up, not {current}")
        return self


def given(
    *rules: object,
    pawns: Mapping[str, int] | None = None,
    cards: Mapping[str, Iterable[str]] | None = None,
    board: Board | str = "starter",
    dice: Dice | str = "1d6",
    seed: int = 0,
) -> Scenario:
    """A game with these rules, in which the players play in the order of `pawns`.

    `pawns` maps each name to its square; by default, Ada and Ben are at the start. `cards`
    replaces players' hands. Both are set without events, so such a game is not for saving.
    """
    game = Game.new(pawns or _NAMES[:2], board, rules, dice, seed, "listed")
    state = game.state
    for name, square in (pawns or {}).items():
        _require(0 <= square < state.board.squares, f"{name} cannot begin on {square}")
        state = evolve(state, e.Sent(name, state.player(name).square, square))
    hands = cards or {}
    players = tuple(changed(p, cards=tuple(hands.get(p.name, p.cards))) for p in state.players)
    draws = sum(isinstance(event, e.Drew) for event in game.last_events)
    start = Record(game.last_events, changed(state, players=players), draws)
    return Scenario(resumed([start], game.rules))


def check_variant(variant: object, *, games: int = 8, board: Board | str = "starter") -> None:
    """Play a variant, given as a name, a class or an instance, alone and beside each built-in.

    It must be deterministic, keep no state of its own, survive saving and undoing, and let its
    games end.
    """
    rule = instance(variant)
    name, offer = describe(rule).name, registry()
    built_in = [other for other in offer.variants if offer.sources[other] == __package__]
    trials: list[tuple[object, ...]] = [()] * games + [(o,) for o in built_in if o != name]
    played = 0
    for seed, others in enumerate(trials):
        seats = [Computer(player, "easy") for player in _NAMES[: 2 + seed % 2]]
        where = f"{name}{f' beside {others[0]}' if others else ''}, with seed {seed}"
        try:
            played += _check_game(rule, others, seats, board, seed)
        except (AssertionError, SnakeLadderError) as error:
            raise AssertionError(f"{where}: {error}") from error
    _require(played > 0, f"{name} refuses every game of two or three players on this board")


def _check_game(
    rule: object, others: tuple[object, ...], seats: list[Computer], board: Board | str, seed: int
) -> bool:
    before, generator = _contents(rule), random.getstate()

    def new() -> Game:
        return Game.new(seats, board, [rule, *others], seed=seed)

    try:
        start = new()
    except Refusal:
        return False
    game = _played(start)
    _require(random.getstate() == generator, "it calls `random`; state a `Chance` instead")
    _require(_contents(rule) == before, "it keeps state on itself; remember with `Noted` instead")
    _require(game.state.over, f"the game is not over after {_MOST_STEPS} steps")
    _require(_played(new()) == game, "it is not deterministic: the same seed gave another game")

    _require(fold(game.events) == game.state, "the state is not the fold of the events")
    _require(loads(dumps(game), [rule]) == game, "the game does not survive a save")
    _require(pickle.loads(pickle.dumps(game.state)) == game.state, "the state does not pickle")
    middle = game.at(game.step // 2)
    _require(_played(middle) == game, "it goes differently after an undo, so it keeps state")
    loaded = loads(dumps(middle), [rule])
    _require(_played(loaded) == game, "it goes differently after a save, so it keeps state")
    return True


def _played(game: Game) -> Game:
    while not game.state.over and game.step < _MOST_STEPS:
        game = game.play_step()
    return game


def _contents(rule: object) -> dict[str, object]:
    """A copy of the plain data that the rule or its class holds."""
    values = {name: getattr(rule, name, None) for name in dir(rule) if not name.startswith("__")}
    plain = (int, float, str, list, dict, set)
    return {name: copy.copy(value) for name, value in values.items() if isinstance(value, plain)}


def _require(condition: bool, complaint: str) -> None:
    if not condition:
        raise AssertionError(complaint)
