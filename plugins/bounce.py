"""The `bounce` variant."""

from typing import ClassVar

import attrs

from snakeladder import Board, Bounced, Effect, Move, Moved, hookimpl


@attrs.frozen
class Bounce:
    """A roll past the last square walks back by what is left over. The square that you end on
    counts, so a snake there bites."""

    name: ClassVar[str] = "bounce"

    @hookimpl
    def travel(self, board: Board, move: Move) -> list[Effect] | None:
        excess = move.target - board.squares
        if excess <= 0:
            return None
        return [
            Moved(move.player, move.origin, board.squares, move.pips),
            Bounced(move.player, board.squares, max(board.start, board.squares - excess)),
        ]
