"""Step 0: from what a caller asks for to a game that waits for its first command."""

import secrets
from collections.abc import Iterable
from itertools import islice
from typing import get_args

from .. import _limits
from .._errors import BoardError, IllegalCommand
from .._history import Record
from .._model.board import Board
from .._model.consistency import fault_in_names
from .._model.dice import Dice
from .._model.events import FORMAT, Order, Seat, Started
from .._model.luck import Luck
from .._model.reducer import begin
from .._rules.registry import registry
from .._rules.rulebook import Rulebook
from .._text import shown, unknown
from .computers import Computer
from .engine import Step, roll_off

_ORDERS = get_args(Order)


def new_seed() -> int:
    """An unguessable seed, small enough for any JSON reader to keep exactly."""
    return secrets.randbits(53)


def set_up(
    players: Iterable[str | Computer],
    board: Board | str | int,
    hooks: Rulebook,
    dice: Dice | str,
    seed: int | None,
    order: Order,
) -> Started:
    """A game's first event, from the arguments of `Game.new`."""
    if isinstance(players, str) or not isinstance(players, Iterable):
        raise IllegalCommand(f"players are given as a list, not as {shown(players)}")
    seats = tuple(map(_seat, islice(players, _limits.PLAYERS + 1)))
    if fault := fault_in_names(seat.name for seat in seats):
        raise IllegalCommand(fault)
    if seed is None:
        seed = new_seed()
    if type(seed) is not int or abs(seed) > _limits.NUMBER:
        raise IllegalCommand(f"a seed is a whole number of up to 64 bits, not {shown(seed)}")
    if order not in _ORDERS:
        raise IllegalCommand(unknown("order", order, _ORDERS))
    if isinstance(board, str):
        board = Board.named(board)
    elif isinstance(board, int):
        board = Board.generate(board, seed=seed)
    elif not isinstance(board, Board):
        raise BoardError(f"a board is a Board, a name or a number of squares, not {shown(board)}")
    dice = dice if isinstance(dice, Dice) else Dice.parse(dice)
    return Started(FORMAT, board, seats, dice, seed, order, hooks.used)


def _seat(player: str | Computer) -> Seat:
    if not isinstance(player, Computer):
        return Seat(player)
    registry().computer(player.level)
    return Seat(player.name, player.level)


def open_game(setup: Started, hooks: Rulebook, luck: Luck) -> Record:
    """Roll off if the setup says so, and begin the first go."""
    step = Step(hooks, begin(setup), luck)
    names = step.state.names
    rolls, order = roll_off(names, luck) if setup.order == "roll-off" else ([], names)
    step.open([setup, *rolls], order)
    return Record(tuple(step.events), step.state, luck.count)
