"""The `capture` variant."""

from typing import ClassVar

import attrs

from snakeladder import Effects, Noted, Sent, State, hookimpl


@attrs.frozen
class Capture:
    """End a move, after any snake or ladder, on a rival's pawn and you send it back to the
    start. Pawns on the start and at home are safe."""

    name: ClassVar[str] = "capture"

    @hookimpl
    def after_move(self, state: State, player: str) -> Effects:
        board, square = state.board, state.player(player).square
        if square in (board.start, board.squares):
            return
        for rival in state.rivals(player):
            if rival.square == square:
                yield Noted(f"{player} captured {rival.name}.")
                yield Sent(rival.name, square, board.start)
