"""The `overshoot` variant."""

from typing import ClassVar

import attrs

from snakeladder import Board, Effect, Move, Moved, Noted, hookimpl


@attrs.frozen
class Overshoot:
    """You need no exact roll to finish: a roll past the last square gets you home."""

    name: ClassVar[str] = "overshoot"
    conflicts: ClassVar[dict[str, str]] = {
        "bounce": "a roll past the end cannot both get home and walk back"
    }

    @hookimpl
    def travel(self, board: Board, move: Move) -> list[Effect] | None:
        if move.target <= board.squares:
            return None
        return [
            Moved(move.player, move.origin, board.squares, move.pips),
            Noted("The roll was more than enough."),
        ]
