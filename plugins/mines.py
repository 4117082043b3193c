"""The `mines` variant."""

import zlib
from collections.abc import Iterator
from typing import ClassVar

import attrs

from snakeladder import (
    Badged,
    Board,
    Chance,
    Effect,
    Effects,
    Marked,
    Noted,
    State,
    hookimpl,
    option,
)

from ._squares import is_marked, misplaced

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

    squares: tuple[int, ...] = option((), low=1, high=20_000)
    goes: int = option(1, low=1, high=10)

    @property
    def cost(self) -> str:
        return "a go" if self.goes == 1 else f"{self.goes} goes"

    @hookimpl
    def refuse(self, state: State) -> str | None:
        return misplaced(state.board, self.squares)

    @hookimpl
    def begin_level(self, state: State) -> Effects:
        for name in state.names:
            if state.recall(self.name, "goes", name):
                yield from self._owe(name, 0)
        if self.squares:
            yield from self._marks(sorted(set(self.squares)))
        else:
            yield Chance([(1, self._marks(layout)) for layout in _layouts(state.board)])

    def _marks(self, squares: list[int]) -> list[Marked]:
        return [Marked(square, "*", f"mine: miss {self.cost}") for square in squares]

    @hookimpl
    def after_move(self, state: State, player: str) -> Effects:
        if is_marked(state, state.player(player).square, self.name):
            yield Noted(f"{player} stepped on a mine.")
            yield from self._owe(player, self.goes)

    @hookimpl
    def miss_go(self, state: State) -> Effects:
        if goes := state.recall(self.name, "goes", name := state.roller.name):
            yield Noted(f"{name} misses a go.")
            yield from self._owe(name, goes - 1)

    def _owe(self, name: str, goes: int) -> Iterator[Effect]:
        yield Noted(key="goes", value=goes, player=name)
        yield Badged(name, f"{goes} {'go' if goes == 1 else 'goes'} to miss" if goes else "")
