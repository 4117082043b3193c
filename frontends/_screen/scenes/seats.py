"""Handing a seat to the computer in the middle of a game, and taking it back."""

import functools
from collections.abc import Callable, Sequence

import snakeladder as sl

from ..._shared.records import called
from ..._shared.setup import kinds_of_player
from ..._shared.sitting import Sitting
from ..shell import Shell
from .menu import Menu, Row


class Seats(Menu):
    title = "Players"

    def __init__(self, shell: Shell, session: Sitting, give: Callable[[sl.Command], None]) -> None:
        super().__init__(shell)
        state = session.game.state
        self._players = [player for player in state.players if session.can_reseat(player.name)]
        self._give = give
        self._shifts = dict.fromkeys(state.names, 0)
        self.cursor = self._players.index(state.roller) if state.roller in self._players else 0

    def rows(self) -> Sequence[Row]:
        return [self._row(player) for player in self._players]

    def _row(self, player: sl.Player) -> Row:
        name, others = player.name, [kind for kind in kinds_of_player() if kind != player.computer]
        level = others[self._shifts[name] % len(others)]
        return Row(
            called(sl.Seat(name, player.computer)),
            f"Hand to the computer ({level})" if level else "Give to a person",
            "The game goes on from where it is, and the seat can change hands again at any time.",
            "Hand over" if level else "Take back",
            functools.partial(self._reseat, sl.Reseat(name, level)),
            lambda by: self._shifts.update({name: self._shifts[name] + by}),
        )

    def _reseat(self, command: sl.Reseat) -> None:
        self.shell.back()
        self._give(command)
