"""The `mines` variant."""

import zlib
from collections.abc import Iterator
from typing import ClassVar

import attrs

from snakeladder import (
    Board,
    Chance,
    Effects,
    Marked,
    Noted,
    State,
    hookimpl,
    option,
)

from ._missed_goes import miss_owed_go, owe_goes
from ._squares import is_marked, jumped_from, misplaced, on_a_jump

_FEWEST = 3
_SQUARES_TO_A_MINE = 30


def _layouts(board: Board) -> Iterator[list[int]]:
    """Ways to lay a few mines, one in each stretch of the plain squares. Any square may get one."""
    ends = {*board.jumps, *board.jumps.values()}
    plain = [square for square in range(board.start + 1, board.squares) if square not in ends]
    count = min(len(plain), max(_FEWEST, board.squares // _SQUARES_TO_A_MINE))
    stretches = [
        plain[len(plain) * n // count : len(plain) * (n + 1) // count] for n in range(count)
    ]
    for stretch in stretches:
        stretch.sort(key=lambda square: zlib.crc32(str(square).encode()))
    for layout in range(max(map(len, stretches), default=1)):
        yield [stretch[layout % len(stretch)] for stretch in stretches]


@attrs.frozen
class Mines:
    """End a move, after any snake or ladder, on a square marked * and you miss {cost}."""

    name: ClassVar[str] = "mines"
    version: ClassVar[int] = 2

    squares: tuple[int, ...] = option((), low=1, high=20_000)
    goes: int = option(1, low=1, high=10)

    @property
    def cost(self) -> str:
        return "a go" if self.goes == 1 else f"{self.goes} goes"

    def _unused(self, board: Board) -> set[int]:
        return jumped_from(board)

    @hookimpl
    def refuse(self, state: State) -> str | None:
        unused = self._unused(state.board)
        return misplaced(state.board, self.squares) or on_a_jump(state, self.squares, unused)

    @hookimpl
    def begin_level(self, state: State) -> Effects:
        for name in state.names:
            if state.recall(self.name, "goes", name):
                yield from owe_goes(name, 0)
        if self.squares:
            yield from self._marks(sorted(set(self.squares) - self._unused(state.board)))
        else:
            yield Chance([(1, self._marks(layout)) for layout in _layouts(state.board)])

    def _marks(self, squares: list[int]) -> list[Marked]:
        return [Marked(square, "*", f"mine: miss {self.cost}") for square in squares]

    @hookimpl
    def after_move(self, state: State, player: str) -> Effects:
        if is_marked(state, state.player(player).square, self.name):
            yield Noted(f"{player} stepped on a mine.")
            yield from owe_goes(player, self.goes)

    @hookimpl
    def miss_go(self, state: State) -> Effects:
        return miss_owed_go(state, self.name)


class MinesVersion1(Mines):
    __doc__ = Mines.__doc__
    version = 1  # For saves. It also marked squares on which no move ends.

    def _unused(self, board: Board) -> set[int]:
        return set()
