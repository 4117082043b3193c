"""Step 0: from what a caller asks for to a game that waits for its first command."""

from collections.abc import Iterable, Sequence
from itertools import groupby, islice
from typing import SupportsIndex, get_args

from .. import _limits
from .._errors import BoardError, IllegalCommand
from .._model.board import Board
from .._model.consistency import fault_in_names
from .._model.dice import Dice
from .._model.draws import Draws, seed_from
from .._model.events import FORMAT, Event, Order, Ordered, RolledOff, Seat, Started
from .._model.reducer import begin
from .._model.state import State
from .._model.values import line_of_text, plain_int
from .._rules.registry import board_named
from .._rules.rulebook import Rulebook
from .._text import safe_repr, unknown
from .computers import Computer, level_named
from .engine import run
from .phases import Phase
from .step_builder import StepBuilder

_ORDERS = get_args(Order)


def listed_players(players: Iterable[str | Computer]) -> list[str | Computer]:
    """The players, or enough of them to see that they are too many."""
    if isinstance(players, str) or not isinstance(players, Iterable):
        raise IllegalCommand(f"players are given as a list, not as {safe_repr(players)}")
    return list(islice(players, _limits.PLAYERS + 1))


def set_up(
    players: Sequence[str | Computer],
    board: Board | str | SupportsIndex,
    rules: Rulebook,
    dice: Dice | str,
    seed: SupportsIndex | None,
    order: Order,
) -> Started:
    """A game's first event, from the arguments of `Game.new`."""
    if fault := fault_in_names(p.name if isinstance(p, Computer) else p for p in players):
        raise IllegalCommand(fault)
    seats = tuple(map(_seat, players))
    number = seed_from(seed)
    if order not in _ORDERS:
        raise IllegalCommand(unknown("order", order, _ORDERS))
    if isinstance(board, str):
        board = board_named(board)
    elif isinstance(size := plain_int(board), int):
        board = Board.generate(size, seed=number)
    elif not isinstance(board, Board):
        raise BoardError(
            f"a board is a Board, a name or a number of squares, not {safe_repr(board)}"
        )
    dice = dice if isinstance(dice, Dice) else Dice.parse(dice)
    return Started(FORMAT, board, seats, dice, number, order, rules.used)


def _seat(player: str | Computer) -> Seat:
    if isinstance(player, Computer):
        return Seat(line_of_text(player.name), level_named(player.level))
    return Seat(line_of_text(player))


def open_game(setup: Started, rules: Rulebook, luck: Draws) -> tuple[tuple[Event, ...], State]:
    """Roll off if the setup says so, and begin the first go."""
    step = StepBuilder(rules, begin(setup), luck)
    names = step.state.names
    rolls, order = _roll_off(names, luck) if setup.order == "roll-off" else ([], names)
    step.events += (setup, *rolls)
    step.record(Ordered(order))
    run(step, Phase.BEGIN_LEVEL)
    return tuple(step.events), step.state


def _roll_off(names: Sequence[str], luck: Draws) -> tuple[list[RolledOff], tuple[str, ...]]:
    """Everyone's rolls, and the order that they give. Tied players roll again."""
    if len(names) == 1:
        return [], tuple(names)
    rolls = [RolledOff(name, 1 + luck.below(6)) for name in names]
    order: tuple[str, ...] = ()
    for _, tied in groupby(sorted(rolls, key=lambda roll: -roll.face), lambda roll: roll.face):
        again, settled = _roll_off([roll.player for roll in tied], luck)
        rolls += again
        order += settled
    return rolls, order
