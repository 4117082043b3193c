"""Given a position, when this is rolled, then these events follow."""

from collections.abc import Iterable, Mapping
from typing import Self

import attrs

from .._game import Game, starting_from
from .._model import events as e
from .._model.board import Board
from .._model.dice import Dice
from .._model.reducer import evolve
from .._model.state import State, changed
from .._model.values import plain_int
from ..hooks import Rule
from ._require import require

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
            require(len(found) == 1, f"{choice!r} is not in exactly one of {labels}")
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
        require(alike, f"expected {list(events)}\n but got {found}")
        current = self.state.current and self.state.current.name
        require(up in (None, current), f"expected {up} to be up, not {current}")
        return self


def given(
    *rules: str | Rule | type[Rule],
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
    game = Game.new(pawns or ["Ada", "Ben"], board, rules, dice, seed, "listed")
    state = game.state
    for name, square in (pawns or {}).items():
        require(0 <= square < state.board.squares, f"{name} cannot begin on {square}")
        state = evolve(state, e.Sent(name, state.player(name).square, plain_int(square)))
    hands = cards or {}
    players = tuple(changed(p, cards=tuple(hands.get(p.name, p.cards))) for p in state.players)
    return Scenario(starting_from(game, changed(state, players=players)))
