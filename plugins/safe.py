"""The `safe` variant."""

from typing import ClassVar

import attrs

from snakeladder import (
    Board,
    Bounced,
    Climbed,
    Effect,
    Effects,
    Marked,
    Moved,
    Sent,
    Slid,
    State,
    hookimpl,
    option,
)

from ._squares import is_marked, jumped_from, misplaced, on_a_jump


@attrs.frozen
class Safe:
    """A pawn on a square marked + is safe: no rival can capture it, swap with it or move it."""

    name: ClassVar[str] = "safe"
    version: ClassVar[int] = 2
    title: ClassVar[str] = "Safe squares"

    squares: tuple[int, ...] = option((), low=1, high=20_000)

    def _unused(self, board: Board) -> set[int]:
        return jumped_from(board)

    @hookimpl
    def refuse(self, state: State) -> str | None:
        unused = self._unused(state.board)
        return misplaced(state.board, self.squares) or on_a_jump(state, self.squares, unused)

    @hookimpl
    def begin_level(self, state: State) -> Effects:
        squares = set(self.squares or range(10, state.board.squares, 10))
        for square in sorted(squares - self._unused(state.board)):
            yield Marked(square, "+", "safe from rivals")

    @hookimpl
    def permit(self, state: State, event: Effect) -> bool:
        if isinstance(event, Moved | Bounced | Slid | Climbed | Sent):
            rivals = (rival.name for rival in state.rivals(state.roller.name))
            return not (event.player in rivals and is_marked(state, event.origin, self.name))
        return True


class SafeVersion1(Safe):
    __doc__ = Safe.__doc__
    version = 1  # For saves. It also marked squares on which no move ends.

    def _unused(self, board: Board) -> set[int]:
        return set()
