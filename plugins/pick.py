"""The `pick` variant."""

from typing import ClassVar

import attrs

from snakeladder import Dice, Move, State, hookimpl


@attrs.frozen
class Pick:
    """Roll two dice, and choose to move by one, by the other or by their sum."""

    name: ClassVar[str] = "pick"
    against_computer: ClassVar[bool] = True

    @hookimpl
    def dice(self, state: State) -> Dice:
        return Dice(2, state.dice.faces, state.dice.weights)

    @hookimpl
    def widen_moves(self, state: State, moves: tuple[Move, ...]) -> list[Move]:
        lengths = sorted({*state.faces, sum(state.faces)})
        return [
            m if pips == m.pips else Move(m.player, m.origin, pips, m.events, m.label, m.then)
            for m in moves
            for pips in lengths
        ]
