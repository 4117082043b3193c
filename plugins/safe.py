"""The `safe` variant."""

from typing import ClassVar

import attrs

from snakeladder import (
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

from ._squares import is_marked, misplaced


@attrs.frozen
class Safe:
    """A pawn on a square marked + is safe: no rival can capture it, swap with it or move it."""

    name: ClassVar[str] = "safe"
    title: ClassVar[str] = "Safe squares"

    squares: tuple[int, ...] = option((), low=1, high=20_000)

    @hookimpl
    def refuse(self, state: State) -> str | None:
        return misplaced(state.board, self.squares)

    @hookimpl
    def begin_level(self, state: State) -> Effects:
        for square in sorted(set(self.squares)) or range(10, state.board.squares, 10):
            yield Marked(square, "+", "safe from rivals")

    @hookimpl
    def permit(self, state: State, event: Effect) -> bool:
        if isinstance(event, Moved | Bounced | Slid | Climbed | Sent):
            rivals = (rival.name for rival in state.rivals(state.roller.name))
            return not (event.player in rivals and is_marked(state, event.origin, self.name))
        return True
